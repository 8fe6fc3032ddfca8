#include "config.h"

#include "engine/run/kiln-run-program.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "core/run/kiln-type-probe.h"
#include "engine/build/kiln-build-private.h"
#include "engine/build/kiln-job.h"
#include "engine/processes/kiln-clock.h"
#include "engine/processes/kiln-kernel-listing.h"
#include "engine/processes/kiln-verdict.h"
#include "engine/run/kiln-signature-reader.h"

#define MEMORY_KEY "kiln-run-program"

#define UNOPTIMIZED " -cl-opt-disable"

/* Without the optimizer, a function that is only "inline" has no body. */
#define NOTHING_INLINE " -Dinline= -D__inline= -D__inline__="

/* A Memory records what a worker's last program turned out to be, so that a change of inputs needs
 * no build. */
typedef struct
{
  GBytes *source;
  char *asked_options;

  char *options;
  char *log;
  GBytes *text;
  GPtrArray *signatures;
} Memory;

static void
free_memory (gpointer data)
{
  Memory *memory = data;

  g_bytes_unref (memory->source);
  g_free (memory->asked_options);
  g_free (memory->options);
  g_free (memory->log);
  g_bytes_unref (memory->text);
  g_ptr_array_unref (memory->signatures);
  g_free (memory);
}

static GVariant *
call (KilnRunProgram *self, KilnMessageKind kind, GVariant *body, GError **error)
{
  return kiln_worker_call (self->worker, kind, body, self->target->timeout, self->cancellable,
                           error);
}

static GVariant *
new_request (KilnRunProgram *self, GBytes *text)
{
  return kiln_build_request_new (self->target->device, text, self->build->options);
}

/* @log may be NULL. */
static gboolean
compile (KilnRunProgram *self, GBytes *text, char **log, GError **error)
{
  g_autoptr (GVariant) request = new_request (self, text);
  g_autoptr (GVariant) verdict = call (self, KILN_MESSAGE_BUILD, request, error);

  if (verdict == NULL)
    return FALSE;

  if (log != NULL)
    kiln_take_string (log, kiln_verdict_dup_log (verdict));
  return kiln_verdict_get_code (verdict) == 0;
}

gboolean
kiln_run_program_load (KilnRunProgram *self, GBytes *text, GError **error)
{
  g_autoptr (GVariant) request = new_request (self, text);

  return kiln_worker_holds_program (self->worker, request) || compile (self, text, NULL, error);
}

/* If the probes do not build, the types stay raw. */
static gboolean
probe_types (KilnRunProgram *self, GError **error)
{
  g_autoptr (GPtrArray) types = kiln_type_probe_list_types (self->signatures);
  g_autoptr (GVariant) kernels = NULL;
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) text = NULL;

  if (types->len == 0)
    return TRUE;

  text = kiln_type_probe_append (self->text, types);
  if (compile (self, text, NULL, &cause) &&
      (kernels = call (self, KILN_MESSAGE_LIST_KERNELS, NULL, &cause)) != NULL)
    {
      kiln_signature_read_probes (self->signatures, types, kernels);
      g_bytes_unref (self->text);
      self->text = g_steal_pointer (&text);
    }

  if (cause == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

static gboolean
build_afresh (KilnRunProgram *self, const char *options, GError **error)
{
  g_autoptr (GVariant) kernels = NULL;

  g_clear_pointer (&self->signatures, g_ptr_array_unref);
  kiln_take_string (&self->build->options, g_strdup (options));
  if (!compile (self, self->text, &self->build->log, error))
    return FALSE;

  kernels =
      kiln_worker_list_kernels (self->worker, self->target->timeout, self->cancellable, error);
  if (kernels == NULL)
    return FALSE;

  self->signatures = kiln_signature_read_list (kernels, self->target->cooked);
  return probe_types (self, error);
}

static gboolean
get_worker (KilnRunProgram *self, GError **error)
{
  g_autoptr (GVariant) watching = NULL;

  self->worker = kiln_lease_get_worker (self->lease, self->cancellable, error);
  if (self->worker == NULL || !self->is_check)
    return self->worker != NULL;

  watching = call (self, KILN_MESSAGE_WATCH, NULL, error);
  self->finds_unwritten = watching != NULL && g_variant_get_boolean (watching);
  return watching != NULL;
}

/* A check does without the optimizer, which merges barriers and drops accesses, and the bugs with
 * them. A run on Oclgrind does so if the optimizer has made a call that Oclgrind lacks. */
static gboolean
build_to_launch (KilnRunProgram *self, const char *options, GError **error)
{
  static const char *const additions[] = { "", UNOPTIMIZED, UNOPTIMIZED NOTHING_INLINE };

  for (gsize i = self->is_check ? 1 : 0;; i++)
    {
      g_autofree char *all = g_strconcat (options, additions[i], NULL);
      g_autoptr (GError) cause = NULL;

      if (build_afresh (self, all, &cause))
        return TRUE;
      if (cause == NULL)
        return FALSE;
      if (cause->domain != KILN_LISTING_ERROR || i + 1 == G_N_ELEMENTS (additions))
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return FALSE;
        }
      if (!get_worker (self, error))
        return FALSE;
    }
}

