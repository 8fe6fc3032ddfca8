#pragma once

#include "core/cost/kiln-group-cost.h"

G_BEGIN_DECLS

/* These functions return translated text, so that both front ends say the same. */

/* Returns text such as "reading in", "writing tile" or "the branch". */
char *kiln_cost_spot_dup_title (const KilnCostSpot *self);

/* Returns text such as "32 sectors for each request, where 4 would do". */
char *kiln_cost_spot_describe (const KilnCostSpot *self);

/* Returns a line's figure of a @kind, such as "32/4", "2-way" or "50%", or NULL if it has none. */
char *kiln_line_cost_format (const KilnLineCost *self, KilnCostKind kind);

/* Returns text such as "transpose, work-group 0,0 of 8×8, with 32×8 work-items". */
char *kiln_group_cost_describe (const KilnGroupCost *self);

/* Returns the sentences which say that the figures are a model, and of what. */
const char *kiln_cost_describe_model (void);

/* Returns "ideal", "stride" and so on, untranslated. */
const char *kiln_pattern_to_string (KilnPattern pattern);

/* Returns the line's spots that are worth a picture: those that are not ideal, or else @all. Of
 * several that read the same, as in a macro or an unrolled loop, only the first is there. */
GPtrArray *kiln_line_cost_list_spots (const KilnLineCost *self, gboolean all);

typedef enum
{
  KILN_GRADE_IDEAL,
  KILN_GRADE_MILD,
  KILN_GRADE_COSTLY,
} KilnGrade;

KilnGrade kiln_cost_spot_grade (const KilnCostSpot *self);

/* Returns the spot of the gravest grade that wastes most, or NULL if the line has none. */
const KilnCostSpot *kiln_line_cost_find_costliest (const KilnLineCost *self);

/* Returns the KilnLineCosts that have spots, in that same order. */
GPtrArray *kiln_group_cost_rank_lines (const KilnGroupCost *self);

/* A KilnCostPicture shows a spot's example. Each active lane lies in a *bin*, which is its first
 * sector, its first bank, or its way at a branch. */
typedef struct
{
  guint n_bins;
  int bins[KILN_N_LANES]; /* This is -1 for an idle lane. Sectors and ways are numbered anew. */

  /* These are the bytes that are used of each sector, or the most words that wait for each bank. */
  guint loads[KILN_N_LANES];
} KilnCostPicture;

KilnCostPicture kiln_cost_spot_draw (const KilnCostSpot *self);

/* Returns the caption of that picture, such as "the sector of each of the work-items 0 to 31". */
char *kiln_cost_spot_dup_caption (const KilnCostSpot *self, const KilnGroupCost *group);

G_END_DECLS
