#pragma once

#include "ui/app/kiln-results-panel.h"
#include "ui/app/kiln-tabs.h"
#include "ui/app/kiln-workspace.h"
#include "ui/features/session/kiln-session-notices.h"
#include "workbench/runs/kiln-launcher.h"

G_BEGIN_DECLS

/* A KilnWindow lays out the parts, and hands each its models. */
#define KILN_TYPE_WINDOW (kiln_window_get_type ())
G_DECLARE_FINAL_TYPE (KilnWindow, kiln_window, KILN, WINDOW, AdwApplicationWindow)

KilnWindow *kiln_window_new (GtkApplication *application, KilnWorkspace *workspace);

KilnWorkspace *kiln_window_get_workspace (KilnWindow *self);
KilnOpener *kiln_window_get_opener (KilnWindow *self);
KilnSessionNotices *kiln_window_get_session_notices (KilnWindow *self);
KilnTabs *kiln_window_get_tabs (KilnWindow *self);
KilnResultsPanel *kiln_window_get_results_panel (KilnWindow *self);
KilnLauncher *kiln_window_get_launcher (KilnWindow *self);

/* A tool's page of the results borrows the room of the panels for as long as it is there. The
 * second function does nothing if there is no such page. */
void
kiln_window_add_tool_page (KilnWindow *self, GtkWidget *page, const char *name, const char *title);
void kiln_window_remove_tool_page (KilnWindow *self, const char *name);

/* Opens the side panel's Run section. With @unfold, also shows the panel and moves the focus. */
void kiln_window_show_run_panel (KilnWindow *self, gboolean unfold);

G_END_DECLS
