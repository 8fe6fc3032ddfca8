#pragma once

#include "engine/run/kiln-run.h"

G_BEGIN_DECLS

/* A *position* in a run is the number of launches that have been made. The last launch of a round
 * includes its swap. A KilnItinerary is what it takes to count them. */
typedef struct
{
  guint n_before; /* So many steps come before the loop. */
  guint n_looped;
  guint n_after;
  guint n_rounds;
} KilnItinerary;

KilnItinerary kiln_run_get_itinerary (const KilnRun *run);

guint64 kiln_itinerary_get_end (KilnItinerary self);

/* Returns the position at which so many @rounds have ended, and the reverse. */
guint64 kiln_itinerary_locate_round (KilnItinerary self, guint rounds);
guint kiln_itinerary_count_rounds (KilnItinerary self, guint64 position);

/* Returns the index of the step that was launched last. @position is not 0. */
guint kiln_itinerary_get_step (KilnItinerary self, guint64 position);

/* Returns the position after the step at @index, in the round that is nearest to @near. */
guint64 kiln_itinerary_locate_step (KilnItinerary self, guint index, guint64 near);

/* Returns the moment that has the engine stop at @position, which is not 0. */
KilnMoment kiln_run_get_moment (const KilnRun *run, guint64 position);

/* Returns translated text such as "After 7 of 9 rounds" or "Round 7, after step 2". A round has the
 * number that ROUND has in it, as in findings and in the debugger. */
char *kiln_run_describe_position (const KilnRun *run, guint64 position);

G_END_DECLS
