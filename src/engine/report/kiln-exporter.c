#include "config.h"

#include "engine/report/kiln-exporter-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-error.h"
#include "core/kiln-memory.h"
#include "core/project/kiln-capture-keys.h"
#include "core/source/kiln-citation.h"
#include "engine/kiln-engine-private.h"
#include "engine/processes/kiln-task.h"
#include "engine/run/kiln-performance.h"
#include "engine/run/kiln-run-private.h"

static char *
dup_obstacle (const KilnRun *run)
{
  const KilnDiagnostic *first = run->build != NULL ? kiln_build_get_first_error (run->build) : NULL;
  g_autofree char *place = NULL;

  if (run->diagnostics->len > 0 || first == NULL)
    return g_strdup (run->diagnostics->len > 0
                         ? ((KilnDiagnostic *) run->diagnostics->pdata[0])->message
                         : kiln_run_status_describe (run->status));

  place = kiln_diagnostic_cite (first);
  return g_strdup_printf (_ ("The program does not build: %s"), place);
}

gboolean
kiln_export_refuse (const KilnRun *run, GError **error)
{
  g_autofree char *message = dup_obstacle (run);

  if (run->status == KILN_RUN_NOT_BUILT || run->status == KILN_RUN_REFUSED)
    g_set_error_literal (
        error, KILN_RUN_ERROR,
        run->status == KILN_RUN_REFUSED ? KILN_RUN_ERROR_SETUP : KILN_RUN_ERROR_KERNEL, message);
  else
    g_set_error_literal (error, KILN_ERROR, KILN_ERROR_NO_DEVICE, message);
  return FALSE;
}

static void
clear_source (gpointer source)
{
  g_free (((KilnHostSource *) source)->options);
}

static gboolean
add_source (KilnExport *self, KilnCooked *cooked, const KilnOptions *options, GError **error)
{
  g_autofree char *stem = g_path_get_basename (kiln_cooked_get_paths (cooked)[0]);
  gboolean is_reference = self->sources->len == self->run->sources->len;
  KilnHostSource source = {
    .options = kiln_options_spell (options, kiln_device_get_platform (self->device), error),
  };

  if (source.options == NULL)
    return FALSE;

  stem[strcspn (stem, ".")] = '\0';
  source.file = kiln_bundle_add (self->bundle, stem, ".cl",
                                 is_reference ? _ ("The reference, whose results are expected")
                                              : _ ("The source, with its headers"),
                                 g_bytes_ref (kiln_cooked_get_text (cooked)))
                    ->name;
  g_array_append_val (self->sources, source);
  return TRUE;
}

static gboolean
add_sources (KilnExport *self, GError **error)
{
  const KilnSharedRun *run = self->redacted;

  for (guint i = 0; i < run->sources->len; i++)
    if (!add_source (self, kiln_shared_run_get_source (run, i)->cooked,
                     kiln_shared_run_get_source (run, i)->options, error))
      return FALSE;
  return run->reference == NULL ||
         add_source (self, run->reference, kiln_shared_run_get_source (run, 0)->options, error);
}

static void
borrow_expectations (KilnExport *self, KilnOutputs *outputs)
{
  for (guint i = 0; i < self->opponent->buffers->len; i++)
    {
      KilnRunBuffer *buffer = self->opponent->buffers->pdata[i];
      KilnOutput *output = g_hash_table_lookup (outputs->by_name, buffer->name);

      if (output == NULL || !buffer->is_output || buffer->expected != NULL || buffer->is_partial)
        continue;
      output->expected = (KilnValue){ kiln_array_ref (buffer->array),
                                      .size = g_bytes_get_size (buffer->array->bytes) };
      g_ptr_array_add (self->borrowed, buffer);
    }
}

static gboolean
add_program (KilnExport *self,
             const KilnPerformance *own,
             const KilnPlan *reference,
             GError **error)
{
  const KilnHostSource *sources = &g_array_index (self->sources, KilnHostSource, 0);
  g_autofree const KilnHostSource **of_steps =
      g_new (const KilnHostSource *, own->plan->schedule.n_steps);
  const KilnHostProgram program = {
    own->plan,
    own->outputs,
    of_steps,
    reference,
    reference != NULL ? &sources[self->sources->len - 1] : NULL,
    kiln_device_get_platform (self->device),
    kiln_device_is_oclgrind (self->device),
    self->environment,
    self->library,
  };

  for (guint i = 0; i < own->plan->schedule.n_steps; i++)
    of_steps[i] = &sources[kiln_shared_run_find_source (self->run, i)];
  if (self->opponent != NULL)
    borrow_expectations (self, own->outputs);
  return kiln_host_program_write (&program, self->language, self->bundle, error);
}

