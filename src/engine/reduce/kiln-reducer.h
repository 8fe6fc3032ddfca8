#pragma once

#include "engine/kiln-engine.h"
#include "engine/reduce/kiln-reduction.h"

G_BEGIN_DECLS

#define KILN_REDUCER_ERROR (kiln_reducer_error_quark ())

/* A KilnReducerError says why a reduction could not begin. */
typedef enum
{
  KILN_REDUCER_ERROR_NO_FAILURE, /* There is no failure, or none that matches. */
  KILN_REDUCER_ERROR_UNSTABLE,
  KILN_REDUCER_ERROR_OPTIONS, /* The options cannot be sent. */
  KILN_REDUCER_ERROR_WITNESS, /* The program does not build on the second device. */
  KILN_REDUCER_ERROR_UNAVAILABLE,
} KilnReducerError;

typedef struct
{
  KilnCooked *cooked; /* @cooked must have no faults. */
  const KilnOptions *options;
  KilnDevice *device;

  /* @witness is another device on which the program must still build, or NULL. */
  KilnDevice *witness;

  const char *match; /* kiln_failure_new() describes @match. */
  double timeout;    /* @timeout limits one build. */
  double max_time;   /* @max_time limits the whole reduction, unless it is 0. */
} KilnReducerSetup;

/* A KilnReducer confirms a failure, and shrinks the program while that failure remains. It runs
 * once. */
#define KILN_TYPE_REDUCER (kiln_reducer_get_type ())
G_DECLARE_FINAL_TYPE (KilnReducer, kiln_reducer, KILN, REDUCER, GObject)

GQuark kiln_reducer_error_quark (void);

KilnReducer *kiln_reducer_new (KilnEngine *engine, const KilnReducerSetup *setup);

void kiln_reducer_run_async (KilnReducer *self, GAsyncReadyCallback callback, gpointer user_data);
KilnReduction *kiln_reducer_run_finish (KilnReducer *self, GAsyncResult *result, GError **error);

/* Ends the run at once. That is no error, and the run gives the best program so far. */
void kiln_reducer_stop (KilnReducer *self);

/* Returns a translated line on how far the run has come. */
char *kiln_reducer_dup_progress (KilnReducer *self);

/* Returns how much of the way to a single line the run has come, from 0 to 1, counted in orders of
 * magnitude. */
double kiln_reducer_get_fraction (KilnReducer *self);

G_END_DECLS
