/* This file words what goes wrong while kernels run. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "engine/run/kiln-performance.h"
#include "engine/run/kiln-run-private.h"
#include "engine/run/kiln-wire-plan.h"

/* These are the first and the last of the CL_INVALID_… errors that a set-up can cause. */
#define FIRST_INVALID (-30)
#define LAST_INVALID (-72)

#define ALLOCATION_FAILURE (-4)
#define IMAGE_FORMAT_NOT_SUPPORTED (-10)

/* PoCL has clang link each kernel at its first launch, and aborts if that fails. */
static gboolean
lacks_linker (const KilnRun *run)
{
  return strstr (run->output, "unable to execute command: Executable \"ld") != NULL;
}

gboolean
kiln_refuse_answer (GError **error)
{
  g_set_error (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_CRASHED,
               _ ("The worker’s answer makes no sense. %s"), _ ("The message is malformed."));
  return FALSE;
}

/* Adds an error about the beats from @first to @last, at their kernel if they have only one. */
static void
add_error (KilnPerformance *self, KilnBeat first, KilnBeat last, const char *message)
{
  g_autofree char *where = kiln_plan_describe_beats (self->plan, first, last);
  g_autofree char *whole = where != NULL ? g_strconcat (where, ": ", message, NULL) : NULL;
  gboolean is_one_step = self->plan->schedule.n_looped == 1 ||
                         (first.rounds == last.rounds && first.step == last.step);

  kiln_run_add_error_at (self->run, self->programs[first.step]->cooked,
                         is_one_step ? self->plan->steps[first.step].kernel.signature : NULL,
                         whole != NULL ? whole : message);
}

/* If the driver would not start a launch, returns which of its reported limits that is beyond. */
static GError *
explain_refusal (const KilnPerformance *self, KilnBeat beat, const GError *error)
{
  const KilnLimits limits = kiln_device_get_limits (self->run->device);
  GError *cause = NULL;

  if (g_error_matches (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_REFUSED) &&
      strstr (error->message, "clEnqueueNDRangeKernel") != NULL)
    kiln_planned_launch_check_group (kiln_plan_get_launch (self->plan, beat), &limits, &cause);
  return cause;
}

static gboolean
is_fault_of_setup (const KilnPerformance *self, const GError *error)
{
  int refusal = kiln_worker_get_refusal (self->session->worker);

  return g_error_matches (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_REFUSED) &&
         ((refusal <= FIRST_INVALID && refusal >= LAST_INVALID) ||
          refusal == IMAGE_FORMAT_NOT_SUPPORTED || refusal == ALLOCATION_FAILURE) &&
         strstr (error->message, "clFinish") == NULL;
}

static GError *
explain (const KilnPerformance *self, KilnBeat beat, const GError *error)
{
  GError *limit = explain_refusal (self, beat, error);

  if (limit != NULL)
    {
      /* Translators: a sentence on a limit, and one such as “clFinish failed with
       * CL_INVALID_VALUE.” */
      kiln_take_string (&limit->message,
                        g_strdup_printf (_ ("%s. %s"), limit->message, error->message));
      return limit;
    }
  if (g_error_matches (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_TIMEOUT))
    return g_error_new (
        error->domain, error->code,
        kiln_device_is_oclgrind (self->run->device)
            ? _ ("The kernel timed out after %g s. Oclgrind is slow, so try a smaller launch; or "
                 "the kernel has an endless loop.")
            : _ ("The kernel timed out after %g s. Look for an endless loop, or raise the time "
                 "limit."),
        self->session->target->timeout);
  if (is_fault_of_setup (self, error))
    return g_error_new (KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                        _ ("The driver does not take this launch. %s"), error->message);
  if (g_error_matches (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_CRASHED) &&
      lacks_linker (self->run))
    return g_error_new_literal (error->domain, error->code,
                                _ ("The driver needs a linker to run a kernel, and finds none. "
                                   "Install one, such as the package “binutils”, on the PATH."));
  if (error->domain != KILN_WORKER_ERROR || error->code == KILN_WORKER_ERROR_UNAVAILABLE ||
      !self->has_launched)
    return g_error_copy (error);
  return g_error_new (KILN_WORKER_ERROR, KILN_WORKER_ERROR_CRASHED,
                      /* Translators: a sentence such as “The driver crashed with SIGSEGV.” */
                      _ ("%s Most often the kernel has read or written far outside a "
                         "buffer; a check shows where."),
                      error->message);
}

