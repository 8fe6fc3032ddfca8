#pragma once

#include "engine/kiln-engine.h"
#include "engine/reduce/kiln-reduction.h"

G_BEGIN_DECLS

#define KILN_REDUCER_ERROR (kiln_reducer_error_quark ())

/* Why a reduction could not begin. */
typedef enum
{
  KILN_REDUCER_ERROR_NO_FAILURE, /* or none that matches */
  KILN_REDUCER_ERROR_UNSTABLE,
  KILN_REDUCER_ERROR_OPTIONS, /* they cannot be sent */
  KILN_REDUCER_ERROR_WITNESS, /* it does not build on the second device */
  KILN_REDUCER_ERROR_UNAVAILABLE,
} KilnReducerError;

typedef struct
{
  KilnCooked *cooked; /* without faults */
  const KilnOptions *options;
  KilnDevice *device;
  KilnDevice *witness; /* another device on which it must still build, or NULL */
  const char *match;   /* see kiln_failure_new() */
  double timeout;      /* of one build */
  double max_time;     /* of the whole; 0 for no limit */
} KilnReducerSetup;

/* Confirms a failure, and shrinks the program while that failure remains. It runs once. */
#define KILN_TYPE_REDUCER (kiln_reducer_get_type ())
G_DECLARE_FINAL_TYPE (KilnReducer, kiln_reducer, KILN, REDUCER, GObject)

GQuark kiln_reducer_error_quark (void);

KilnReducer *kiln_reducer_new (KilnEngine *engine, const KilnReducerSetup *setup);

void kiln_reducer_run_async (KilnReducer *self, GAsyncReadyCallback callback, gpointer user_data);
KilnReduction *kiln_reducer_run_finish (KilnReducer *self, GAsyncResult *result, GError **error);

/* Ends the run at once. That is no error: it gives the best so far. */
void kiln_reducer_stop (KilnReducer *self);

/* A translated line on how far the run has come. */
char *kiln_reducer_dup_progress (KilnReducer *self);

/* From 0 to 1: how much of the way to a single line it has come, in orders of magnitude. */
double kiln_reducer_get_fraction (KilnReducer *self);

G_END_DECLS
