#pragma once

#include "core/cook/kiln-cooked.h"
#include "core/log/kiln-hints.h"
#include "engine/devices/kiln-device.h"

G_BEGIN_DECLS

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
  KILN_CACHE_DAMAGED, /* a miss that the user should hear of */
} KilnCacheUse;

/* The outcome of one build on one device. Reference counted and read-only. Its strings are valid
 * UTF-8, and empty rather than NULL unless noted. */
typedef struct
{
  KilnCooked *cooked;
  KilnDevice *device;
  char *options; /* the exact string that the driver got */

  KilnBuildStatus status;
  char *error; /* "CL_BUILD_PROGRAM_FAILURE", or NULL */
  double seconds;
  gboolean cached;

  /* Why the kernels of a program that built could not be created, if that is its verdict. */
  GError *kernel_error;
  GVariant *kernels; /* what the driver said of them; NULL after a cache hit */

  char *log;
  char *output; /* what the driver printed or sent to the context's callback */

  /* KilnDiagnostic. Unless the build is fine or cancelled, at least one is an error: for a crash, a
   * time-out or an empty log, Kiln's own. */
  GPtrArray *diagnostics;
  GPtrArray *hints; /* KilnHint */

  KilnCacheUse cache_use;
  char *cache_path; /* NULL if the cache was bypassed */
  char *cache_note; /* translated: why it missed or was bypassed, and why it could not be written */

  guint flags;    /* the KilnBuildFlags that it was made with */
  double timeout; /* the time limit, which also holds for fetching its kernels and binary */
} KilnBuild;

KilnBuild *kiln_build_ref (KilnBuild *self);
void kiln_build_unref (KilnBuild *self);

/* NULL if there is none. */
const KilnDiagnostic *kiln_build_get_first_error (const KilnBuild *self);

/* "ok", "failed" and so on, untranslated. */
const char *kiln_build_status_to_string (KilnBuildStatus status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnBuild, kiln_build_unref)

G_END_DECLS
