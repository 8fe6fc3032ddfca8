#pragma once

#include "ui/documents/kiln-untitled-names.h"

G_BEGIN_DECLS

/* A KilnSaver saves, with the questions and the reports that it takes. An @item is a KilnDocument,
 * or a KilnProgram to save as a project. @parent is the source object of the result, which says
 * whether it was done; the user already knows why not. */
#define KILN_TYPE_SAVER (kiln_saver_get_type ())
G_DECLARE_FINAL_TYPE (KilnSaver, kiln_saver, KILN, SAVER, GObject)

KilnSaver *kiln_saver_new (KilnDocumentList *documents,
                           KilnProgramList *programs,
                           KilnUntitledNames *untitled_names);

void kiln_saver_save_async (KilnSaver *self,
                            GtkWidget *parent,
                            gpointer item,
                            gboolean ask_for_path,
                            GAsyncReadyCallback callback,
                            gpointer user_data);
gboolean kiln_saver_save_finish (GAsyncResult *result);

/* Asks whether to save the changes to @items or to discard them, and does so. */
void kiln_saver_confirm_loss_async (KilnSaver *self,
                                    GtkWidget *parent,
                                    GPtrArray *items,
                                    GAsyncReadyCallback callback,
                                    gpointer user_data);
gboolean kiln_saver_confirm_loss_finish (GAsyncResult *result);

G_END_DECLS
