#pragma once

#include "workbench/lessons/kiln-lesson.h"

G_BEGIN_DECLS

/* A *handout* is a lesson for students. It has the text, the project, the starting code and the
 * data, and what the references write has become data too. It holds all that a second time as its
 * original, so the student may change anything. */
typedef struct
{
  /* These are sorted paths from the lesson's folder. Both arrays end in NULL. */
  GPtrArray *written;
  GPtrArray *left_behind;
} KilnHandout;

void kiln_handout_free (KilnHandout *self);

/* Writes a handout of @lesson's original to @folder, which must be new or empty. It tries the tests
 * as @sitting says, and fails with G_IO_ERROR_INVALID_DATA unless the lesson and the handout are
 * both fair. After any failure, it leaves no file. */
void kiln_handout_make_async (KilnLesson *lesson,
                              const char *folder,
                              const KilnSitting *sitting,
                              GCancellable *cancellable,
                              GAsyncReadyCallback callback,
                              gpointer user_data);
KilnHandout *kiln_handout_make_finish (GAsyncResult *result, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnHandout, kiln_handout_free)

G_END_DECLS
