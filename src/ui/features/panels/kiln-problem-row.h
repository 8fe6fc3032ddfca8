#pragma once

#include <adwaita.h>

#include "workbench/problems/kiln-problem.h"

G_BEGIN_DECLS

#define KILN_TYPE_PROBLEM_ROW (kiln_problem_row_get_type ())
G_DECLARE_FINAL_TYPE (KilnProblemRow, kiln_problem_row, KILN, PROBLEM_ROW, AdwBin)

/* Makes these rows for a list of KilnProblems. */
GtkListItemFactory *kiln_problem_row_factory_new (void);

G_END_DECLS