static char *
dup_headline (const KilnExport *self, const KilnPerformance *own)
{
  gboolean expects = own->plan->setup->expectations->len > 0 || self->run->reference != NULL;
  g_autofree char *headline = g_strdup_printf (
      /* Translators: %s is a device */
      expects
          ? _ ("The program repeats the run for %s, and exits with 1 if a result is not as expected.")
          : _ ("The program repeats the run for %s. Nothing is expected of that run, so it checks nothing."),
      kiln_device_get_label (self->device));

  return g_utf8_make_valid (headline, -1);
}

gboolean
kiln_export_make (KilnExport *self, GCancellable *cancellable, GError **error)
{
  const KilnRunTarget target = kiln_shared_run_get_target (self->run, self->device);
  g_autoptr (KilnRun) run = kiln_run_new (self->device);
  g_autoptr (KilnRun) reference_run = kiln_run_new (self->device);
  g_auto (KilnRunSession) session = { &target, kiln_engine_get_pool (self->engine), FALSE,
                                      cancellable };
  g_auto (KilnPerformance) own = { &session, run };
  g_auto (KilnPerformance) reference = { &session, reference_run };
  g_autoptr (GError) cause = NULL;
  gboolean is_planned = kiln_performance_plan (&own, self->run->setup, &cause);

  if (!is_planned ||
      (target.reference != NULL && !kiln_performance_plan_reference (&reference, &own, &cause)))
    {
      if (cause != NULL)
        kiln_run_fail (is_planned ? reference_run : run, cause);
      return kiln_export_refuse (is_planned ? reference_run : run, error);
    }

  self->bundle = kiln_bundle_new ();
  self->bundle->headline = dup_headline (self, &own);
  kiln_bundle_list_paths (self->bundle->outside, (const char *const *) self->run->outside->pdata);
  kiln_bundle_list_paths (self->bundle->withheld, (const char *const *) self->run->withheld->pdata);
  self->sources = g_array_new (FALSE, FALSE, sizeof (KilnHostSource));
  g_array_set_clear_func (self->sources, clear_source);
  self->borrowed = g_ptr_array_new ();
  return add_sources (self, error) && add_program (self, &own, reference.plan, error);
}

void
kiln_export_clear (KilnExport *self)
{
  g_clear_pointer (&self->bundle, kiln_bundle_unref);
  g_clear_pointer (&self->sources, g_array_unref);
  g_clear_pointer (&self->borrowed, g_ptr_array_unref);
}

/* An export by itself */

static void
free_request (gpointer data)
{
  KilnExport *request = data;

  kiln_shared_run_unref (request->run);
  g_object_unref (request->device);
  g_free (request);
}

static void
add_note (KilnBundle *bundle, const KilnSetup *setup, gboolean is_redacted)
{
  const KilnRecordedLaunch recording = kiln_setup_get_recording (setup);
  g_autofree char *gap =
      kiln_setup_is_recorded (setup) ? kiln_recorded_launch_describe_gap (&recording) : NULL;
  g_autofree char *redaction =
      is_redacted ? kiln_redaction_dup_note (_ ("The changed text was not built.")) : NULL;

  bundle->note = g_strdup (gap != NULL ? gap : redaction);
  if (gap != NULL && redaction != NULL)
    kiln_take_string (&bundle->note, g_strjoin ("\n", gap, redaction, NULL));
  bundle->note_is_warning = gap != NULL;
}

static void
prepare_in_thread (GTask *task, gpointer engine, gpointer request, GCancellable *cancellable)
{
  g_auto (KilnExport) self = *(KilnExport *) request;
  g_autoptr (KilnRedactor) redactor = kiln_redactor_new (g_get_home_dir ());
  g_autoptr (KilnSharedRun) redacted = NULL;
  GError *error = NULL;
  gboolean has_changed;

  kiln_redactor_add_device (redactor, self.device);
  self.redacted = redacted = kiln_shared_run_dup_redacted (self.run, redactor, &has_changed);
  if (!kiln_shared_run_screen_data (self.run, &error) ||
      !kiln_export_make (&self, cancellable, &error))
    {
      g_task_return_error (task, error);
      return;
    }

  add_note (self.bundle, self.run->setup, has_changed);
  g_task_return_pointer (task, kiln_bundle_ref (self.bundle), (GDestroyNotify) kiln_bundle_unref);
}

void
kiln_export_prepare_async (KilnEngine *engine,
                           KilnSharedRun *run,
                           KilnDevice *device,
                           const KilnScriptLanguage *language,
                           GCancellable *cancellable,
                           GAsyncReadyCallback callback,
                           gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  KilnExport *request;

  g_return_if_fail (KILN_IS_ENGINE (engine) && KILN_IS_DEVICE (device));

  request = g_new (KilnExport, 1);
  *request =
      (KilnExport){ engine, kiln_shared_run_ref (run), .device = g_object_ref (device), language };
  task = g_task_new (engine, cancellable, callback, user_data);
  g_task_set_source_tag (task, kiln_export_prepare_async);
  g_task_set_task_data (task, request, free_request);
  kiln_task_run_at_full_priority (task, prepare_in_thread);
}

KilnBundle *
kiln_export_prepare_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