static gboolean
build_or_recall (KilnRunProgram *self, const char *options, GError **error)
{
  Memory *memory = g_object_get_data (G_OBJECT (self->worker), MEMORY_KEY);
  GBytes *source = kiln_cooked_get_text (self->target->cooked);

  if (memory != NULL && g_str_equal (memory->asked_options, options) &&
      g_bytes_equal (memory->source, source))
    {
      kiln_take_string (&self->build->options, g_strdup (memory->options));
      kiln_take_string (&self->build->log, g_strdup (memory->log));
      g_bytes_unref (self->text);
      self->text = g_bytes_ref (memory->text);
      self->signatures = g_ptr_array_ref (memory->signatures);
      return TRUE;
    }

  if (!build_to_launch (self, options, error))
    return FALSE;

  memory = g_new (Memory, 1);
  *memory = (Memory){
    g_bytes_ref (source),        g_strdup (options),       g_strdup (self->build->options),
    g_strdup (self->build->log), g_bytes_ref (self->text), g_ptr_array_ref (self->signatures)
  };
  g_object_set_data_full (G_OBJECT (self->worker), MEMORY_KEY, memory, free_memory);
  return TRUE;
}

/* Returns the option string, or NULL if no driver could be asked. */
static char *
spell_options (const KilnRunTarget *target)
{
  g_autofree char *own =
      kiln_options_spell (target->options, kiln_device_get_platform (target->device), NULL);

  if (own == NULL || !g_utf8_validate (own, -1, NULL) ||
      kiln_cooked_get_faults (target->cooked)->len > 0)
    return NULL;
  return g_strconcat (own, *own != '\0' ? " " : "", "-cl-kernel-arg-info", NULL);
}

static KilnBuild *
ask_for_verdict (KilnRunProgram *self, KilnPool *pool)
{
  KilnBuild *build = kiln_build_new (self->target->cooked, self->target->device);

  build->flags = KILN_BUILD_FLAGS_NO_CACHE;
  build->timeout = self->target->timeout;
  kiln_job_build (build, self->target->options, pool, NULL, self->cancellable);
  return build;
}

static gboolean
may_be_a_verdict (const GError *error)
{
  return error == NULL || g_error_matches (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_CRASHED);
}

/* Either the source is at fault, or an earlier kernel has damaged the worker. */
static gboolean
get_second_opinion (KilnRunProgram *self, KilnPool *pool, const char *options, GError **error)
{
  g_autoptr (KilnBuild) verdict = ask_for_verdict (self, pool);
  g_autoptr (GError) cause = NULL;

  if (verdict->status != KILN_BUILD_OK)
    {
      kiln_build_unref (self->build);
      self->build = g_steal_pointer (&verdict);
      return FALSE;
    }

  kiln_worker_stop (self->worker);
  if (get_worker (self, &cause) && build_or_recall (self, options, &cause))
    return TRUE;

  /* NVIDIA fails on a kernel without parameters if it is asked to describe them. The kernel's text
   * can describe them instead. */
  if (cause == NULL && build_or_recall (self, verdict->options, &cause))
    return TRUE;

  if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  else
    g_set_error (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_REFUSED,
                 _ ("The program builds, but not with the options that a run needs: %s"), options);
  return FALSE;
}

gboolean
kiln_run_program_open (KilnRunProgram *self, KilnPool *pool, GError **error)
{
  const KilnRunTarget *target = self->target;
  g_autofree char *options = spell_options (target);
  g_autoptr (GError) cause = NULL;
  gint64 start = g_get_monotonic_time ();

  if (options == NULL)
    {
      self->build = ask_for_verdict (self, pool);
      return FALSE;
    }

  self->lease =
      kiln_pool_lease (pool, target->device, self->is_check ? KILN_ROLE_CHECK : KILN_ROLE_RUN,
                       self->cancellable, error);
  if (self->lease == NULL || !get_worker (self, error))
    return FALSE;

  self->build = kiln_build_new (target->cooked, target->device);
  self->build->timeout = target->timeout;
  self->text = g_bytes_ref (kiln_cooked_get_text (target->cooked));
  if (!build_or_recall (self, options, &cause))
    {
      if (!may_be_a_verdict (cause))
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return FALSE;
        }
      if (!get_second_opinion (self, pool, options, error))
        return FALSE;
    }

  self->build->seconds = kiln_seconds_since (start);
  kiln_build_read_log (self->build);
  return TRUE;
}

void
kiln_run_program_clear (KilnRunProgram *self)
{
  g_clear_pointer (&self->lease, kiln_lease_return);
  g_clear_pointer (&self->build, kiln_build_unref);
  g_clear_pointer (&self->signatures, g_ptr_array_unref);
  g_clear_pointer (&self->text, g_bytes_unref);
}
