#pragma once

#include "core/tune/kiln-ranking.h"

G_BEGIN_DECLS

/* These functions return translated text, which is the same in both front ends. */

/* Returns text such as "Winner: TILE=16 ROWS=4 · 1.25 ms", or why there is no winner. */
char *kiln_ranking_describe_winner (const KilnRanking *self);

/* Returns sentences on any tie and on the gain over the untuned run, or NULL. */
char *kiln_ranking_describe_margin (const KilnRanking *self);

/* Returns text such as "60 variants · 57 ok · 3 have failed". */
char *kiln_ranking_describe_counts (const KilnRanking *self);

/* Returns the verdict of the variant at @index, or text such as "winner", "tied" or "dropped". */
const char *kiln_ranking_describe_standing (const KilnRanking *self, guint index);

/* Returns the values of the variant at @index, with its time and its standing or else its fault. */
char *kiln_ranking_describe_variant (const KilnRanking *self, guint index);

G_END_DECLS
