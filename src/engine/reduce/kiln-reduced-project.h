#pragma once

#include "engine/reduce/kiln-reduction.h"

G_BEGIN_DECLS

/* A reduced kernel shows its difference only with its launch, options and devices, so a project
 * goes beside it. These functions take the path of the kernel's file, and block. */

/* Returns the project's path, which for "small.cl" is "small.kiln". */
char *kiln_reduced_project_dup_path (const char *source);

/* Tells ahead of long work whether the project could be written. Only what an earlier reduction
 * wrote may be replaced. */
gboolean kiln_reduced_project_check (const char *source, GError **error);

/* Writes the project, and any expected result that is too long to stand in it. */
gboolean
kiln_reduced_project_write (const KilnReduction *reduction, const char *source, GError **error);

/* Returns the text of a project that needs no such file. */
char *
kiln_reduced_project_dup_text (const KilnReduction *reduction, const char *source, GError **error);

G_END_DECLS
