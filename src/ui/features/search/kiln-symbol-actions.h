#pragma once

#include "ui/documents/kiln-opener.h"
#include "ui/editor/kiln-front-editor.h"
#include "workbench/runs/kiln-setup-form.h"

G_BEGIN_DECLS

typedef struct
{
  KilnDocumentList *documents;
  KilnProgramList *programs;
  KilnDeviceSelection *devices;
  KilnOpener *opener;
  KilnFrontEditor *front;
  KilnSetupForm *form;
} KilnSymbolModels;

/* A KilnShowPanelFunc brings @panel on show in the window @parent, and first gives it a place there
 * if it has none. */
typedef void (*KilnShowPanelFunc) (GtkWidget *panel, gpointer parent);

/* Adds find-references, rename-symbol and undo-rename. The @models must last as long as @parent. */
void kiln_symbol_actions_install (GActionMap *map,
                                  GtkWidget *parent,
                                  const KilnSymbolModels *models,
                                  KilnShowPanelFunc show_panel);

G_END_DECLS
