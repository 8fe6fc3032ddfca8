#pragma once

#include "ui/app/kiln-window.h"
#include "ui/features/explain/kiln-foreign-log.h"

G_BEGIN_DECLS

/* Adds win.explain-log, and the page that it shows. */
void kiln_explain_actions_install (KilnWindow *window);

KilnForeignLog *kiln_window_get_foreign_log (KilnWindow *window);
void kiln_window_add_explain_page (KilnWindow *window, gboolean show);

G_END_DECLS
