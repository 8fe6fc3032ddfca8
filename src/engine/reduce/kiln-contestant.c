#include "engine/reduce/kiln-contestant.h"

#include <string.h>

#include "core/cook/kiln-dump.h"
#include "core/kiln-memory.h"
#include "core/reduce/kiln-macro-probe.h"
#include "core/source/kiln-citation.h"
#include "engine/processes/kiln-clock.h"
#include "engine/run/kiln-run-job.h"
#include "engine/run/kiln-run-private.h"

#define HURRY_FACTOR 3

/* A new worker's first build takes longer than the others. */
#define HURRY_MARGIN 2.0

KilnContestant *
kiln_contestant_new (KilnTrials *trials, KilnDevice *device, guint seat)
{
  KilnContestant *self = g_new (KilnContestant, 1);

  *self = (KilnContestant){ trials, device, seat, .more_options = kiln_options_new (),
                            .timeout = trials->setup->timeout };
  return self;
}

void
kiln_contestant_free (KilnContestant *self)
{
  kiln_contestant_refresh (self);
  kiln_options_free (self->more_options);
  g_free (self);
}

static KilnCooked *
read_text (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return kiln_dump_read (bytes, "reduced.cl");
}

static KilnRunTarget
get_target (const KilnContestant *self, KilnCooked *cooked, const KilnOptions *options)
{
  return (KilnRunTarget){ self->device,
                          cooked,
                          options,
                          self->timeout,
                          .look = { .whole_size = G_MAXUINT64, .is_untimed = TRUE },
                          .trial_worker = self->seat + 1,
                          .rigour = self->rigour };
}

KilnRun *
kiln_contestant_run (KilnContestant *self,
                     const char *text,
                     const KilnOptions *options,
                     const KilnSetup *launch)
{
  g_autoptr (KilnCooked) cooked = read_text (text);
  g_autoptr (KilnOptions) all = kiln_options_copy (options);
  const KilnRunTarget target = get_target (self, cooked, all);
  g_autofree char *words = kiln_options_to_string (options, NULL);
  g_autofree char *program = g_strconcat (words, "\n", text, NULL);
  KilnRun *run = kiln_run_new (self->device);
  gint64 start = g_get_monotonic_time ();

  kiln_options_extend (all, self->more_options);
  run->is_check = self->is_check;
  kiln_run_job_run (run, &target, launch, self->trials->pool, kiln_run_ignore_progress, NULL,
                    self->trials->stop);

  /* The worker does not build the same program twice in a row. */
  if (g_strcmp0 (program, self->built) == 0 && run->status != KILN_RUN_UNAVAILABLE)
    return run;

  if (run->status == KILN_RUN_OK || run->status == KILN_RUN_CRASHED)
    self->seconds = kiln_seconds_since (start);
  kiln_take_string (&self->built, g_steal_pointer (&program));
  kiln_trials_count (self->trials, run->status != KILN_RUN_UNAVAILABLE);
  return run;
}

void
kiln_contestant_hurry (KilnContestant *self)
{
  self->timeout = MIN (HURRY_FACTOR * self->seconds + HURRY_MARGIN, self->trials->setup->timeout);
}

void
kiln_contestant_refresh (KilnContestant *self)
{
  g_autoptr (KilnLease) lease = kiln_pool_lease (self->trials->pool, self->device,
                                                 KILN_ROLE_FIRST_TRIAL + self->seat, NULL, NULL);

  kiln_lease_stop_worker (lease);
  g_clear_pointer (&self->built, g_free);
  self->timeout = self->trials->setup->timeout;
}

GHashTable *
kiln_contestant_ask_macros (KilnContestant *self, const char *const *macros)
{
  g_autofree char *text = kiln_macro_probe_write (macros);
  g_autoptr (KilnCooked) cooked = read_text (text);
  g_autoptr (KilnOptions) all = kiln_options_copy (self->trials->setup->options);
  const KilnRunTarget target = get_target (self, cooked, all);
  g_autoptr (GPtrArray) kernels = NULL;
  GHashTable *defined;

  kiln_options_extend (all, self->more_options);
  kernels = kiln_run_job_fetch_signatures (&target, self->trials->pool, self->trials->stop, NULL);
  if (kernels == NULL)
    return NULL;

  defined = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < kernels->len; i++)
    {
      const char *macro = kiln_macro_probe_read (((KilnSignature *) kernels->pdata[i])->name);

      if (macro != NULL)
        g_hash_table_add (defined, g_strdup (macro));
    }
  return defined;
}

gboolean
kiln_runs_agree (KilnRun *run, KilnRun *other)
{
  g_autofree char *odd_buffer = NULL;

  if (run->status != KILN_RUN_OK || other->status != KILN_RUN_OK)
    return run->status == KILN_RUN_CRASHED && other->status == KILN_RUN_CRASHED;

  odd_buffer = kiln_runs_dup_odd_buffer ((KilnRun *[]){ run, other });
  return odd_buffer == NULL;
}

char *
kiln_run_dup_cause (const KilnRun *run)
{
  const KilnDiagnostic *cause = run->build != NULL ? kiln_build_get_first_error (run->build) : NULL;

  for (guint i = 0; cause == NULL && i < run->diagnostics->len; i++)
    if (((KilnDiagnostic *) run->diagnostics->pdata[i])->severity == KILN_SEVERITY_ERROR)
      cause = run->diagnostics->pdata[i];

  if (cause == NULL)
    return g_strdup (kiln_run_status_describe (run->status));
  return kiln_diagnostic_cite (cause);
}
