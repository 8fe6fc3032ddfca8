#pragma once

#include "ui/documents/kiln-include-tree.h"

G_BEGIN_DECLS

/* A KilnFileRow shows one file of the program, with the number of its problems and, while it is
 * closed, of those in the files below it. */
#define KILN_TYPE_FILE_ROW (kiln_file_row_get_type ())
G_DECLARE_FINAL_TYPE (KilnFileRow, kiln_file_row, KILN, FILE_ROW, GtkListBoxRow)

/* @folder is the program's. */
GtkWidget *kiln_file_row_new (KilnIncludeTree *tree,
                              GtkTreeListRow *row,
                              const char *folder,
                              KilnProblemList *problems);

const char *kiln_file_row_get_path (KilnFileRow *self);

G_END_DECLS
