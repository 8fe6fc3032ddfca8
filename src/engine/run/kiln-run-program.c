#include "config.h"

#include "engine/run/kiln-run-program.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "core/run/kiln-source-macros.h"
#include "engine/build/kiln-build-private.h"
#include "engine/build/kiln-job.h"
#include "engine/processes/kiln-clock.h"
#include "engine/processes/kiln-kernel-listing.h"
#include "engine/processes/kiln-verdict.h"
#include "engine/run/kiln-signature-reader.h"

#define MEMORIES_KEY "kiln-run-programs"

/* A worker keeps so many programs from earlier runs, since a capture takes turns among many. */
#define MAX_KEPT_PROGRAMS 64

#define UNOPTIMIZED " -cl-opt-disable"

/* Without the optimizer, a function that is only "inline" has no body. */
#define NOTHING_INLINE " -Dinline= -D__inline= -D__inline__="

/* The compiler obeys this attribute even without the optimizer. */
#define FORCED_INLINE "always_inline"
#define NOTHING_FORCED " -Dalways_inline=noinline -D__always_inline__=noinline"

/* A Memory records what one of a worker's programs turned out to be, so that a change of inputs
 * needs no build. */
typedef struct
{
  GBytes *source;
  char *asked_options;
  char *entry;
  gint64 last_use;

  char *options;
  char *log;
  GVariant *kernels;
  GBytes *text;
  GPtrArray *signatures;
  KilnOptions *scope;
  GBytes *kept; /* The worker keeps this text for launches, unless it is NULL. */
} Memory;

static void
free_memory (gpointer data)
{
  Memory *memory = data;

  g_bytes_unref (memory->source);
  g_free (memory->asked_options);
  g_free (memory->entry);
  g_free (memory->options);
  g_free (memory->log);
  g_variant_unref (memory->kernels);
  g_bytes_unref (memory->text);
  g_ptr_array_unref (memory->signatures);
  kiln_options_free (memory->scope);
  g_clear_pointer (&memory->kept, g_bytes_unref);
  g_free (memory);
}

/* Returns the table from the numbers of the worker's programs to their Memories. */
static GHashTable *
get_memories (const KilnRunProgram *self)
{
  GObject *worker = G_OBJECT (self->session->worker);

  if (g_object_get_data (worker, MEMORIES_KEY) == NULL)
    g_object_set_data_full (worker, MEMORIES_KEY,
                            g_hash_table_new_full (NULL, NULL, NULL, free_memory),
                            (GDestroyNotify) g_hash_table_unref);
  return g_object_get_data (worker, MEMORIES_KEY);
}

static Memory *
get_memory (const KilnRunProgram *self)
{
  return g_hash_table_lookup (get_memories (self), GUINT_TO_POINTER (self->number));
}

static gboolean
is_taken (const KilnRunProgram *self, guint number)
{
  GPtrArray *programs = self->session->programs;

  for (guint i = 0; i < programs->len; i++)
    if (programs->pdata[i] != self && ((KilnRunProgram *) programs->pdata[i])->number == number)
      return TRUE;
  return FALSE;
}

/* The best place holds this very program. Then come one with the text before an edit, a free one,
 * and the one that has been idle for longest. */
static gint64
rate_place (const KilnRunProgram *self, const Memory *memory, const char *options)
{
  if (memory == NULL)
    return -1;
  if (!g_str_equal (memory->asked_options, options))
    return memory->last_use;
  if (g_bytes_equal (memory->source, kiln_cooked_get_text (self->cooked)))
    return -3;
  return g_strcmp0 (memory->entry, *kiln_cooked_get_paths (self->cooked)) == 0 ? -2
                                                                               : memory->last_use;
}

static void
choose_number (KilnRunProgram *self, const char *options)
{
  GHashTable *memories = get_memories (self);
  gint64 best = G_MAXINT64;

  for (guint number = 0; number < MAX (MAX_KEPT_PROGRAMS, self->session->programs->len); number++)
    {
      gint64 rating =
          rate_place (self, g_hash_table_lookup (memories, GUINT_TO_POINTER (number)), options);

      if (rating < best && !is_taken (self, number))
        {
          best = rating;
          self->number = number;
        }
    }
}

GVariant *
kiln_run_session_call (KilnRunSession *self,
                       KilnMessageKind kind,
                       GVariant *body,
                       double more_seconds,
                       GError **error)
{
  return kiln_worker_call (self->worker, kind, body, self->target->timeout + more_seconds,
                           self->cancellable, error);
}

