#include "config.h"

#include "engine/run/kiln-run-job.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/run/kiln-defaults.h"
#include "engine/run/kiln-run-judge.h"
#include "engine/run/kiln-run-launch.h"
#include "engine/run/kiln-run-notices.h"
#include "engine/run/kiln-run-private.h"
#include "engine/run/kiln-wire-plan.h"

GPtrArray *
kiln_run_job_fetch_signatures (const KilnRunTarget *target,
                               KilnPool *pool,
                               GCancellable *cancellable,
                               GError **error)
{
  g_auto (KilnRunProgram) program = { target, FALSE, cancellable };
  g_autoptr (GError) cause = NULL;
  const KilnDiagnostic *first;

  if (kiln_run_program_open (&program, pool, &cause))
    return g_ptr_array_copy (program.signatures, (GCopyFunc) (void *) kiln_signature_ref, NULL);

  if (cause != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }

  first = kiln_build_get_first_error (program.build);
  g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_KERNEL, _ ("The program does not build: %s"),
               first != NULL ? first->message : "");
  return NULL;
}

static KilnPlan *
make_plan (KilnRun *run, KilnRunProgram *program, const KilnSetup *setup, GError **error)
{
  KilnSignature *signature = kiln_signature_choose (program->signatures, setup->kernel, error);
  const KilnLimits limits = kiln_device_get_limits (run->device);
  KilnPlan *plan;

  if (signature == NULL)
    return NULL;

  run->signature = kiln_signature_ref (signature);
  plan = kiln_plan_new (setup, signature, program->target->options, &limits, error);
  if (plan == NULL)
    {
      run->setup = kiln_setup_complete (setup, signature, program->target->options);
      return NULL;
    }

  run->setup = kiln_setup_copy (plan->setup);
  run->n_dimensions = plan->n_dimensions;
  memcpy (run->global, plan->global, sizeof run->global);
  memcpy (run->local, plan->local, sizeof run->local);
  return plan;
}

void
kiln_run_job_run (KilnRun *run,
                  const KilnRunTarget *target,
                  const KilnSetup *setup,
                  KilnPool *pool,
                  KilnRunProgressFunc progress,
                  gpointer user_data,
                  GCancellable *cancellable)
{
  static const KilnRunStatus status_of_build[] = {
    [KILN_BUILD_FAILED] = KILN_RUN_NOT_BUILT,    [KILN_BUILD_CRASHED] = KILN_RUN_CRASHED,
    [KILN_BUILD_TIMEOUT] = KILN_RUN_TIMEOUT,     [KILN_BUILD_UNAVAILABLE] = KILN_RUN_UNAVAILABLE,
    [KILN_BUILD_CANCELLED] = KILN_RUN_CANCELLED,
  };
  g_auto (KilnRunProgram) program = { target, run->is_check, cancellable };
  g_autoptr (KilnPlan) plan = NULL;
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GVariant) repetition = NULL;
  g_autoptr (GError) error = NULL;
  gboolean is_built = kiln_run_program_open (&program, pool, &error);

  if (error == NULL)
    {
      run->build = kiln_build_ref (program.build);
      run->status = status_of_build[run->build->status];
    }
  if (is_built)
    plan = make_plan (run, &program, setup, &error);
  if (error != NULL)
    kiln_run_fail (run, error);
  if (plan == NULL)
    return;

  kiln_run_add_notices (run, &program);
  state = kiln_run_launch_first (&program, plan, run, progress, user_data);
  if (state == NULL)
    return;

  /* The kernel may have written beyond the margins as well. */
  if (!kiln_run_read_results (run, plan, state) ||
      ((repetition = kiln_run_launch_again (&program, plan, state, run)) != NULL &&
       !kiln_run_read_strays (run, plan, repetition)))
    kiln_worker_stop (program.worker);
  kiln_run_judge (run, plan);
}
