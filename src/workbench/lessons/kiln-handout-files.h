#pragma once

#include "workbench/lessons/kiln-proof.h"

G_BEGIN_DECLS

/* Returns a table from the path in a handout of each of its files to GBytes. It takes only what the
 * starting code and the tests need, and fails if that is the solution or lies outside the lesson.
 * The solution of @proof must have passed. It blocks. */
GHashTable *kiln_handout_gather_files (const KilnProof *proof, KilnCooker *cooker, GError **error);

G_END_DECLS