gboolean
kiln_run_session_order (KilnRunSession *self, const KilnTaskOrder *order, GError **error)
{
  g_autoptr (GVariant) has_plugin = kiln_run_session_call (
      self, KILN_MESSAGE_ORDER,
      g_variant_new_fixed_array (G_VARIANT_TYPE_UINT64, order, sizeof *order / sizeof (guint64),
                                 sizeof (guint64)),
      0, error);

  if (has_plugin != NULL && !g_variant_get_boolean (has_plugin))
    g_set_error_literal (
        error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_UNAVAILABLE,
        _ ("Kiln was built without its plug-in for this Oclgrind, so it cannot "
           "record a kernel. Install the development files of Oclgrind and of its "
           "LLVM (liboclgrind-dev and llvm-14-dev on Debian 12), and build Kiln again."));
  return has_plugin != NULL && g_variant_get_boolean (has_plugin);
}

static GVariant *
call (KilnRunProgram *self, KilnMessageKind kind, GVariant *body, GError **error)
{
  return kiln_run_session_call (self->session, kind, body, 0, error);
}

static GVariant *
new_request (KilnRunProgram *self, GBytes *text)
{
  return kiln_build_request_new (self->session->target->device, text, self->build->options);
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
  Memory *memory = get_memory (self);
  g_autoptr (GVariant) request = NULL;
  g_autoptr (GVariant) done = NULL;

  /* The worker has no memory of the program if it was replaced while a later one was built. */
  if (memory != NULL && memory->kept != NULL && g_bytes_equal (memory->kept, text))
    return TRUE;
  if (memory != NULL)
    g_clear_pointer (&memory->kept, g_bytes_unref);

  request = new_request (self, text);
  if (!kiln_worker_holds_program (self->session->worker, request) &&
      !compile (self, text, NULL, error))
    return FALSE;

  done = call (self, KILN_MESSAGE_KEEP, g_variant_new_uint32 (self->number), error);
  if (done != NULL && memory != NULL)
    memory->kept = g_bytes_ref (text);
  return done != NULL;
}

static GVariant *
list_kernels_of (gpointer data, GBytes *text, GError **error)
{
  return compile (data, text, NULL, error) ? call (data, KILN_MESSAGE_LIST_KERNELS, NULL, error)
                                           : NULL;
}

static gboolean
probe_types (KilnRunProgram *self, GError **error)
{
  GBytes *text = kiln_signature_settle_types (self->signatures, self->cooked, self->options,
                                              list_kernels_of, self, error);

  if (text == NULL)
    return FALSE;
  g_bytes_unref (self->text);
  self->text = text;
  return TRUE;
}

static gboolean
has_untyped_parameter (const KilnSetup *setup, guint step, const KilnSignature *signature)
{
  g_autoptr (KilnSetup) launch = kiln_setup_dup_launch (setup, step, signature);

  if (launch->kernel != NULL && !g_str_equal (launch->kernel, signature->name))
    return FALSE;

  for (guint i = 0; i < signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &signature->parameters[i];
      const KilnBinding *binding = kiln_bindings_find (launch->arguments, parameter->name, i);

      if (parameter->is_raw && (binding == NULL || binding->type == NULL))
        return TRUE;
    }
  return FALSE;
}

/* Asking about types takes further builds. A sweep's workers serve a single set-up, so they can do
 * without those if it gives the types itself. */
static gboolean
needs_types (const KilnRunProgram *self)
{
  const KilnSetup *setup = self->session->setup;

  if (self->session->target->testbed == 0 || setup == NULL)
    return TRUE;

  for (guint i = 0; i < kiln_setup_count_steps (setup); i++)
    for (guint j = 0; j < self->signatures->len; j++)
      if (has_untyped_parameter (setup, i, self->signatures->pdata[j]))
        return TRUE;
  return FALSE;
}

static void
set_kernels (KilnRunProgram *self, GVariant *kernels)
{
  g_clear_pointer (&self->build->kernels, g_variant_unref);
  self->build->kernels = g_variant_ref (kernels);
}

static gboolean
build_afresh (KilnRunProgram *self, const char *options, GError **error)
{
  g_autoptr (GVariant) kernels = NULL;

  g_clear_pointer (&self->signatures, g_ptr_array_unref);
  kiln_take_string (&self->build->options, g_strdup (options));
  if (!compile (self, self->text, &self->build->log, error))
    return FALSE;

  kernels = kiln_worker_list_kernels (self->session->worker, self->session->target->timeout,
                                      self->session->cancellable, error);
  if (kernels == NULL)
    return FALSE;

  set_kernels (self, kernels);
  self->signatures = kiln_signature_read_list (kernels, self->cooked);
  return !needs_types (self) || probe_types (self, error);
}

