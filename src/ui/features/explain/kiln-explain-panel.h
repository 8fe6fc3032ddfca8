#pragma once

#include <adwaita.h>

#include "ui/features/explain/kiln-foreign-log.h"

G_BEGIN_DECLS

/* A KilnExplainPanel shows a foreign log beside its explanation, with the ways to choose its source
 * and try its options. */
#define KILN_TYPE_EXPLAIN_PANEL (kiln_explain_panel_get_type ())
G_DECLARE_FINAL_TYPE (KilnExplainPanel, kiln_explain_panel, KILN, EXPLAIN_PANEL, AdwBin)

GtkWidget *
kiln_explain_panel_new (KilnForeignLog *log, KilnDocumentList *documents, KilnScheduler *scheduler);

G_END_DECLS
