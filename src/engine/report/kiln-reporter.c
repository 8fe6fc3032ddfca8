/* A report is made in steps. Each build that saw private files is repeated without them, and the
 * kernels of each good build are created. A thread then chooses the subject and redacts it. The
 * changed text is built and its kernels are created, and a thread makes the files. */

#include "config.h"

#include "engine/report/kiln-reporter.h"

#include <glib/gi18n.h>

#include "core/cook/kiln-dump.h"
#include "core/kiln-error.h"
#include "core/kiln-memory.h"
#include "engine/devices/kiln-device-private.h"
#include "engine/report/kiln-report-environment.h"
#include "engine/report/kiln-report-private.h"

typedef struct
{
  KilnEvidence evidence;
  KilnOptions *options;
  gboolean allow_private;
  KilnDevice *device;
  GStrv environment;
  guint n_screened;
  guint n_examined;
  gboolean changed;
} Reporter;

static void
reporter_free (gpointer data)
{
  Reporter *self = data;
  KilnEvidence *evidence = &self->evidence;

  g_clear_pointer (&evidence->redactor, kiln_redactor_free);
  g_clear_object (&evidence->source);
  kiln_options_free (evidence->options);
  g_free (evidence->sent_options);
  g_strfreev (evidence->environment);
  g_clear_object (&evidence->cooked);
  g_ptr_array_unref (evidence->testimonies);
  g_clear_pointer (&evidence->retry, kiln_testimony_free);

  kiln_options_free (self->options);
  g_clear_object (&self->device);
  g_strfreev (self->environment);
  g_free (self);
}

static KilnTestimony *
get_testimony (Reporter *self, guint index)
{
  return self->evidence.testimonies->pdata[index];
}

static void
note_kernels (KilnTestimony *testimony, GObject *engine, GAsyncResult *result)
{
  GPtrArray *kernels =
      kiln_engine_fetch_kernels_finish (KILN_ENGINE (engine), result, &testimony->kernel_error);

  g_clear_pointer (&kernels, g_ptr_array_unref);
}

/* Making the files */

static void
compose_in_thread (GTask *task, gpointer engine, gpointer data, GCancellable *cancellable)
{
  KilnEvidence *evidence = &((Reporter *) data)->evidence;

  if (evidence->retry != NULL)
    kiln_testimony_redact (evidence->retry, evidence->redactor, evidence->source);
  g_task_return_pointer (task, kiln_report_new (evidence), (GDestroyNotify) kiln_report_free);
}

/* Building the changed text */

static void
on_retry_kernels (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Reporter *self = g_task_get_task_data (task);

  note_kernels (self->evidence.retry, engine, result);
  g_task_run_in_thread (task, compose_in_thread);
}

static void
on_retry_built (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (KilnBuild) build = kiln_engine_build_finish (KILN_ENGINE (engine), result);
  Reporter *self = g_task_get_task_data (task);

  self->evidence.retry = kiln_testimony_new (build);
  if (build->status == KILN_BUILD_OK)
    kiln_engine_fetch_kernels_async (KILN_ENGINE (engine), build, g_task_get_cancellable (task),
                                     on_retry_kernels, g_object_ref (task));
  else
    g_task_run_in_thread (task, compose_in_thread);
}

static void
on_redacted (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Reporter *self = g_task_get_task_data (task);
  const KilnBuild *build = get_testimony (self, 0)->build;
  GError *error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    g_task_return_error (task, error);
  else if (self->changed)
    kiln_engine_build_async (KILN_ENGINE (engine), build->device, self->evidence.source,
                             self->evidence.options, KILN_BUILD_FLAGS_NO_CACHE, build->timeout,
                             g_task_get_cancellable (task), on_retry_built, g_object_ref (task));
  else
    g_task_run_in_thread (task, compose_in_thread);
}

/* Redacting */

static void
move_subject_to_front (Reporter *self)
{
  GPtrArray *testimonies = self->evidence.testimonies;
  guint best = 0;

  for (guint i = 1; i < testimonies->len; i++)
    if (self->device != NULL ? get_testimony (self, i)->build->device == self->device
                             : kiln_testimony_get_rank (get_testimony (self, i)) >
                                   kiln_testimony_get_rank (get_testimony (self, best)))
      best = i;
  g_ptr_array_insert (testimonies, 0, g_ptr_array_steal_index (testimonies, best));
}

static gboolean
check_reached_driver (const KilnTestimony *subject, GError **error)
{
  gboolean unavailable = kiln_testimony_get_rank (subject) == 0;
  g_autofree char *cause = kiln_testimony_dup_cause (subject);

  if (!unavailable && kiln_cooked_get_faults (subject->build->cooked)->len == 0)
    return TRUE;

  g_set_error (error, KILN_ERROR, unavailable ? KILN_ERROR_NO_DEVICE : KILN_ERROR_PROJECT,
               _ ("No driver has seen the program, so there is nothing to report. %s"),
               cause != NULL ? cause : "");
  return FALSE;
}

static GStrv
redact_environment (Reporter *self, KilnDevice *device)
{
  GStrv selected = kiln_report_environment_select ((const char *const *) self->environment,
                                                   kiln_device_get_platform (device));

  for (char **assignment = selected; *assignment != NULL; assignment++)
    kiln_take_string (assignment, kiln_redact (self->evidence.redactor, *assignment));
  return selected;
}

