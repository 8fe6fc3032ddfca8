#pragma once

#include "core/run/kiln-setup.h"
#include "core/run/kiln-signature.h"
#include "engine/build/kiln-build.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_RUN_OK,
  KILN_RUN_WRONG,     /* The kernel ran, but an output is not as expected. */
  KILN_RUN_FAULTY,    /* The kernel ran, with a race, a stray access or another finding. */
  KILN_RUN_NOT_BUILT, /* The build failed, or the kernel cannot run on this device. */
  KILN_RUN_REFUSED,   /* The set-up does not suit the kernel or the device. */
  KILN_RUN_CRASHED,
  KILN_RUN_TIMEOUT,
  KILN_RUN_UNAVAILABLE,
  KILN_RUN_CANCELLED,
} KilnRunStatus;

/* A KilnRunBuffer is a buffer or an image, after one launch on fresh inputs. */
typedef struct
{
  char *name;
  guint index;        /* @index is that of the buffer's parameter. */
  gboolean is_output; /* The kernel may write the buffer. */
  gboolean changed;   /* The kernel did change it. */
  gboolean is_raw;    /* The buffer holds the bytes of structs, to which no tolerance applies. */
  KilnArray *array;   /* @array has the shape that it was given. */

  /* The buffer is shown, or saved as a picture, in this shape. It is the buffer's own, or else that
   * of the launch or of an input with as many elements. */
  KilnShape picture;

  KilnTolerance tolerance; /* @tolerance is the set-up's, or the type's default. */
  KilnArray *expected;     /* @expected is NULL if nothing is expected. */

  /* @mismatch is translated text on the first difference, or NULL if there is none. */
  char *mismatch;

  double largest_error; /* @largest_error counts only finite errors beyond the tolerance. */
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

  gboolean by_clock; /* The driver has no real profiling, so the worker's clock stood in. */
} KilnTiming;

/* A KilnRun is the outcome of one run or check on one device. It is reference counted and
 * read-only. */
typedef struct
{
  KilnDevice *device;
  KilnRunStatus status;
  gboolean is_check;

  KilnBuild *build; /* @build has its own warnings and errors. It is NULL if no build was tried. */
  KilnSignature *signature; /* @signature is NULL if the run did not get so far. */
  KilnSetup *setup;         /* @setup has its defaults filled in, once there is a signature. */

  guint n_dimensions; /* @n_dimensions is 0 if the run did not get so far. */
  guint64 global[3];
  guint64 local[3]; /* @local is all zeros if the driver chose. */

  /* These KilnRunBuffers are in the parameters' order. There are none unless the launch ended. */
  GPtrArray *buffers;

  KilnTiming timing;
  char *output;            /* @output is what printf wrote, as UTF-8. It is never NULL. */
  gboolean output_was_cut; /* The rest of the output is left out. */

  /* These KilnDiagnostics tell of a refusal, a crash, each mismatch, and each finding followed by
   * its notes. Unless the run is fine or cancelled, these or the build's hold an error. */
  GPtrArray *diagnostics;

  /* After a mismatch, this is a tolerance for the set-up under which all would be as expected. It
   * may be NULL. */
  char *passing_tolerance;

  /* These are translated sentences on what limits the trust in this run, whatever its verdict
   * is. */
  GPtrArray *notices;
} KilnRun;

KilnRun *kiln_run_ref (KilnRun *self);
void kiln_run_unref (KilnRun *self);

/* Returns the buffer that has @name as its parameter's name or index, or NULL if there is none. */
const KilnRunBuffer *kiln_run_find_buffer (const KilnRun *self, const char *name);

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
