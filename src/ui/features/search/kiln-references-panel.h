#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-opener.h"
#include "workbench/symbols/kiln-scope.h"

G_BEGIN_DECLS

/* A KilnReferencesPanel lists the places of a symbol in a whole project. */
#define KILN_TYPE_REFERENCES_PANEL (kiln_references_panel_get_type ())
G_DECLARE_FINAL_TYPE (KilnReferencesPanel, kiln_references_panel, KILN, REFERENCES_PANEL, AdwBin)

KilnReferencesPanel *kiln_references_panel_new (KilnDocumentList *documents, KilnOpener *opener);

/* Looks for the symbol at @place, and gives up any search under way. */
void kiln_references_panel_start (KilnReferencesPanel *self, KilnScope *scope, KilnPlace place);

/* The first returns the file of that place. The second looks for the symbol that is there now. */
const char *kiln_references_panel_get_path (KilnReferencesPanel *self);
void kiln_references_panel_repeat (KilnReferencesPanel *self, KilnScope *scope);

G_END_DECLS
