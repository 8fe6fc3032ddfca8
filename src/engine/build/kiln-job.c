#include "config.h"

#include "engine/build/kiln-job.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/options/kiln-option-table.h"
#include "engine/build/kiln-blame.h"
#include "engine/build/kiln-build-private.h"
#include "engine/build/kiln-kernel.h"
#include "engine/build/kiln-trend.h"
#include "engine/cache/kiln-cache-key.h"
#include "engine/processes/kiln-cl-error.h"
#include "engine/processes/kiln-clock.h"
#include "engine/processes/kiln-kernel-listing.h"
#include "engine/processes/kiln-verdict.h"

static const struct
{
  const char *id;
  const char *text;
} hint_of_status[KILN_BUILD_CANCELLED + 1] = {
  [KILN_BUILD_CRASHED] = { "driver-crashed",
                           N_ ("A crash is a bug in the driver. Try -cl-opt-disable, or build on another device to see whether the source has a fault too.") },
  [KILN_BUILD_TIMEOUT] = { "timed-out",
                           N_ ("Raise the time limit if the program is large. Otherwise try -cl-opt-disable, or another device.") },
};

/* The cache */

static KilnCacheKey *
new_key (KilnBuild *build)
{
  return kiln_cache_key_new (kiln_cooked_get_paths (build->cooked)[0],
                             kiln_cooked_get_text (build->cooked), build->options, build->device);
}

static const char *
find_reason_to_bypass (KilnBuild *build, const KilnOptions *options)
{
  if ((build->flags & (KILN_BUILD_FLAGS_NO_CACHE | KILN_BUILD_FLAGS_FRESH_WORKER)) != 0)
    return _ ("A fresh build was asked for.");

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    {
      const KilnOption *option = kiln_options_get (options, i);

      if (option->kind == KILN_OPTION_VERBATIM)
        return _ ("Verbatim options always reach the driver.");
      /* A worker's folder is empty, so it takes a slash to reach a file. */
      if (option->kind == KILN_OPTION_OTHER && strchr (option->value, '/') != NULL)
        return _ ("An option may name a file, whose text the cache would not see.");
    }
  return NULL;
}

static char *
explain_miss (KilnCache *cache, const KilnCacheKey *key, const GError *error)
{
  g_autoptr (GVariant) last = kiln_cache_read (cache, key->program, KILN_ENTRY_LAST_KEY, NULL);
  g_autofree const char **parts = last != NULL ? g_variant_get_strv (last, NULL) : NULL;
  g_autofree char *change = last != NULL ? kiln_cache_key_describe_change (key, parts) : NULL;

  return change != NULL && *change != '\0' ? g_steal_pointer (&change) : g_strdup (error->message);
}

static gboolean
recall (KilnBuild *build, KilnCache *cache, const KilnCacheKey *key)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) entry = kiln_cache_read (cache, key->name, KILN_ENTRY_BUILD, &error);
  const char *log, *output;

  build->cache_path = kiln_cache_dup_path (cache, key->name, KILN_ENTRY_BUILD);
  if (entry == NULL)
    {
      gboolean damaged = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);

      build->cache_use = damaged ? KILN_CACHE_DAMAGED : KILN_CACHE_MISS;
      kiln_take_string (&build->cache_note,
                        damaged ? g_strdup (error->message) : explain_miss (cache, key, error));
      return FALSE;
    }

  g_variant_get (entry, "(&s&s)", &log, &output);
  kiln_take_string (&build->log, g_strdup (log));
  kiln_take_string (&build->output, g_strdup (output));
  build->cache_use = KILN_CACHE_HIT;
  build->cached = TRUE;
  return TRUE;
}

static void
remember (KilnBuild *build, KilnCache *cache, const KilnCacheKey *key)
{
  g_autoptr (GError) error = NULL;

  if (kiln_cache_write (cache, key->name, KILN_ENTRY_BUILD,
                        g_variant_new ("(ss)", build->log, build->output), &error))
    kiln_cache_write (cache, key->program, KILN_ENTRY_LAST_KEY,
                      g_variant_new_strv ((const char *const *) key->parts, -1), NULL);
  else
    kiln_take_string (
        &build->cache_note,
        g_strdup_printf (
            /* Translators: sentences on why the cache missed, and the system's reason */
            _ ("%s The result could not be stored: %s"), build->cache_note, error->message));
}

/* Building */

