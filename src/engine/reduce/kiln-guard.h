#pragma once

#include "engine/reduce/kiln-contestant.h"

G_BEGIN_DECLS

/* A KilnGuard keeps undefined behaviour out of a kernel whose two sides differ. It asks clang and
 * Oclgrind, and has them take the branches of #if that each side takes. Its calls block, and are
 * for one thread. */
typedef struct _KilnGuard KilnGuard;

KilnGuard *kiln_guard_new (KilnTrials *trials, KilnContestant *sides[2], const char *text);
void kiln_guard_free (KilnGuard *self);

/* Checks the original within @timeout, and notes which of the sides' @runs Oclgrind agrees with. It
 * fails with KILN_REDUCER_ERROR_FAULTY, or with _UNCHECKED, and then says whether @was_slow. */
gboolean kiln_guard_admit (KilnGuard *self,
                           const char *text,
                           const KilnSetup *launch,
                           KilnRun *runs[2],
                           double timeout,
                           gboolean *was_slow,
                           GError **error);

/* A candidate must pass these three in this order. The first asks clang and the second Oclgrind.
 * The third wants Oclgrind to agree with the same sides as at first. */
gboolean kiln_guard_review (KilnGuard *self, const char *text, const KilnOptions *options);
gboolean kiln_guard_check (KilnGuard *self,
                           const char *text,
                           const KilnOptions *options,
                           const KilnSetup *launch);
gboolean kiln_guard_agrees (const KilnGuard *self, KilnRun *runs[2]);

/* Makes the candidate that passed last the best program. */
void kiln_guard_keep (KilnGuard *self);

/* Returns the last check, if that must have the result of @side. Otherwise it returns NULL. */
KilnRun *kiln_guard_get_forecast (const KilnGuard *self, guint side);

/* Returns how long the best program's checks take. */
double kiln_guard_get_seconds (const KilnGuard *self);

void kiln_guard_refresh (KilnGuard *self);

/* Says which sides Oclgrind confirms, and adds the referee and the checks' notices. */
void kiln_guard_conclude (const KilnGuard *self, KilnReduction *result);

G_END_DECLS
