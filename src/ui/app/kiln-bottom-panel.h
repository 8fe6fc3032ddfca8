#pragma once

#include <adwaita.h>

#include "ui/app/kiln-workspace.h"
#include "ui/documents/kiln-opener.h"
#include "ui/features/matrix/kiln-matrix-panel.h"

G_BEGIN_DECLS

/* Problems, builds and logs, or how to get a device. It asks to be shown when the first problem
 * comes, and when there turns out to be no device.
 *
 * ::page-wanted (gboolean is_tall) when a page should come on show; a tall one gains from standing
 *   beside the code */
#define KILN_TYPE_BOTTOM_PANEL (kiln_bottom_panel_get_type ())
G_DECLARE_FINAL_TYPE (KilnBottomPanel, kiln_bottom_panel, KILN, BOTTOM_PANEL, AdwBin)

void kiln_bottom_panel_bind (KilnBottomPanel *self, KilnWorkspace *workspace, KilnOpener *opener);

/* @name stands for it in kiln_bottom_panel_show_page(). */
void kiln_bottom_panel_add_page (KilnBottomPanel *self,
                                 GtkWidget *page,
                                 const char *name,
                                 const char *title);
void kiln_bottom_panel_show_page (KilnBottomPanel *self, const char *name);

void kiln_bottom_panel_step_problem (KilnBottomPanel *self, gboolean forward);
void kiln_bottom_panel_show_builds (KilnBottomPanel *self);
KilnMatrixPanel *kiln_bottom_panel_get_builds (KilnBottomPanel *self);
void kiln_bottom_panel_show_log (KilnBottomPanel *self, const char *device_id);

/* It starts with the selection of @view, which may be NULL. */
void kiln_bottom_panel_show_search (KilnBottomPanel *self, GtkTextView *view);

G_END_DECLS
