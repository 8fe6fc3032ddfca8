#pragma once

#include "core/options/kiln-options.h"
#include "core/run/kiln-setup.h"

G_BEGIN_DECLS

#define KILN_MAX_ROUNDS 1000000

/* A KilnSchedule is the order of a run's launches. A *beat* is one launch, or the end of a round,
 * where buffers are swapped. Beats have positions, which count from 0. */
typedef struct
{
  guint n_steps;
  guint n_rounds;
  guint first_looped; /* The loop has @n_looped steps from this index on. */
  guint n_looped;

  /* These indices of named buffers are exchanged two by two, in this order. */
  guint *swaps;
  guint n_swaps;
} KilnSchedule;

typedef struct
{
  guint step;   /* @step is an index. At the end of a round it is that of the loop's last step. */
  guint rounds; /* This many rounds have ended before the beat. */
  gboolean ends_round;
} KilnBeat;

/* Reads the rounds, the loop and the swaps of @setup. @self must be cleared even if this fails. */
gboolean kiln_schedule_read (KilnSchedule *self,
                             const KilnSetup *setup,
                             const KilnOptions *scope,
                             GError **error);
void kiln_schedule_clear (KilnSchedule *self);

guint64 kiln_schedule_count_beats (const KilnSchedule *self);
KilnBeat kiln_schedule_get_beat (const KilnSchedule *self, guint64 position);
gboolean kiln_schedule_is_looped (const KilnSchedule *self, guint step);

/* Returns how many beats have gone by when so many @rounds have ended. */
guint64 kiln_schedule_locate_rounds (const KilnSchedule *self, guint rounds);

/* Returns how many beats have gone by at @moment, which has the step numbers of @setup. */
guint64 kiln_schedule_locate (const KilnSchedule *self, const KilnSetup *setup, KilnMoment moment);

/* Returns how many rounds have ended when @n_beats have gone by. */
guint kiln_schedule_count_rounds (const KilnSchedule *self, guint64 n_beats);

/* Returns the memory that goes by the name of @memory when so many @rounds have ended. */
guint kiln_schedule_follow (const KilnSchedule *self, guint memory, guint rounds);

G_END_DECLS