static void
fail (KilnBuild *build, KilnBuildStatus status, const GError *error)
{
  kiln_build_fail (build, status, error);
  if (hint_of_status[build->status].id != NULL)
    kiln_hint_array_add (build->hints, hint_of_status[build->status].id,
                         _ (hint_of_status[build->status].text));
}

static KilnRole
get_role (const KilnBuild *build)
{
  guint lane = (build->flags & KILN_BUILD_FLAGS_LANES) / KILN_BUILD_FLAGS_FIRST_LANE;

  if (lane > 0)
    return KILN_ROLE_FIRST_LANE + lane - 1;
  if ((build->flags & KILN_BUILD_FLAGS_ASSEMBLY) != 0)
    return KILN_ROLE_ASSEMBLY;
  if ((build->flags & KILN_BUILD_FLAGS_RIVAL_ASSEMBLY) != 0)
    return KILN_ROLE_RIVAL_ASSEMBLY;
  return (build->flags & KILN_BUILD_FLAGS_ASIDE) != 0 ? KILN_ROLE_ASIDE : KILN_ROLE_BUILD;
}

static void
ask_driver (KilnBuild *build, KilnWorker *worker, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) request =
      kiln_build_request_new (build->device, kiln_cooked_get_text (build->cooked), build->options);
  g_autoptr (GVariant) verdict = NULL;
  gint64 start = g_get_monotonic_time ();

  verdict =
      kiln_worker_call (worker, KILN_MESSAGE_BUILD, request, build->timeout, cancellable, &error);
  build->seconds = kiln_seconds_since (start);
  kiln_take_string (&build->output, kiln_worker_dup_output (worker));
  kiln_take_string (&build->backtrace, kiln_worker_dup_backtrace (worker));
  if (kiln_worker_get_refusal (worker) != 0)
    build->error = kiln_cl_error_to_string (kiln_worker_get_refusal (worker));

  if (verdict != NULL)
    kiln_build_read_verdict (build, verdict);
  else if (error->domain == KILN_WORKER_ERROR)
    fail (build, kiln_build_status_from_worker_error (error), error);
  else
    fail (build, KILN_BUILD_FAILED, error);
}

/* An application would die on creating the kernels, so a crash is the build's verdict. A mere
 * refusal is left for kiln_kernel_check_list() to warn of. */
static void
create_kernels (KilnBuild *build, KilnWorker *worker, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;

  build->kernels = kiln_worker_list_kernels (worker, build->timeout, cancellable, &error);
  if (error == NULL || g_error_matches (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_REFUSED) ||
      g_error_matches (error, KILN_LISTING_ERROR, KILN_LISTING_ERROR_INTRINSIC))
    return;

  build->kernel_error = g_error_copy (error);
  if (error->domain == KILN_LISTING_ERROR)
    {
      fail (build, KILN_BUILD_FAILED, error);
      return;
    }

  kiln_take_string (&build->output, kiln_worker_dup_output (worker));
  kiln_take_string (&build->backtrace, kiln_worker_dup_backtrace (worker));
  kiln_take_string (&error->message, kiln_kernel_describe_list_error (error));
  fail (build, kiln_build_status_from_worker_error (error), error);
}

static void
build_in_worker (KilnBuild *build, KilnPool *pool, GCancellable *cancellable)
{
  gboolean fresh = (build->flags & KILN_BUILD_FLAGS_FRESH_WORKER) != 0;
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnLease) lease = kiln_pool_lease (
      pool, build->device, fresh ? KILN_ROLE_REPEAT : get_role (build), cancellable, &error);
  KilnWorker *worker = lease != NULL ? kiln_lease_get_worker (lease, cancellable, &error) : NULL;

  if (worker == NULL)
    {
      fail (build, KILN_BUILD_UNAVAILABLE, error);
      return;
    }

  ask_driver (build, worker, cancellable);
  if (build->status == KILN_BUILD_OK)
    create_kernels (build, worker, cancellable);
  else if (build->status == KILN_BUILD_FAILED || build->status == KILN_BUILD_CRASHED)
    kiln_blame (build, lease, cancellable);

  if (fresh)
    kiln_lease_stop_worker (lease);
}

