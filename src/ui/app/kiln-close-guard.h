#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Makes @window close only once the pending writes have ended. If one fails, it stays open to say
 * so. A second request to close asks whether to stop waiting. */
void kiln_close_guard_install (GtkWindow *window);

G_END_DECLS