static KilnRole
get_role (const KilnRunSession *self)
{
  if (self->target->trial_worker > 0)
    return KILN_ROLE_FIRST_TRIAL + self->target->trial_worker - 1;
  if (self->target->testbed > 0)
    return KILN_ROLE_FIRST_TESTBED + self->target->testbed - 1;
  if (self->target->trace != NULL)
    return KILN_ROLE_TRACE;
  return self->is_check ? KILN_ROLE_CHECK : KILN_ROLE_RUN;
}

static gboolean
get_worker (KilnRunSession *self, GError **error)
{
  g_autoptr (GVariant) watching = NULL;

  if (!kiln_device_can (self->target->device, KILN_CAN_RUN))
    {
      g_autofree char *reason = kiln_device_explain_no_runs (self->target->device);

      g_set_error_literal (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_UNAVAILABLE, reason);
      return FALSE;
    }

  if (self->lease == NULL)
    self->lease = kiln_pool_lease (self->pool, self->target->device, get_role (self),
                                   self->cancellable, error);
  if (self->lease == NULL)
    return FALSE;

  self->worker = kiln_lease_get_worker (self->lease, self->cancellable, error);
  if (self->worker != NULL && self->target->trace != NULL)
    return kiln_run_session_order (self, &(KilnTaskOrder){ 0 }, error);
  if (self->worker == NULL || !self->is_check)
    return self->worker != NULL;

  watching = kiln_run_session_call (self, KILN_MESSAGE_WATCH,
                                    g_variant_new_uint32 (self->target->rigour), 0, error);
  self->has_plugin = watching != NULL && g_variant_get_boolean (watching);
  return watching != NULL;
}

/* A check does without the optimizer, which merges barriers and drops accesses, and the bugs with
 * them, and a trace needs every variable. A run on Oclgrind does so if the optimizer has made a
 * call that Oclgrind lacks. */
static gboolean
build_to_launch (KilnRunProgram *self, const char *options, GError **error)
{
  static const char *const additions[] = { "", UNOPTIMIZED, UNOPTIMIZED NOTHING_INLINE };

  for (gsize i = self->session->is_check || self->session->target->trace != NULL;; i++)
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
      if (!get_worker (self->session, error))
        return FALSE;
    }
}

static gboolean
forces_inlining (const KilnRunProgram *self, const char *options)
{
  gsize size;
  const char *text = g_bytes_get_data (self->text, &size);

  return strstr (options, FORCED_INLINE) != NULL ||
         (size > 0 && g_strstr_len (text, (gssize) size, FORCED_INLINE) != NULL);
}

/* A trace needs each call to be a call. A source that has its own use for the attribute's name may
 * not build that way, and is then taken as it is. */
static gboolean
build_with_calls (KilnRunProgram *self, const char *options, GError **error)
{
  g_autofree char *unforced = g_strconcat (options, NOTHING_FORCED, NULL);
  GError *cause = NULL;

  if (self->session->target->trace != NULL && forces_inlining (self, options) &&
      build_to_launch (self, unforced, &cause))
    return TRUE;
  if (cause == NULL)
    return build_to_launch (self, options, error);

  g_propagate_error (error, cause);
  return FALSE;
}

static gboolean
build_or_recall (KilnRunProgram *self, const char *options, GError **error)
{
  Memory *memory = get_memory (self);
  GBytes *source = kiln_cooked_get_text (self->cooked);

  if (memory != NULL && g_str_equal (memory->asked_options, options) &&
      g_bytes_equal (memory->source, source))
    {
      memory->last_use = g_get_monotonic_time ();
      kiln_take_string (&self->build->options, g_strdup (memory->options));
      kiln_take_string (&self->build->log, g_strdup (memory->log));
      set_kernels (self, memory->kernels);
      g_bytes_unref (self->text);
      self->text = g_bytes_ref (memory->text);
      self->signatures = g_ptr_array_ref (memory->signatures);
      self->scope = kiln_options_copy (memory->scope);
      return TRUE;
    }

  if (!build_with_calls (self, options, error))
    return FALSE;

  self->scope = kiln_source_macros_dup_scope (self->options, self->cooked);
  memory = g_new (Memory, 1);
  *memory = (Memory){
    g_bytes_ref (source),
    g_strdup (options),
    g_strdup (*kiln_cooked_get_paths (self->cooked)),
    g_get_monotonic_time (),
    g_strdup (self->build->options),
    g_strdup (self->build->log),
    g_variant_ref (self->build->kernels),
    g_bytes_ref (self->text),
    g_ptr_array_ref (self->signatures),
    kiln_options_copy (self->scope),
  };
  g_hash_table_insert (get_memories (self), GUINT_TO_POINTER (self->number), memory);
  return TRUE;
}

