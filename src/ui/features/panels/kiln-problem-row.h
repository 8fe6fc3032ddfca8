#pragma once

#include <adwaita.h>

#include "workbench/debugging/kiln-debugger.h"

G_BEGIN_DECLS

/* A KilnProblemRow shows a KilnProblem in the list of problems. */
#define KILN_TYPE_PROBLEM_ROW (kiln_problem_row_get_type ())
G_DECLARE_FINAL_TYPE (KilnProblemRow, kiln_problem_row, KILN, PROBLEM_ROW, AdwBin)

/* Makes these rows for a list of KilnProblems. A finding that @debugger can go to has a button. */
GtkListItemFactory *kiln_problem_row_factory_new (KilnDebugger *debugger);

G_END_DECLS
