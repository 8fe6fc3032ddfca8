#pragma once

#include <adwaita.h>

#include "ui/app/kiln-workspace.h"
#include "ui/documents/kiln-opener.h"
#include "ui/features/matrix/kiln-matrix-panel.h"
#include "workbench/debugging/kiln-debugger.h"

G_BEGIN_DECLS

/* A KilnResultsPanel shows problems, builds and logs, or how to get a device. It asks to be shown
 * when the first problem comes, and when there turns out to be no device.
 *
 * ::page-wanted (gboolean is_tall) when a page should come on show; a tall one gains from standing
 *   beside the code */
#define KILN_TYPE_RESULTS_PANEL (kiln_results_panel_get_type ())
G_DECLARE_FINAL_TYPE (KilnResultsPanel, kiln_results_panel, KILN, RESULTS_PANEL, AdwBin)

void kiln_results_panel_bind (KilnResultsPanel *self, KilnWorkspace *workspace, KilnOpener *opener);

/* @name stands for it in kiln_results_panel_show_page(). */
void kiln_results_panel_add_page (KilnResultsPanel *self,
                                  GtkWidget *page,
                                  const char *name,
                                  const char *title);
void kiln_results_panel_show_page (KilnResultsPanel *self, const char *name);
void kiln_results_panel_remove_page (KilnResultsPanel *self, const char *name);

/* Returns NULL if there is no such page. */
GtkWidget *kiln_results_panel_get_page (KilnResultsPanel *self, const char *name);

const char *kiln_results_panel_get_page_name (KilnResultsPanel *self);

void kiln_results_panel_offer_debugging (KilnResultsPanel *self, KilnDebugger *debugger);
void kiln_results_panel_step_problem (KilnResultsPanel *self, gboolean forward);
void kiln_results_panel_show_builds (KilnResultsPanel *self);
KilnMatrixPanel *kiln_results_panel_get_builds (KilnResultsPanel *self);
void kiln_results_panel_show_log (KilnResultsPanel *self, const char *device_id);

/* It starts with the selection of @view, which may be NULL. */
void kiln_results_panel_show_search (KilnResultsPanel *self, GtkTextView *view);

G_END_DECLS
