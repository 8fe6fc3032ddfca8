#pragma once

#include "core/project/kiln-program-files.h"
#include "ui/documents/kiln-program-list.h"

G_BEGIN_DECLS

/* Tells whether to write to the @path that the user chose. If the file there is part of the active
 * program, it asks for a role up to @replaceable, and else refuses with a dialog. */
void kiln_check_target_async (GtkWidget *parent,
                              KilnDocumentList *documents,
                              KilnProgramList *programs,
                              const char *path,
                              KilnFileRole replaceable,
                              GAsyncReadyCallback callback,
                              gpointer user_data);
gboolean kiln_check_target_finish (GAsyncResult *result);

G_END_DECLS
