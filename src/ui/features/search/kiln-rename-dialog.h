#pragma once

#include <adwaita.h>

#include "ui/features/search/kiln-renamer.h"

G_BEGIN_DECLS

/* A KilnRenameDialog asks for a symbol's new name, and shows every place that would change. */
#define KILN_TYPE_RENAME_DIALOG (kiln_rename_dialog_get_type ())
G_DECLARE_FINAL_TYPE (KilnRenameDialog, kiln_rename_dialog, KILN, RENAME_DIALOG, AdwBin)

/* @name is the word at @place, and @scope is that of @program. */
void kiln_rename_dialog_show (GtkWidget *parent,
                              KilnRenamer *renamer,
                              KilnProgram *program,
                              KilnScope *scope,
                              KilnPlace place,
                              const char *name);

G_END_DECLS
