#pragma once

#include "ui/documents/kiln-program-list.h"
#include "workbench/lessons/kiln-lesson.h"

G_BEGIN_DECLS

/* Puts the user's copy of @lesson back as it came, on the disk and in the window. In an open
 * document, that can be undone. Files that the user has added stay. It is no longer solved. */
void kiln_lesson_reset_async (KilnLesson *lesson,
                              KilnProgramList *programs,
                              KilnDocumentList *documents,
                              GAsyncReadyCallback callback,
                              gpointer user_data);
gboolean kiln_lesson_reset_finish (GAsyncResult *result, GError **error);

G_END_DECLS
