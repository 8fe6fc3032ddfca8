#pragma once

#include "engine/kiln-engine.h"
#include "engine/reduce/kiln-failure.h"

G_BEGIN_DECLS

/* This counts the builds that ended in one way. */
typedef struct
{
  KilnBuild *build;     /* @build is the first of those builds. */
  KilnFailure *failure; /* @failure is NULL if they succeeded, or if the device was unavailable. */
  guint count;
} KilnTally;

/* A KilnRepetition builds one text again and again, each time in a fresh worker and without the
 * cache, and counts the outcomes. Dropping it stops it.
 *
 * It emits ::changed when a build has ended, and when it is stopped. */
#define KILN_TYPE_REPETITION (kiln_repetition_get_type ())
G_DECLARE_FINAL_TYPE (KilnRepetition, kiln_repetition, KILN, REPETITION, GObject)

/* Creates a repetition, which starts at once. */
KilnRepetition *kiln_repetition_new (KilnEngine *engine,
                                     KilnDevice *device,
                                     KilnCooked *cooked,
                                     const KilnOptions *options,
                                     double timeout,
                                     guint n_builds);

/* Stops building. What has been counted stays. */
void kiln_repetition_stop (KilnRepetition *self);
gboolean kiln_repetition_is_running (KilnRepetition *self);
guint kiln_repetition_get_n_ended (KilnRepetition *self);

/* Returns the tallies, in the order of their first builds. */
GPtrArray *kiln_repetition_get_tallies (KilnRepetition *self);

/* Returns the first build with the gravest status, or NULL if none has ended. */
KilnBuild *kiln_repetition_get_worst (KilnRepetition *self);

/* Returns the first error of the tally's first build, or NULL. */
const char *kiln_tally_get_message (const KilnTally *self);

/* Returns a heading, and a line for each tally. */
char *kiln_repetition_describe (KilnRepetition *self);

G_END_DECLS