static gboolean
redact (Reporter *self, GError **error)
{
  KilnEvidence *evidence = &self->evidence;
  g_autoptr (KilnBuild) build = kiln_build_ref (get_testimony (self, 0)->build);
  GBytes *text = kiln_cooked_get_text (build->cooked);
  g_autoptr (GBytes) redacted = NULL;

  evidence->redactor = kiln_redactor_new (g_get_home_dir ());
  for (guint i = 0; i < evidence->testimonies->len; i++)
    kiln_redactor_add_device (evidence->redactor, get_testimony (self, i)->build->device);
  evidence->options = kiln_redact_options (evidence->redactor, self->options);
  evidence->sent_options =
      kiln_options_spell (evidence->options, kiln_device_get_platform (build->device), error);
  if (evidence->sent_options == NULL)
    return FALSE;

  redacted = kiln_redact_bytes (evidence->redactor, text);
  evidence->source = kiln_dump_read (redacted, KILN_REPORT_SOURCE);
  if (kiln_device_get_host (build->device) == NULL)
    evidence->environment = redact_environment (self, build->device);
  evidence->cooked = g_object_ref (build->cooked);
  for (guint i = 0; i < evidence->testimonies->len; i++)
    kiln_testimony_redact (get_testimony (self, i), evidence->redactor, evidence->source);

  self->changed = !g_bytes_equal (text, kiln_cooked_get_text (evidence->source)) ||
                  !g_str_equal (build->options, evidence->sent_options);
  return TRUE;
}

static void
redact_in_thread (GTask *step, gpointer engine, gpointer self, GCancellable *cancellable)
{
  GError *error = NULL;

  move_subject_to_front (self);
  if (check_reached_driver (get_testimony (self, 0), &error) && redact (self, &error))
    g_task_return_boolean (step, TRUE);
  else
    g_task_return_error (step, error);
}

/* Creating the kernels, at which some drivers crash */

static void examine_next (GTask *task);

static void
on_kernels (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Reporter *self = g_task_get_task_data (task);

  note_kernels (get_testimony (self, self->n_examined - 1), engine, result);
  if (!g_task_return_error_if_cancelled (task))
    examine_next (task);
}

static void
examine_next (GTask *task)
{
  Reporter *self = g_task_get_task_data (task);
  KilnEngine *engine = g_task_get_source_object (task);
  g_autoptr (GTask) step = NULL;

  while (self->n_examined < self->evidence.testimonies->len)
    {
      KilnBuild *build = get_testimony (self, self->n_examined++)->build;

      if (build->status == KILN_BUILD_OK)
        {
          kiln_engine_fetch_kernels_async (engine, build, g_task_get_cancellable (task), on_kernels,
                                           g_object_ref (task));
          return;
        }
    }

  step = g_task_new (engine, g_task_get_cancellable (task), on_redacted, g_object_ref (task));
  g_task_set_task_data (step, self, NULL);
  g_task_run_in_thread (step, redact_in_thread);
}

/* Leaving out private files */

static void screen_next (GTask *task);

static void
on_rebuilt (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Reporter *self = g_task_get_task_data (task);
  KilnTestimony *testimony = get_testimony (self, self->n_screened - 1);

  kiln_build_unref (testimony->build);
  testimony->build = kiln_engine_build_finish (KILN_ENGINE (engine), result);
  if (!g_task_return_error_if_cancelled (task))
    screen_next (task);
}

static void
screen_next (GTask *task)
{
  Reporter *self = g_task_get_task_data (task);

  while (!self->allow_private && self->n_screened < self->evidence.testimonies->len)
    {
      const KilnBuild *build = get_testimony (self, self->n_screened++)->build;
      KilnCooked *shareable = kiln_cooked_get_shareable (build->cooked);

      if (shareable != build->cooked && build->status != KILN_BUILD_UNAVAILABLE)
        {
          kiln_engine_build_async (g_task_get_source_object (task), build->device, shareable,
                                   self->options, KILN_BUILD_FLAGS_NO_CACHE, build->timeout,
                                   g_task_get_cancellable (task), on_rebuilt, g_object_ref (task));
          return;
        }
    }
  examine_next (task);
}

void
kiln_report_prepare_async (KilnEngine *engine,
                           GPtrArray *builds,
                           const KilnOptions *options,
                           gboolean allow_private,
                           KilnDevice *device,
                           GCancellable *cancellable,
                           GAsyncReadyCallback callback,
                           gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  Reporter *self;

  g_return_if_fail (KILN_IS_ENGINE (engine));
  g_return_if_fail (builds != NULL && builds->len > 0);

  self = g_new0 (Reporter, 1);
  self->options = kiln_options_copy (options);
  self->allow_private = allow_private;
  self->device = device != NULL ? g_object_ref (device) : NULL;
  self->environment = g_get_environ ();
  self->evidence.testimonies =
      g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_testimony_free);
  for (guint i = 0; i < builds->len; i++)
    g_ptr_array_add (self->evidence.testimonies, kiln_testimony_new (builds->pdata[i]));

  task = g_task_new (engine, cancellable, callback, user_data);
  g_task_set_source_tag (task, kiln_report_prepare_async);
  g_task_set_task_data (task, self, reporter_free);
  screen_next (task);
}

KilnReport *
kiln_report_prepare_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