gboolean
kiln_performance_fail (KilnPerformance *self, guint64 n_beats, const GError *error)
{
  const KilnSchedule *schedule = &self->plan->schedule;
  KilnBeat first = kiln_schedule_get_beat (schedule, n_beats > 0 ? self->position : 0);
  g_autoptr (GError) told = explain (self, first, error);
  KilnRun *run = self->run;

  kiln_take_string (&run->backtrace, kiln_worker_dup_backtrace (self->session->worker));
  if (n_beats == 0)
    kiln_run_fail (run, told);
  else
    {
      run->status = kiln_run_status_for_error (told);
      add_error (self, first, kiln_schedule_get_beat (schedule, self->position + n_beats - 1),
                 told->message);
    }

  /* A GPU's context is lost after a fault, and Oclgrind goes on between requests. Other drivers may
   * finish an outdated launch, and stay warm. So does one that has turned down the only launch. */
  if (!(schedule->n_steps == 1 && schedule->n_rounds == 1 && is_fault_of_setup (self, error)) &&
      (run->status != KILN_RUN_CANCELLED || kiln_device_is_oclgrind (run->device)))
    kiln_worker_stop (self->session->worker);
  return FALSE;
}

/* Returns the name that @memory has when so many @rounds have ended. */
static const char *
name_memory (const KilnPlan *plan, guint memory, guint rounds)
{
  guint named = memory;

  while (kiln_schedule_follow (&plan->schedule, named, rounds) != memory)
    named = kiln_schedule_follow (&plan->schedule, named, 1);
  return kiln_plan_get_memory (plan, named)->name;
}

static char *
describe_stray (const KilnPlan *plan, guint memory, guint rounds, gint64 offset)
{
  const KilnValue *value = &kiln_plan_get_memory (plan, memory)->value;
  const char *name = name_memory (plan, memory, rounds);
  long long size = (long long) value->element_size;
  unsigned long long length = value->size / value->element_size;

  if (offset < 0)
    return g_strdup_printf (_ ("out of bounds: the kernel writes %s[%lld], before the start of "
                               "%s; a check shows where"),
                            name, (offset + 1) / size - 1, name);
  return g_strdup_printf (ngettext ("out of bounds: the kernel writes %s[%lld], but %s has %llu "
                                    "element; a check shows where",
                                    "out of bounds: the kernel writes %s[%lld], but %s has %llu "
                                    "elements; a check shows where",
                                    length),
                          name, offset / size, name, length);
}

void
kiln_performance_report_stray (KilnPerformance *self,
                               KilnBeat first,
                               KilnBeat last,
                               guint memory,
                               gint64 offset)
{
  g_autofree char *message = describe_stray (self->plan, memory, first.rounds, offset);

  self->run->status = KILN_RUN_FAULTY;
  self->has_strayed = TRUE;
  add_error (self, first, last, message);
}

static char *
describe_stray_read (const KilnPlan *plan, guint source, guint output, guint64 offset)
{
  const KilnMemory *result = kiln_plan_get_memory (plan, output);
  unsigned long long index = offset / MAX (result->value.element_size, 1);

  if (source < plan->memories->len)
    /* Translators: an output, the index of an element of it, and an input */
    return g_strdup_printf (_ ("out of bounds: %s[%llu] depends on what the kernel reads outside "
                               "%s; a check shows where"),
                            result->name, index, kiln_plan_get_memory (plan, source)->name);
  return g_strdup_printf (_ ("out of bounds: %s[%llu] depends on what the kernel reads outside "
                             "its buffers; a check shows where"),
                          result->name, index);
}

gboolean
kiln_performance_read_strays (KilnPerformance *self, GVariant *repetition)
{
  guint n_memories = self->plan->memories->len;
  g_autofree char *message = NULL;
  guint32 source, index;
  guint64 position;
  gint64 offset;

  if (g_variant_lookup (repetition, "stray-write", "(ux)", &index, &offset) && index < n_memories)
    message = describe_stray (self->plan, index, 0, offset);
  else if (g_variant_lookup (repetition, "stray-read", "(uut)", &source, &index, &position) &&
           index < n_memories)
    message = describe_stray_read (self->plan, source, index, position);
  else
    return FALSE;

  self->run->status = KILN_RUN_FAULTY;
  self->has_strayed = TRUE;
  kiln_run_add_error (self->run, message);
  return TRUE;
}
