#pragma once

#include "workbench/lessons/kiln-lesson.h"

G_BEGIN_DECLS

/* A KilnProof says whether a lesson is fair: its starting code must fail a test, and its solution
 * must pass them all. */
typedef struct
{
  KilnLesson *lesson; /* This is the lesson as it came, in the folder of its original. */

  /* @solution maps the path of each of the lesson's files that the solution replaces to GBytes. It
   * is empty if the lesson has no solution. */
  GHashTable *solution;

  /* These are KilnExamResults. Those of the starting code end at its first failure. */
  GPtrArray *of_start;
  GPtrArray *of_solution; /* This is NULL if the lesson has no solution. */
} KilnProof;

void kiln_proof_free (KilnProof *self);

/* Takes the exam with the starting code and with the solution, as they are on the disk. Of
 * @sitting, it ignores the texts. It fails only if the tests could not be tried. */
void kiln_proof_make_async (KilnLesson *lesson,
                            const KilnSitting *sitting,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data);
KilnProof *kiln_proof_make_finish (GAsyncResult *result, GError **error);

/* Returns a sentence on why the lesson is not fair, or NULL. */
char *kiln_proof_dup_flaw (const KilnProof *self);

/* Returns texts in which the solution stands in for the starting code. */
KilnUnsavedTexts *kiln_proof_dup_solved_texts (const KilnProof *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnProof, kiln_proof_free)

G_END_DECLS
