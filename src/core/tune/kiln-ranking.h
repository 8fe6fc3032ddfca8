#pragma once

#include "core/tune/kiln-variant.h"

G_BEGIN_DECLS

#define KILN_MAX_FINALISTS 8

/* A KilnRanking holds the variants of a sweep at one moment, and says which has won. It is
 * reference counted, and read-only once it is handed out. */
typedef struct
{
  KilnMacroSpace *space;

  /* These KilnVariants start with the winners. Then come the others that are ok, by their times. */
  GPtrArray *variants;
  KilnVariant *untuned; /* @untuned is none of the @variants, and may be NULL. */
  guint n_ok;

  /* The first is the fastest, and the others are tied with it. There are none if no variant is ok,
   * or if the sweep @is_disputed. */
  guint n_winners;

  /* The variants were held against one of themselves, and no more agree with it than differ. */
  gboolean is_disputed;

  gboolean is_final;     /* The winners are those of a final, and no variant has come since. */
  gboolean is_contested; /* Yet a variant that took no part in it may be as fast. */

  /* The sweep fills in the rest. */
  guint64 n_wanted; /* So many points meet the condition, or 0 if they are too many to count. */
  guint n_resumed;  /* So many variants are from an earlier sweep. */
  char *basis;      /* This translated text names what the outputs were held against. */
  GPtrArray *notes; /* These translated sentences say what limits the trust in the result. */
} KilnRanking;

/* Ranks the KilnVariants, among which the untuned one may be. */
KilnRanking *kiln_ranking_new (KilnMacroSpace *space, GPtrArray *variants);
KilnRanking *kiln_ranking_ref (KilnRanking *self);
void kiln_ranking_unref (KilnRanking *self);

/* Returns the fastest of the winners, or NULL. */
const KilnVariant *kiln_ranking_get_best (const KilnRanking *self);

/* Returns whether each wanted point has been tried, and no final is due. */
gboolean kiln_ranking_is_complete (const KilnRanking *self);

/* Returns the KilnVariants for the next final, which it borrows. The untuned one may be the last.
 */
GPtrArray *kiln_ranking_choose_finalists (const KilnRanking *self);

/* Returns how many times as fast as the untuned run the best variant is. That is 1 if they are
 * tied, and 0 if either is missing. */
double kiln_ranking_get_gain (const KilnRanking *self);

/* Returns whether the driver tells the registers, or the spills, of any variant. */
gboolean kiln_ranking_has_registers (const KilnRanking *self);
gboolean kiln_ranking_has_spills (const KilnRanking *self);

/* Returns the index of the best variant for each pair of places on two axes, row by row, or -1
 * where none was tried. Both may be the same axis, for a single row. */
int *kiln_ranking_map (const KilnRanking *self, guint across, guint down);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRanking, kiln_ranking_unref)

G_END_DECLS
