#pragma once

#include "core/run/kiln-setup.h"
#include "core/run/kiln-sighting.h"
#include "core/run/kiln-signature.h"
#include "engine/build/kiln-build.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_RUN_OK,
  KILN_RUN_WRONG,     /* The kernel ran, but an output is not as expected. */
  KILN_RUN_SLOW,      /* Nothing is wrong, but the time is beyond the set-up's limit. */
  KILN_RUN_FAULTY,    /* The kernel ran, with a race, a stray access or another finding. */
  KILN_RUN_NOT_BUILT, /* The build failed, or the kernel cannot run on this device. */
  KILN_RUN_REFUSED,   /* The set-up does not suit the kernel or the device. */
  KILN_RUN_CRASHED,
  KILN_RUN_TIMEOUT,
  KILN_RUN_UNAVAILABLE,
  KILN_RUN_CANCELLED,
} KilnRunStatus;

/* A KilnRunBuffer is a buffer or an image, after one run on fresh inputs. */
typedef struct
{
  /* @name is that of a named buffer or a parameter. If several steps have a parameter of that name,
   * it is as "2.out" for all but the last. */
  char *name;
  guint index;        /* @index is the buffer's place in the run, and the same on each device. */
  gboolean is_output; /* A kernel may write the buffer. */
  gboolean is_image;
  gboolean changed; /* A kernel did change it. */
  gboolean is_raw;  /* The buffer holds the bytes of structs, to which no tolerance applies. */

  /* @array has the shape that it was given. If @is_partial, it is only a row of the first of the
   * @length elements: see KilnRunLook. */
  KilnArray *array;
  /* @input is what the buffer held before the run. It may be only the head of that if @is_partial,
   * if it was generated and has over 64 MiB, and in a sweep. */
  KilnArray *input;
  guint64 length;
  gboolean is_partial;
  guint64 checksum; /* This is the worker's, of just the bytes of @array, or else 0. */

  /* The buffer is shown, or saved as a picture, in this shape. It is the buffer's own, or else that
   * of the launch or of an input with as many elements. */
  KilnShape picture;

  char *tolerance_text;    /* This is the buffer's own tolerance, or the set-up's, or NULL. */
  KilnTolerance tolerance; /* @tolerance is that, or the type's default. */
  KilnArray *expected;     /* @expected is NULL if nothing is expected. */

  /* @mismatch is translated text on the first difference, or NULL if there is none. */
  char *mismatch;
  KilnDifference difference; /* @difference counts only if there is a @mismatch. */

  double largest_error; /* @largest_error counts only finite errors beyond the tolerance. */
  /* After a mismatch under a tolerance of the buffer's own, this one would pass. It may be NULL. */
  char *passing_tolerance;
} KilnRunBuffer;

/* A KilnTiming gives times in seconds, from profiling events. */
typedef struct
{
  guint n_launches; /* @n_launches is 0 if there is no time. */
  double median;
  double least;
  double most;

  /* The kernel was too slow to launch again, so this is the warm-up's own time. */
  gboolean is_cold;

  gboolean is_cut_short; /* The first pass was beyond the look's patience. */

  gboolean by_clock;    /* The driver has no real profiling, so the worker's clock stood in. */
  gboolean is_sequence; /* Each of the @n_launches is a pass through all steps and rounds. */
} KilnTiming;

/* A KilnRunStep is a step of a run. A run without steps has one too. */
typedef struct
{
  KilnSignature *signature;
  KilnSetup *setup; /* @setup is a single launch with the step's number and its defaults. */

  /* These are the sizes in the first round. */
  guint n_dimensions;
  guint64 global[3];
  guint64 local[3];
  guint64 offset[3];

  gboolean is_looped; /* The step is launched in each round. */
  guint n_launches;   /* The step was launched this often in the first pass. */
  double seconds;     /* This is the median time of all its launches in a pass, or else 0. */

  KilnBuild *build; /* This has the kernels of the step's program, unless the run did not start. */
} KilnRunStep;

/* A KilnRunFrame is what a buffer held when so many rounds had ended. */
typedef struct
{
  guint rounds;
  KilnArray *array;
} KilnRunFrame;

/* kiln-tracing.h defines these. */
typedef struct _KilnTraceRequest KilnTraceRequest;
typedef struct _KilnTracing KilnTracing;

/* kiln-rates.h defines this. */
typedef struct _KilnRates KilnRates;

/* A KilnRun is the outcome of one run or check on one device. It is reference counted and
 * read-only. */
