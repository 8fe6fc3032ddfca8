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

  /* These are for differences alone. */
  KILN_REDUCER_ERROR_LAUNCH,    /* The launch does not suit the kernel or a device. */
  KILN_REDUCER_ERROR_NOT_RUN,   /* A side gives no result. */
  KILN_REDUCER_ERROR_ROUNDING,  /* The sides differ no more than OpenCL allows. */
  KILN_REDUCER_ERROR_FAULTY,    /* The original has undefined behaviour. */
  KILN_REDUCER_ERROR_UNCHECKED, /* Oclgrind cannot run the original. */
} KilnReducerError;

typedef struct
{
  KilnCooked *cooked; /* @cooked must have no faults. */
  const KilnOptions *options;
  KilnDevice *device;
  double timeout;  /* @timeout limits one build or launch. */
  double max_time; /* @max_time limits the whole reduction, unless it is 0. */

  /* @witness is another device on which the program must still build, or NULL. */
  KilnDevice *witness;

  const char *match; /* kiln_failure_new() describes @match. */

  /* With a @rival, what must remain is that @launch has another result there. If it is @device
   * itself, it is without optimization. @checker is Oclgrind. */
  KilnDevice *rival;
  KilnDevice *checker;
  const KilnSetup *launch;
  gboolean has_other_programs; /* A step launches a kernel that is not in @cooked. */

  /* The reducer fills this with the KilnDevices that might keep the program valid. */
  GPtrArray *bystanders;
} KilnReducerSetup;

/* A KilnReducer confirms a failure or a difference, and shrinks the program while that remains. It
 * runs once. */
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
