#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Makes @names the items of @drop_down. A long list can be searched for any part of a name, and a
 * long name does not widen the button. */
void kiln_drop_down_list_names (GtkDropDown *drop_down, const char *const *names);

G_END_DECLS