/* Spells the options. Returns FALSE if there is nothing that a driver could be asked. */
static gboolean
prepare (KilnBuild *build, const KilnOptions *options)
{
  GPtrArray *faults = kiln_cooked_get_faults (build->cooked);
  g_autoptr (GError) error = NULL;
  char *spelt = kiln_options_spell (options, kiln_device_get_platform (build->device), &error);

  for (guint i = 0; i < faults->len; i++)
    g_ptr_array_add (build->diagnostics, kiln_diagnostic_ref (faults->pdata[i]));

  if (spelt == NULL)
    kiln_build_add_error (build, error->message);
  else
    kiln_take_string (&build->options, spelt);

  /* The string that is shown must be the one that is sent. */
  if (!g_utf8_validate (build->options, -1, NULL))
    {
      kiln_take_string (&build->options, g_utf8_make_valid (build->options, -1));
      kiln_build_add_error (build, _ ("The options are not valid UTF-8."));
    }

  if (build->diagnostics->len == 0)
    return TRUE;

  build->status = KILN_BUILD_FAILED;
  kiln_hints_find (build->hints, build->diagnostics, NULL, NULL);
  return FALSE;
}

void
kiln_job_build (KilnBuild *build,
                const KilnOptions *options,
                KilnPool *pool,
                KilnCache *cache,
                GCancellable *cancellable)
{
  const char *bypass = find_reason_to_bypass (build, options);
  g_autoptr (KilnCacheKey) key = NULL;
  gint64 start = g_get_monotonic_time ();

  if (!prepare (build, options))
    return;

  if (bypass != NULL)
    kiln_take_string (&build->cache_note, g_strdup (bypass));
  else
    key = new_key (build);

  if (key != NULL && recall (build, cache, key))
    {
      kiln_build_read_log (build);
      kiln_build_add_warnings (build);
      build->seconds = kiln_seconds_since (start);
      return;
    }

  build_in_worker (build, pool, cancellable);
  kiln_build_add_warnings (build);
  if (key != NULL && build->status == KILN_BUILD_OK)
    remember (build, cache, key);
}

/* Fetching */

/* After a cache hit, or if other builds came between, the program must be built once more. */
static gboolean
ensure_program (KilnWorker *worker, KilnBuild *build, GCancellable *cancellable, GError **error)
{
  g_autoptr (GVariant) request =
      kiln_build_request_new (build->device, kiln_cooked_get_text (build->cooked), build->options);
  g_autoptr (GVariant) verdict = NULL;
  g_autofree char *name = NULL;

  if (kiln_worker_holds_program (worker, request))
    return TRUE;

  verdict =
      kiln_worker_call (worker, KILN_MESSAGE_BUILD, request, build->timeout, cancellable, error);
  if (verdict == NULL || kiln_verdict_get_code (verdict) == 0)
    return verdict != NULL;

  name = kiln_cl_error_to_string (kiln_verdict_get_code (verdict));
  g_set_error (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_REFUSED,
               _ ("Building the program again failed with %s."), name);
  return FALSE;
}

static GVariant *
ask_about_program (KilnBuild *build,
                   KilnMessageKind request,
                   GVariant *body,
                   KilnPool *pool,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (KilnLease) lease = NULL;
  KilnWorker *worker;

  if (request == KILN_MESSAGE_LIST_KERNELS && build->kernels != NULL)
    return g_variant_ref (build->kernels);

  lease = kiln_pool_lease (pool, build->device, get_role (build), cancellable, error);
  worker = lease != NULL ? kiln_lease_get_worker (lease, cancellable, error) : NULL;
  if (worker == NULL || !ensure_program (worker, build, cancellable, error))
    return NULL;
  if (request == KILN_MESSAGE_LIST_KERNELS)
    return kiln_worker_list_kernels (worker, build->timeout, cancellable, error);
  return kiln_worker_call (worker, request, body, build->timeout, cancellable, error);
}

/* Returns the log and the kernels of a build with the options that make the driver tell the most.
 * If the driver takes none of those options, it returns the log and the @kernels of @build. */
static GVariant *
ask_for_details (KilnBuild *build,
                 GVariant *kernels,
                 KilnPool *pool,
                 GCancellable *cancellable,
                 GError **error)
{
  static const char *const telling_flags[] = { "-cl-kernel-arg-info", "-cl-nv-verbose" };
  g_autoptr (KilnBuild) telling = kiln_build_new (build->cooked, build->device);
  GString *options = g_string_new (build->options);
  g_autoptr (GVariant) told = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (telling_flags); i++)
    if (strstr (options->str, telling_flags[i]) == NULL &&
        kiln_switch_suits_platform (kiln_switch_find (telling_flags[i]),
                                    kiln_device_get_platform (build->device)))
      g_string_append_printf (options, "%s%s", options->len > 0 ? " " : "", telling_flags[i]);
  kiln_take_string (&telling->options, g_string_free (options, FALSE));
  telling->flags = build->flags & (KILN_BUILD_FLAGS_ASIDE | KILN_BUILD_FLAGS_LANES);
  telling->timeout = build->timeout;

  build_in_worker (telling, pool, cancellable);
  if (telling->status == KILN_BUILD_OK &&
      (told = ask_about_program (telling, KILN_MESSAGE_LIST_KERNELS, NULL, pool, cancellable,
                                 error)) == NULL)
    return NULL;
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  return g_variant_ref_sink (g_variant_new ("(s@aa{sv})", told != NULL ? telling->log : build->log,
                                            told != NULL ? told : kernels));
}

