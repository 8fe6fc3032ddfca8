#include "config.h"

#include "engine/run/kiln-run-launch.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/run/kiln-arithmetic.h"
#include "core/run/kiln-findings.h"
#include "core/source/kiln-text.h"
#include "engine/processes/kiln-clock.h"
#include "engine/run/kiln-run-private.h"
#include "engine/run/kiln-wire-plan.h"
#include "protocol/kiln-launch-wire.h"

/* Unless the set-up says how often, a kernel is timed for about so many seconds. */
#define TIMING_BUDGET 0.25
#define MIN_TIMED_LAUNCHES 3
#define MAX_TIMED_LAUNCHES 10
#define TOO_SLOW_TO_REPEAT 2.0

/* Oclgrind tells nothing until a launch has ended, so each work-group prints KILN_WIRE_MARK. */
static const char marker[] =
    "if (!(get_local_id (0) | get_local_id (1) | get_local_id (2))) printf (\"\\036\");";

/* Returns FALSE only on an error: a kernel that cannot be marked runs without progress. */
static gboolean
load_program (KilnRunProgram *program, KilnScene *scene, GError **error)
{
  const KilnPlan *plan = scene->plan;
  g_autoptr (GError) cause = NULL;

  if (kiln_device_is_oclgrind (program->target->device) &&
      kiln_sizes_multiply (plan->global) > kiln_sizes_multiply (plan->local))
    scene->insertion = kiln_kernel_text_find_body (scene->cooked, plan->signature->name);

  if (scene->insertion.offset > 0)
    {
      GString *text = g_string_new_len (g_bytes_get_data (program->text, NULL),
                                        g_bytes_get_size (program->text));
      g_autoptr (GBytes) marked =
          g_string_free_to_bytes (g_string_insert (text, scene->insertion.offset, marker));

      if (kiln_run_program_load (program, marked, &cause))
        {
          scene->inserted_length = strlen (marker);
          return TRUE;
        }
    }

  if (cause == NULL && kiln_run_program_load (program, program->text, &cause))
    return TRUE;
  if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  else
    g_set_error_literal (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_REFUSED,
                         _ ("Building the program again failed."));
  return FALSE;
}

static char *
dup_text (GVariant *bytes)
{
  gsize size = g_variant_get_size (bytes);

  return size > 0 ? kiln_text_for_display (g_variant_get_data (bytes), size) : g_strdup ("");
}

static void
read_output (KilnRun *run, GVariant *state)
{
  g_autoptr (GVariant) output = g_variant_lookup_value (state, "output", G_VARIANT_TYPE_BYTESTRING);

  g_variant_lookup (state, "cut", "b", &run->output_was_cut);
  if (output == NULL)
    return;
  kiln_take_string (&run->output, dup_text (output));
}

static void
read_findings (KilnRun *run, GVariant *state, KilnScene scene)
{
  g_autoptr (GVariant) list = g_variant_lookup_value (state, "reports", G_VARIANT_TYPE ("a(tay)"));
  g_autoptr (GVariant) addresses =
      g_variant_lookup_value (state, "addresses", G_VARIANT_TYPE ("at"));
  g_autoptr (GPtrArray) reports =
      g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_oclgrind_report_free);

  for (gsize i = 0; list != NULL && i < g_variant_n_children (list); i++)
    {
      g_autoptr (GVariant) bytes = NULL;
      g_autofree char *text = NULL;
      KilnOclgrindReport *report;
      guint64 count;

      g_variant_get_child (list, i, "(t@ay)", &count, &bytes);
      text = dup_text (bytes);
      report = kiln_oclgrind_report_parse (text, count);
      if (report != NULL)
        g_ptr_array_add (reports, report);
    }
  if (reports->len == 0)
    return;

  if (addresses != NULL && g_variant_n_children (addresses) == scene.plan->signature->n_parameters)
    scene.addresses = g_variant_get_data (addresses);
  g_ptr_array_extend_and_steal (run->diagnostics, kiln_findings_explain (reports, &scene));
  run->status = KILN_RUN_FAULTY;
}

static gboolean
has_ended (GVariant *state)
{
  return g_variant_lookup (state, "time", "(tb)", NULL, NULL);
}

/* A worker that a kernel has damaged may say anything, and a missing result would pass as right. */
static gboolean
has_all_results (GVariant *state, const KilnPlan *plan)
{
  g_autoptr (GVariant) results =
      g_variant_lookup_value (state, "results", G_VARIANT_TYPE ("aa{sv}"));

  if (results == NULL || g_variant_n_children (results) != plan->signature->n_parameters)
    return FALSE;

  for (guint i = 0; i < plan->signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &plan->signature->parameters[i];
      g_autoptr (GVariant) result = g_variant_get_child_value (results, i);
      g_autoptr (GVariant) bytes =
          g_variant_lookup_value (result, "bytes", G_VARIANT_TYPE_BYTESTRING);
      gboolean is_output = kiln_parameter_is_memory (parameter) && !parameter->is_read_only;

      if ((bytes != NULL ? g_variant_get_size (bytes) : 0) !=
          (is_output ? plan->values[i].size : 0))
        return FALSE;
    }
  return TRUE;
}

