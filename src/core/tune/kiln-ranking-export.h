#pragma once

#include "core/tune/kiln-ranking.h"

G_BEGIN_DECLS

/* Returns a table with a row for each variant. */
char *kiln_ranking_to_csv (const KilnRanking *self);

/* Returns JSON by version 1.0.0 of the Open Autotuning Results Schema, which is known as T4. */
char *kiln_ranking_to_t4 (const KilnRanking *self);

G_END_DECLS
