#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A KilnSection is a heading that folds its child away. In a box, the unfolded sections share the
 * spare height.
 *
 * :title, :child and :unfolded */
#define KILN_TYPE_SECTION (kiln_section_get_type ())
G_DECLARE_FINAL_TYPE (KilnSection, kiln_section, KILN, SECTION, GtkBox)

G_END_DECLS