/* Returns the option string, or NULL if no driver could be asked. */
static char *
spell_options (const KilnRunProgram *self)
{
  g_autofree char *own = kiln_options_spell (
      self->options, kiln_device_get_platform (self->session->target->device), NULL);

  if (own == NULL || !g_utf8_validate (own, -1, NULL) ||
      kiln_cooked_get_faults (self->cooked)->len > 0)
    return NULL;
  return g_strconcat (own, *own != '\0' ? " " : "", "-cl-kernel-arg-info", NULL);
}

static KilnBuild *
ask_for_verdict (KilnRunProgram *self)
{
  KilnBuild *build = kiln_build_new (self->cooked, self->session->target->device);

  build->flags = KILN_BUILD_FLAGS_NO_CACHE;
  build->timeout = self->session->target->timeout;
  kiln_job_build (build, self->options, self->session->pool, NULL, self->session->cancellable);
  return build;
}

static gboolean
may_be_a_verdict (const GError *error)
{
  return error == NULL || g_error_matches (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_CRASHED);
}

/* Either the source is at fault, or an earlier kernel has damaged the worker. */
static gboolean
get_second_opinion (KilnRunProgram *self, const char *options, GError **error)
{
  g_autoptr (KilnBuild) verdict = ask_for_verdict (self);
  g_autoptr (GError) cause = NULL;

  if (verdict->status != KILN_BUILD_OK)
    {
      kiln_build_unref (self->build);
      self->build = g_steal_pointer (&verdict);
      return FALSE;
    }

  kiln_worker_stop (self->session->worker);
  if (get_worker (self->session, &cause) && build_or_recall (self, options, &cause))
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

/* Returns FALSE without an error if the program does not build. */
static gboolean
open_program (KilnRunProgram *self, GError **error)
{
  const KilnRunTarget *target = self->session->target;
  g_autofree char *options = spell_options (self);
  g_autoptr (GError) cause = NULL;
  gint64 start = g_get_monotonic_time ();

  if (options == NULL)
    {
      self->build = ask_for_verdict (self);
      return FALSE;
    }
  if (self->session->worker == NULL && !get_worker (self->session, error))
    return FALSE;

  choose_number (self, options);
  self->build = kiln_build_new (self->cooked, target->device);
  self->build->timeout = target->timeout;
  self->text = g_bytes_ref (kiln_cooked_get_text (self->cooked));
  if (!build_or_recall (self, options, &cause))
    {
      if (!may_be_a_verdict (cause))
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return FALSE;
        }
      if (!get_second_opinion (self, options, error))
        return FALSE;
    }

  self->build->seconds = kiln_seconds_since (start);
  kiln_build_read_log (self->build);
  kiln_build_add_warnings (self->build);
  return TRUE;
}

static void
free_program (gpointer data)
{
  KilnRunProgram *program = data;

  g_clear_pointer (&program->build, kiln_build_unref);
  g_clear_pointer (&program->signatures, g_ptr_array_unref);
  g_clear_pointer (&program->scope, kiln_options_free);
  g_clear_pointer (&program->text, g_bytes_unref);
  g_free (program);
}

KilnRunProgram *
kiln_run_session_open (KilnRunSession *self,
                       KilnCooked *cooked,
                       const KilnOptions *options,
                       GError **error)
{
  g_autoptr (GError) cause = NULL;
  KilnRunProgram *program = NULL;

  if (self->programs == NULL)
    self->programs = g_ptr_array_new_with_free_func (free_program);
  for (guint i = 0; i < self->programs->len; i++)
    if ((program = self->programs->pdata[i])->cooked == cooked && program->options == options)
      return program;

  /* The worker holds only the last build, so the one before must be kept now or be built again. */
  if (program == NULL || kiln_run_program_load (program, program->text, &cause) || cause == NULL)
    {
      program = g_new (KilnRunProgram, 1);
      *program = (KilnRunProgram){ self, self->programs->len, cooked, options };
      g_ptr_array_add (self->programs, program);
      if (!open_program (program, &cause))
        g_clear_pointer (&program->signatures, g_ptr_array_unref);
    }

  if (cause == NULL)
    return program;
  g_propagate_error (error, g_steal_pointer (&cause));
  return NULL;
}

void
kiln_run_session_clear (KilnRunSession *self)
{
  g_clear_pointer (&self->lease, kiln_lease_return);
  g_clear_pointer (&self->programs, g_ptr_array_unref);
}