typedef struct
{
  KilnDevice *device;
  KilnRunStatus status;
  gboolean is_check;

  KilnBuild *build; /* @build has its own warnings and errors. It is NULL if no build was tried. */
  /* @signature and the sizes are the first step's. @signature is NULL if the run did not get so
   * far. */
  KilnSignature *signature;
  KilnSetup *setup; /* @setup has its defaults filled in, once there is a signature. */

  guint n_dimensions; /* @n_dimensions is 0 if the run did not get so far. */
  guint64 global[3];
  guint64 local[3]; /* @local is all zeros if the driver chose. */

  GPtrArray *steps; /* @steps holds KilnRunSteps. There are none if the set-up was refused. */
  guint n_rounds;

  /* These KilnRunBuffers are the named ones, and then the others in the parameters' order. There
   * are none unless the run came to its end, or to the moment that was asked for. */
  GPtrArray *buffers;
  GHashTable *buffers_by_name; /* This is for kiln_run_find_buffer(). */
  gboolean has_expectation;    /* A buffer was compared with an expected result or a reference. */
  GPtrArray *frames;           /* @frames holds the KilnRunFrames of a film. */

  KilnTiming timing;
  char *output;            /* @output is what printf wrote, as UTF-8. It is never NULL. */
  gboolean output_was_cut; /* The rest of the output is left out. */
  char *backtrace;         /* @backtrace is that of a crashed launch, or else empty. */

  /* These KilnDiagnostics tell of a refusal, a crash, each mismatch, and each finding followed by
   * its notes. Unless the run is fine or cancelled, these or the build's hold an error. */
  GPtrArray *diagnostics;
  GPtrArray *hints; /* These KilnHints are on the @diagnostics. */

  /* After a mismatch, this is a tolerance for the set-up under which all would be as expected,
   * except for the buffers that have their own. It may be NULL. */
  char *passing_tolerance;

  /* If the run was doubted and differs from itself, this translated sentence says where. */
  char *variation;

  /* These are translated sentences on what limits the trust in this run, whatever its verdict
   * is. */
  GPtrArray *notices;

  GHashTable *sightings; /* This is for kiln_run_find_sighting(). */
  KilnTracing *tracing;  /* This is NULL unless a work-group was to be recorded. */

  GPtrArray *costs; /* These KilnStepCosts answer KILN_RUN_FLAGS_COSTS, unless that failed. */
  KilnRates *rates; /* These answer KILN_RUN_FLAGS_RATES, if the run has a time. */

  /* These KilnHistoryStages start with this run's own. This is NULL unless the look has asked for
   * it. */
  GArray *history;
} KilnRun;

KilnRun *kiln_run_ref (KilnRun *self);
void kiln_run_unref (KilnRun *self);

/* Returns the named buffer @name, or else the buffer that the last parameter of that name or index
 * was given. Returns NULL if there is none. */
const KilnRunBuffer *kiln_run_find_buffer (const KilnRun *self, const char *name);

/* Returns how many of the run's own diagnostics have @severity. */
guint kiln_run_count (const KilnRun *self, KilnSeverity severity);

/* Returns whether the run is faulty, or is a check with warnings. */
gboolean kiln_run_has_findings (const KilnRun *self);

/* Returns where one of the run's findings, or a note of it, was seen. Returns NULL for any other
 * @diagnostic. */
const KilnSighting *kiln_run_find_sighting (const KilnRun *self, const KilnDiagnostic *diagnostic);

/* Returns the message of the first error, or else the status in words. */
const char *kiln_run_get_reason (const KilnRun *self);

/* Finds the pixel of an image that holds its first difference. Returns how many coordinates that
 * has, or 0 if the buffer is no image or has no such pixel. */
guint kiln_run_buffer_locate_difference (const KilnRunBuffer *self, guint64 pixel[3]);

/* Returns translated text such as "1.25 ms (1.21 ms to 1.40 ms, 10 launches)", or NULL if there is
 * no time. */
char *kiln_timing_describe (const KilnTiming *self);

/* Returns translated text such as "1.25 ms" or "31 µs". */
char *kiln_seconds_describe (double seconds);

/* Returns "ok", "wrong", "not-built" and so on, untranslated. */
const char *kiln_run_status_to_string (KilnRunStatus status);

/* Returns translated text such as "ok", "wrong result" or "timed out". */
const char *kiln_run_status_describe (KilnRunStatus status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRun, kiln_run_unref)

G_END_DECLS
