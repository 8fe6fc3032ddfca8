#pragma once

#include "ui/documents/kiln-workspace.h"

G_BEGIN_DECLS

/* Saving, with the questions and the reports that it takes. An @item is a KilnDocument, or a
 * KilnProgram to save as a project. @parent is the source object of the result, which says whether
 * it was done; the user already knows why not. */

void kiln_save_async (GtkWidget *parent,
                      KilnWorkspace *workspace,
                      gpointer item,
                      gboolean ask_for_path,
                      GAsyncReadyCallback callback,
                      gpointer user_data);
gboolean kiln_save_finish (GAsyncResult *result);

/* Asks whether to save the changes to @items or to discard them, and does so. */
void kiln_confirm_loss_async (GtkWidget *parent,
                              KilnWorkspace *workspace,
                              GPtrArray *items,
                              GAsyncReadyCallback callback,
                              gpointer user_data);
gboolean kiln_confirm_loss_finish (GAsyncResult *result);

/* The path of a file beside the one at @path, with @suffix in the place of its own. */
char *kiln_path_with_suffix (const char *path, const char *suffix);

G_END_DECLS
