#pragma once

#include "core/run/kiln-setup.h"
#include "core/run/kiln-signature.h"
#include "engine/build/kiln-build.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_RUN_OK,
  KILN_RUN_WRONG,     /* it ran, but an output is not as expected */
  KILN_RUN_FAULTY,    /* it ran, with a race, a stray access or another finding */
  KILN_RUN_NOT_BUILT, /* the build failed, or the kernel cannot run on this device */
  KILN_RUN_REFUSED,   /* the set-up does not suit the kernel or the device */
  KILN_RUN_CRASHED,
  KILN_RUN_TIMEOUT,
  KILN_RUN_UNAVAILABLE,
  KILN_RUN_CANCELLED,
} KilnRunStatus;

/* A buffer or an image, after one launch on fresh inputs. */
typedef struct
{
  char *name;
  guint index;        /* of its parameter */
  gboolean is_output; /* the kernel may write it */
  gboolean changed;   /* and it did */
  gboolean is_raw;    /* it holds the bytes of structs, to which no tolerance applies */
  KilnArray *array;   /* in the shape that it was given */

  /* The shape to show it in, or to save it as a picture: its own, or else that of the launch or
   * of an input with as many elements. */
  KilnShape picture;

  KilnTolerance tolerance; /* the set-up's, or its type's */
  KilnArray *expected;     /* NULL if nothing is expected of it */
  char *mismatch;          /* translated: the first difference from that; NULL if there is none */
  double largest_error;    /* of the finite ones that are beyond the tolerance */
} KilnRunBuffer;

/* Seconds, from profiling events. */
typedef struct
{
  guint n_launches; /* 0 if there is no time */
  double median;
  double least;
  double most;
  gboolean is_cold;  /* it was too slow to launch again, so this is the warm-up's own time */
  gboolean by_clock; /* the driver has no real profiling, so the worker's clock stood in */
} KilnTiming;

/* The outcome of one run or check on one device. Reference counted and read-only. */
typedef struct
{
  KilnDevice *device;
  KilnRunStatus status;
  gboolean is_check;

  KilnBuild *build;         /* with the build's own warnings and errors; NULL if none was tried */
  KilnSignature *signature; /* NULL if it did not get so far */
  KilnSetup *setup;         /* with its defaults filled in, once there is a signature */

  guint n_dimensions; /* 0 if it did not get so far */
  guint64 global[3];
  guint64 local[3]; /* zeros if the driver chose */

  GPtrArray *buffers; /* KilnRunBuffer, in the parameters' order; empty unless the launch ended */
  KilnTiming timing;
  char *output;            /* what printf wrote, as UTF-8; never NULL */
  gboolean output_was_cut; /* the rest of it is left out */

  /* KilnDiagnostic: why it was refused, a crash, each mismatch, and each finding followed by its
   * notes. Unless it is fine or cancelled, these or the build's hold an error. */
  GPtrArray *diagnostics;

  /* After a mismatch, a tolerance for the set-up under which all would be as expected, or NULL. */
  char *passing_tolerance;

  /* Translated sentences on what limits the trust in this run, whatever its verdict is. */
  GPtrArray *notices;
} KilnRun;

KilnRun *kiln_run_ref (KilnRun *self);
void kiln_run_unref (KilnRun *self);

/* By a parameter's name or index; NULL if there is none. */
const KilnRunBuffer *kiln_run_find_buffer (const KilnRun *self, const char *name);

/* Translated: "1.25 ms (1.21 ms to 1.40 ms, 10 launches)". NULL if there is no time. */
char *kiln_timing_describe (const KilnTiming *self);

/* Translated: "1.25 ms", "31 µs". */
char *kiln_seconds_describe (double seconds);

/* "ok", "wrong", "not-built" and so on, untranslated. */
const char *kiln_run_status_to_string (KilnRunStatus status);

/* Translated: "ok", "wrong result", "timed out". */
const char *kiln_run_status_describe (KilnRunStatus status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRun, kiln_run_unref)

G_END_DECLS