GVariant *
kiln_job_fetch (KilnBuild *build,
                KilnEntryKind kind,
                KilnPool *pool,
                KilnCache *cache,
                char **damage,
                GCancellable *cancellable,
                GError **error)
{
  g_autoptr (KilnCacheKey) key = build->cache_use != KILN_CACHE_BYPASSED ? new_key (build) : NULL;
  g_autoptr (GError) miss = NULL;
  g_autoptr (GVariant) kernels = NULL;
  GVariant *value = key != NULL ? kiln_cache_read (cache, key->name, kind, &miss) : NULL;

  if (value != NULL)
    return value;
  if (miss != NULL && miss->code == G_IO_ERROR_INVALID_DATA)
    kiln_take_string (damage, g_strdup (miss->message));

  if (kind != KILN_ENTRY_DETAILS)
    value = ask_about_program (
        build, kind == KILN_ENTRY_BINARY ? KILN_MESSAGE_GET_BINARY : KILN_MESSAGE_LIST_KERNELS,
        NULL, pool, cancellable, error);
  else if ((kernels = kiln_job_fetch (build, KILN_ENTRY_KERNELS, pool, cache, damage, cancellable,
                                      error)) != NULL)
    value = ask_for_details (build, kernels, pool, cancellable, error);

  if (value != NULL && key != NULL)
    kiln_cache_write (cache, key->name, kind, value, NULL);
  return value;
}

GPtrArray *
kiln_job_fetch_kernels (KilnBuild *build,
                        KilnEntryKind kind,
                        KilnPool *pool,
                        KilnCache *cache,
                        char **damage,
                        GCancellable *cancellable,
                        GError **error)
{
  /* An offline compiler tells all that it can in any build. */
  gboolean is_detailed =
      kind == KILN_ENTRY_DETAILS && kiln_device_can (build->device, KILN_CAN_RUN);
  g_autoptr (GVariant) value =
      kiln_job_fetch (build, is_detailed ? KILN_ENTRY_DETAILS : KILN_ENTRY_KERNELS, pool, cache,
                      damage, cancellable, error);
  g_autoptr (GVariant) list = NULL;
  const char *log = build->log;
  GPtrArray *kernels;

  if (value == NULL)
    return NULL;
  if (is_detailed)
    g_variant_get (value, "(&s@aa{sv})", &log, &list);

  kernels = kiln_kernel_read_list (is_detailed ? list : value, log);
  for (guint i = 0; i < kernels->len; i++)
    kiln_kernel_place_spills (kernels->pdata[i], build->cooked);
  kiln_trend_follow (kernels, build, cache);
  return kernels;
}

GVariant *
kiln_job_fetch_assembly (KilnBuild *build,
                         KilnAsmSyntax syntax,
                         KilnPool *pool,
                         KilnCache *cache,
                         GCancellable *cancellable,
                         GError **error)
{
  /* Any other syntax is the work of a tool that the key does not cover. */
  gboolean is_cached =
      build->cache_use != KILN_CACHE_BYPASSED && syntax == kiln_device_get_syntax (build->device);
  g_autoptr (KilnCacheKey) key = is_cached ? new_key (build) : NULL;
  g_autoptr (GVariant) request = g_variant_ref_sink (g_variant_new_uint32 (syntax));
  g_autoptr (GVariant) text = NULL;
  GVariant *value =
      is_cached ? kiln_cache_read (cache, key->name, KILN_ENTRY_ASSEMBLY, NULL) : NULL;

  if (value != NULL)
    return value;

  value = ask_about_program (build, KILN_MESSAGE_GET_ASSEMBLY, request, pool, cancellable, error);
  text = value != NULL ? g_variant_get_child_value (value, 1) : NULL;
  if (is_cached && text != NULL && g_variant_get_size (text) > 0)
    kiln_cache_write (cache, key->name, KILN_ENTRY_ASSEMBLY, value, NULL);
  return value;
}