/* This leaves the last state that the worker told in @state, even on an error. */
static gboolean
follow (KilnRunProgram *program,
        const KilnPlan *plan,
        GVariant **state,
        KilnRunProgressFunc progress,
        gpointer user_data,
        GError **error)
{
  double timeout = program->target->timeout;
  gint64 start = g_get_monotonic_time ();

  *state = kiln_worker_call (program->worker, KILN_MESSAGE_LAUNCH,
                             kiln_plan_to_wire (plan, program->target->device), timeout,
                             program->cancellable, error);
  while (*state != NULL && !has_ended (*state))
    {
      double n_groups = (double) kiln_sizes_multiply (plan->global) /
                        (double) MAX (kiln_sizes_multiply (plan->local), 1);
      guint64 n_started = 0;
      GVariant *next;

      if (g_variant_lookup (*state, "marks", "t", &n_started) && n_started > 0)
        progress (MIN ((double) (n_started - 1) / n_groups, 1), user_data);
      if (kiln_seconds_since (start) > timeout)
        {
          g_set_error_literal (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_TIMEOUT, "");
          return FALSE;
        }

      next = kiln_worker_call (program->worker, KILN_MESSAGE_AWAIT, NULL, timeout,
                               program->cancellable, error);
      if (next == NULL)
        return FALSE;
      g_variant_unref (*state);
      *state = next;
    }

  if (*state == NULL || has_all_results (*state, plan))
    return *state != NULL;
  g_set_error (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_CRASHED,
               _ ("The worker’s answer makes no sense. %s"), _ ("The message is malformed."));
  return FALSE;
}

/* These are the first and the last of the CL_INVALID_… errors that a set-up can cause. */
#define FIRST_INVALID (-30)
#define LAST_INVALID (-72)
#define IMAGE_FORMAT_NOT_SUPPORTED (-10)

/* PoCL has clang link each kernel at its first launch, and aborts if that fails. */
static gboolean
lacks_linker (const KilnRun *run)
{
  return strstr (run->output, "unable to execute command: Executable \"ld") != NULL;
}

/* If the driver would not start the launch, returns which of its reported limits that is beyond. */
static GError *
explain_refusal (KilnRunProgram *program, const KilnPlan *plan, const GError *error)
{
  const KilnLimits limits = kiln_device_get_limits (program->target->device);
  GError *cause = NULL;

  if (g_error_matches (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_REFUSED) &&
      strstr (error->message, "clEnqueueNDRangeKernel") != NULL)
    kiln_plan_check_group (plan, &limits, &cause);
  return cause;
}

/* Says in the user's terms what the worker's @error means for a launch. */
static void
fail (KilnRunProgram *program, const KilnPlan *plan, KilnRun *run, const GError *error)
{
  int refusal = kiln_worker_get_refusal (program->worker);
  g_autoptr (GError) explained = explain_refusal (program, plan, error);
  g_autoptr (GError) told = g_error_copy (explained != NULL ? explained : error);
  char *message = NULL;

  if (explained != NULL)
    /* Translators: a sentence on a limit, and one such as “clFinish failed with CL_INVALID_VALUE.”
     */
    message = g_strdup_printf (_ ("%s. %s"), explained->message, error->message);
  else if (g_error_matches (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_TIMEOUT))
    message = g_strdup_printf (
        kiln_device_is_oclgrind (run->device)
            ? _ ("The kernel timed out after %g s. Oclgrind is slow, so try a smaller launch; or "
                 "the kernel has an endless loop.")
            : _ ("The kernel timed out after %g s. Look for an endless loop, or raise the time "
                 "limit."),
        program->target->timeout);
  else if (g_error_matches (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_REFUSED) &&
           ((refusal <= FIRST_INVALID && refusal >= LAST_INVALID) ||
            refusal == IMAGE_FORMAT_NOT_SUPPORTED) &&
           strstr (error->message, "clFinish") == NULL)
    {
      *told = (GError){ KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP, told->message };
      message = g_strdup_printf (_ ("The driver does not take this launch. %s"), error->message);
    }
  else if (g_error_matches (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_CRASHED) &&
           lacks_linker (run))
    message = g_strdup (_ ("The driver needs a linker to run a kernel, and finds none. "
                           "Install one, such as the package “binutils”, on the PATH."));
  else if (error->domain == KILN_WORKER_ERROR && error->code != KILN_WORKER_ERROR_UNAVAILABLE)
    {
      told->code = KILN_WORKER_ERROR_CRASHED;
      /* Translators: a sentence such as “The driver crashed with SIGSEGV.” */
      message = g_strdup_printf (_ ("%s Most often the kernel has read or written far outside a "
                                    "buffer; a check shows where."),
                                 error->message);
    }

  if (message != NULL)
    kiln_take_string (&told->message, message);
  kiln_run_fail (run, told);

  /* A GPU's context is lost after a fault, and Oclgrind goes on between requests. Other drivers may
   * finish an outdated launch, and stay warm. */
  if (run->status != KILN_RUN_CANCELLED || kiln_device_is_oclgrind (run->device))
    kiln_worker_stop (program->worker);
}

