#pragma once

#include "core/tune/kiln-ranking.h"
#include "workbench/tuning/kiln-sweep-sources.h"

G_BEGIN_DECLS

/* A KilnSweepJournal holds the variants of a sweep, and puts each into a ledger as it comes. Any
 * thread may use it. Its calls block, except for kiln_sweep_journal_dup_ranking(). */
typedef struct _KilnSweepJournal KilnSweepJournal;

/* This is told of each new ranking, in the thread that has caused it. */
typedef void (*KilnSweepJournalFunc) (gpointer user_data);

/* Borrows the @sources. */
KilnSweepJournal *kiln_sweep_journal_new (KilnSweepSources *sources,
                                          KilnSweepJournalFunc changed,
                                          gpointer user_data);
void kiln_sweep_journal_free (KilnSweepJournal *self);

/* Counts the wanted points, once the sources are open. Unless it starts @afresh, it takes over the
 * variants that an earlier sweep had of the very same sources, set-up, inputs and @device. It
 * leaves out those that timed out in less than @timeout. */
gboolean kiln_sweep_journal_open (KilnSweepJournal *self,
                                  KilnDevice *device,
                                  double timeout,
                                  gboolean afresh,
                                  GCancellable *cancellable,
                                  GError **error);

/* Returns NULL before the journal is open. */
KilnRanking *kiln_sweep_journal_dup_ranking (KilnSweepJournal *self);

/* Puts the KilnVariants in the place of any of the same points, and numbers their final. */
void kiln_sweep_journal_add (KilnSweepJournal *self, GPtrArray *variants);

/* Drops the verdicts that rest on another @yardstick, which is spelt as in a KilnVariant. */
void kiln_sweep_journal_set_yardstick (KilnSweepJournal *self, const char *yardstick);

/* Adds a translated sentence to the rankings, unless they have it. */
void kiln_sweep_journal_note (KilnSweepJournal *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

G_END_DECLS
