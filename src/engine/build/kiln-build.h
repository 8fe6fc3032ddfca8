#pragma once

#include "core/cook/kiln-cooked.h"
#include "core/log/kiln-hints.h"
#include "engine/devices/kiln-device.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_BUILD_FLAGS_NONE = 0,
  KILN_BUILD_FLAGS_NO_CACHE = 1 << 0,
  KILN_BUILD_FLAGS_ASIDE = 1 << 1, /* Build in a second worker, so that no other build waits. */

  /* Build in a worker that builds nothing before or after. */
  KILN_BUILD_FLAGS_FRESH_WORKER = 1 << 2,

  /* Build in the worker for the first of two assemblies side by side, or for the second. */
  KILN_BUILD_FLAGS_ASSEMBLY = 1 << 3,
  KILN_BUILD_FLAGS_RIVAL_ASSEMBLY = 1 << 4,

  /* These bits number a lane. Builds in different lanes run side by side, each in its own worker.
   */
  KILN_BUILD_FLAGS_FIRST_LANE = 1 << 5,
  KILN_BUILD_FLAGS_LANES = 0xff << 5,
} KilnBuildFlags;

typedef enum
{
  KILN_BUILD_OK,
  KILN_BUILD_FAILED,
  KILN_BUILD_CRASHED,
  KILN_BUILD_TIMEOUT,
  KILN_BUILD_UNAVAILABLE,
  KILN_BUILD_CANCELLED,
} KilnBuildStatus;

typedef enum
{
  KILN_CACHE_BYPASSED,
  KILN_CACHE_HIT,
  KILN_CACHE_MISS,
  KILN_CACHE_DAMAGED, /* This is a miss that the user should hear of. */
} KilnCacheUse;

/* A KilnBuild is the outcome of one build on one device. It is reference counted and read-only. Its
 * strings are valid UTF-8, and are empty rather than NULL unless noted. */
typedef struct
{
  KilnCooked *cooked;
  KilnDevice *device;
  char *options; /* @options is the exact string that the driver got. */

  KilnBuildStatus status;
  char *error; /* @error is a name such as "CL_BUILD_PROGRAM_FAILURE", or NULL. */
  double seconds;
  gboolean cached;

  /* This says why the kernels of a program that built could not be created, if that is the build's
   * verdict. */
  GError *kernel_error;
  GVariant *kernels; /* @kernels is what the driver said of them. It is NULL after a cache hit. */

  char *log;
  char *output;    /* @output is what the driver printed or sent to the context's callback. */
  char *backtrace; /* @backtrace has a line for each frame of the thread that crashed. */

  /* This holds KilnDiagnostics. Unless the build is fine or cancelled, at least one is an error.
   * For a crash, a time-out or an empty log, that error is Kiln's own. */
  GPtrArray *diagnostics;
  GPtrArray *hints; /* @hints holds KilnHints. */

  KilnCacheUse cache_use;
  char *cache_path; /* @cache_path is NULL if the cache was bypassed. */

  /* @cache_note is translated. It says why the cache missed or was bypassed, and why it could not
   * be written. */
  char *cache_note;

  KilnBuildFlags flags;
  double timeout; /* This time limit also holds for fetching the kernels and the binary. */
} KilnBuild;

KilnBuild *kiln_build_ref (KilnBuild *self);
void kiln_build_unref (KilnBuild *self);

/* Returns the first error, or NULL if there is none. */
const KilnDiagnostic *kiln_build_get_first_error (const KilnBuild *self);

/* Returns "ok", "failed" and so on, untranslated. */
const char *kiln_build_status_to_string (KilnBuildStatus status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnBuild, kiln_build_unref)

G_END_DECLS