GVariant *
kiln_run_launch_first (KilnRunProgram *program,
                       const KilnPlan *plan,
                       KilnRun *run,
                       KilnRunProgressFunc progress,
                       gpointer user_data)
{
  KilnScene scene = { program->target->cooked, plan };
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GError) error = NULL;

  if (!load_program (program, &scene, &error))
    {
      kiln_run_fail (run, error);
      return NULL;
    }

  follow (program, plan, &state, progress, user_data, &error);
  if (state != NULL)
    {
      read_output (run, state);
      read_findings (run, state, scene);
    }
  else
    {
      kiln_take_string (&run->output, kiln_worker_dup_output (program->worker));
      run->output_was_cut = strlen (run->output) >= KILN_WIRE_MAX_OUTPUT;
    }

  if (error == NULL)
    return g_steal_pointer (&state);
  fail (program, plan, run, error);
  return NULL;
}

static int
compare_seconds (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static KilnTiming
summarize (GVariant *times)
{
  KilnTiming timing = { g_variant_n_children (times) };
  g_autofree double *seconds = g_new (double, timing.n_launches);

  for (guint i = 0; i < timing.n_launches; i++)
    {
      guint64 nanoseconds;

      g_variant_get_child (times, i, "(tb)", &nanoseconds, &timing.by_clock);
      seconds[i] = (double) nanoseconds / 1e9;
    }

  qsort (seconds, timing.n_launches, sizeof *seconds, compare_seconds);
  timing.least = seconds[0];
  timing.most = seconds[timing.n_launches - 1];
  timing.median = (seconds[(timing.n_launches - 1) / 2] + seconds[timing.n_launches / 2]) / 2;
  return timing;
}

static guint
count_launches (const KilnPlan *plan, const KilnRun *run, double first)
{
  if (run->is_check || run->status == KILN_RUN_FAULTY)
    return 0;
  if (plan->setup->repeat > 0)
    return plan->setup->repeat;
  if (first > TOO_SLOW_TO_REPEAT ||
      (first > TIMING_BUDGET && kiln_device_is_oclgrind (run->device)))
    return 0;
  return (guint) CLAMP (TIMING_BUDGET / MAX (first, 1e-9), MIN_TIMED_LAUNCHES, MAX_TIMED_LAUNCHES);
}

GVariant *
kiln_run_launch_again (KilnRunProgram *program, const KilnPlan *plan, GVariant *first, KilnRun *run)
{
  g_autoptr (GVariant) times = NULL;
  g_autoptr (GError) error = NULL;
  guint64 nanoseconds = 0;
  gboolean by_clock = FALSE;
  double seconds;
  GVariant *repetition;
  guint count, most;

  g_variant_lookup (first, "time", "(tb)", &nanoseconds, &by_clock);
  seconds = (double) nanoseconds / 1e9;
  run->timing = (KilnTiming){ 1, seconds, seconds, seconds, TRUE, by_clock };

  count = count_launches (plan, run, seconds);
  most = count + KILN_WIRE_N_PATTERNS + KILN_WIRE_MAX_CONFIRMING_LAUNCHES +
         plan->signature->n_parameters;

  /* The launches that try other margins need time beyond the limit for those that are timed. */
  repetition = kiln_worker_call (program->worker, KILN_MESSAGE_REPEAT, g_variant_new_uint32 (count),
                                 program->target->timeout * MAX (count, 1) + 2 * most * seconds,
                                 program->cancellable, &error);
  if (repetition != NULL)
    times = g_variant_lookup_value (repetition, "times", G_VARIANT_TYPE ("a(tb)"));
  if (times != NULL && g_variant_n_children (times) > 0)
    run->timing = summarize (times);
  else if (repetition == NULL && run->status != KILN_RUN_FAULTY)
    fail (program, plan, run, error);
  return repetition;
}
