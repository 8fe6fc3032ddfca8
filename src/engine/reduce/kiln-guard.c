#include "config.h"

#include "engine/reduce/kiln-guard.h"

#include <glib/gi18n.h>

#include "core/reduce/kiln-macro-probe.h"
#include "engine/reduce/kiln-referee.h"

#define CHECKER_SEAT 2

/* A View is the source as one side's preprocessor sees it, or as both see it. */
typedef struct
{
  KilnContestant *checker; /* Its options define and undefine what that takes. */
  KilnReferee *clang;      /* @clang is NULL unless it accepts the original. */
  KilnRun *check;          /* @check is the last one. */
} View;

struct _KilnGuard
{
  KilnTrials *trials;
  View views[2];
  guint n_views;

  gboolean confirms[2]; /* The check of this side's view has that side's result. */
  double seconds;
  GPtrArray *notices; /* @notices are those of the original's check. */
};

/* Views */

static KilnContestant *
new_checker (KilnTrials *trials)
{
  KilnContestant *checker = kiln_contestant_new (trials, trials->setup->checker, CHECKER_SEAT);

  checker->is_check = TRUE;
  checker->rigour = KILN_RIGOUR_SAME_WRITES;
  kiln_options_add (checker->more_options, KILN_OPTION_SWITCH, KILN_UNOPTIMIZED, NULL);
  return checker;
}

static void
imitate (KilnContestant *checker, KilnContestant *side, const char *const *macros, GHashTable *own)
{
  g_autoptr (GHashTable) theirs = kiln_contestant_ask_macros (side, macros);

  for (; theirs != NULL && *macros != NULL; macros++)
    if (g_hash_table_contains (theirs, *macros) != g_hash_table_contains (own, *macros))
      kiln_options_add (checker->more_options,
                        g_hash_table_contains (theirs, *macros) ? KILN_OPTION_DEFINE
                                                                : KILN_OPTION_UNDEFINE,
                        *macros, NULL);
}

KilnGuard *
kiln_guard_new (KilnTrials *trials, KilnContestant *sides[2], const char *text)
{
  KilnGuard *self = g_new (KilnGuard, 1);
  g_auto (GStrv) tested = kiln_macro_probe_list_tested (text);
  const char *const *macros = (const char *const *) tested;
  g_autoptr (GHashTable) own = NULL;

  *self = (KilnGuard){ trials, { { new_checker (trials) }, { new_checker (trials) } } };
  if (*macros != NULL)
    own = kiln_contestant_ask_macros (self->views[0].checker, macros);
  for (guint i = 0; own != NULL && i < 2; i++)
    imitate (self->views[i].checker, sides[i], macros, own);
  self->n_views = kiln_options_equal (self->views[0].checker->more_options,
                                      self->views[1].checker->more_options)
                      ? 1
                      : 2;

  /* Oclgrind takes the plug-in only in a worker that has built nothing. */
  kiln_guard_refresh (self);
  return self;
}

void
kiln_guard_free (KilnGuard *self)
{
  for (View *view = self->views; view < self->views + 2; view++)
    {
      kiln_contestant_free (view->checker);
      g_clear_pointer (&view->clang, kiln_referee_free);
      g_clear_pointer (&view->check, kiln_run_unref);
    }
  g_clear_pointer (&self->notices, g_ptr_array_unref);
  g_free (self);
}

static KilnOptions *
dup_options (const View *view, const KilnOptions *options)
{
  KilnOptions *all = kiln_options_copy (options);

  kiln_options_extend (all, view->checker->more_options);
  return all;
}

static gboolean
check (View *view, const char *text, const KilnOptions *options, const KilnSetup *launch)
{
  g_clear_pointer (&view->check, kiln_run_unref);
  view->check = kiln_contestant_run (view->checker, text, options, launch);
  return view->check->status == KILN_RUN_OK;
}

static gboolean
confirms (const KilnGuard *self, guint side, KilnRun *runs[2])
{
  return kiln_runs_agree (self->views[MIN (side, self->n_views - 1)].check, runs[side]);
}

void
kiln_guard_keep (KilnGuard *self)
{
  self->seconds = 0;
  for (View *view = self->views; view < self->views + self->n_views; view++)
    {
      self->seconds += view->checker->seconds;
      kiln_contestant_hurry (view->checker);
      if (view->clang != NULL)
        kiln_referee_keep (view->clang);
    }
}

/* The original */

static gboolean
refuse_as_faulty (const char *cause, GError **error)
{
  g_set_error (error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_FAULTY,
               /* Translators: %s is a finding, such as a race */
               _ ("The kernel has a fault of its own, so no driver can be blamed. Mend this "
                  "first: %s"),
               cause);
  return FALSE;
}

static gboolean
admit_to_clang (KilnGuard *self, View *view, const char *text, GError **error)
{
  g_autoptr (KilnOptions) options = dup_options (view, self->trials->setup->options);
  const char *proof;

  if (view->clang == NULL)
    view->clang = kiln_referee_new_clang (self->trials, view->checker->device);
  if (view->clang != NULL && !kiln_referee_admit (view->clang, text, options, NULL))
    g_clear_pointer (&view->clang, kiln_referee_free);

  proof = view->clang != NULL ? kiln_referee_find_proof (view->clang) : NULL;
  return proof == NULL || refuse_as_faulty (proof, error);
}

/* A check that times out still tells what it has found, ahead of the time-out. */
static gboolean
has_findings (const KilnRun *run)
{
  return run->status == KILN_RUN_FAULTY ||
         (run->status == KILN_RUN_TIMEOUT && kiln_run_count (run, KILN_SEVERITY_ERROR) > 1);
}

static gboolean
explain_check (const KilnRun *run, gboolean *was_slow, GError **error)
{
  g_autofree char *cause = kiln_run_dup_cause (run);

  if (has_findings (run))
    return refuse_as_faulty (cause, error);

  *was_slow = run->status == KILN_RUN_TIMEOUT;
  g_set_error (error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_UNCHECKED,
               _ ("Oclgrind cannot check this launch, so undefined behaviour cannot be ruled out: "
                  "%s"),
               cause);
  return FALSE;
}

/* Returns the first check that is not clean, or NULL. */
static const KilnRun *
check_original (KilnGuard *self, const char *text, const KilnSetup *launch, double timeout)
{
  for (View *view = self->views; view < self->views + self->n_views; view++)
    {
      view->checker->timeout = timeout;
      if (!check (view, text, self->trials->setup->options, launch))
        return view->check;
    }
  return NULL;
}

gboolean
kiln_guard_admit (KilnGuard *self,
                  const char *text,
                  const KilnSetup *launch,
                  KilnRun *runs[2],
                  double timeout,
                  gboolean *was_slow,
                  GError **error)
{
  const KilnRun *unclean = check_original (self, text, launch, timeout);

  /* Many a sound kernel has several work-items set one flag. That is no reason to refuse an
   * original, though it must not creep into one that is free of it. */
  if (unclean != NULL && has_findings (unclean))
    {
      self->views[0].checker->rigour = self->views[1].checker->rigour = KILN_RIGOUR_ARITHMETIC;
      kiln_guard_refresh (self);
      unclean = check_original (self, text, launch, timeout);
    }

  *was_slow = FALSE;
  if (unclean != NULL)
    return explain_check (unclean, was_slow, error);
  for (View *view = self->views; view < self->views + self->n_views; view++)
    if (!admit_to_clang (self, view, text, error))
      return FALSE;

  for (guint side = 0; side < 2; side++)
    self->confirms[side] = confirms (self, side, runs);
  self->notices = g_ptr_array_ref (self->views[0].check->notices);
  kiln_guard_keep (self);
  return TRUE;
}

/* Candidates */

gboolean
kiln_guard_review (KilnGuard *self, const char *text, const KilnOptions *options)
{
  for (View *view = self->views; view < self->views + self->n_views; view++)
    {
      g_autoptr (KilnOptions) all = dup_options (view, options);

      if (view->clang != NULL && !kiln_referee_passes (view->clang, text, all))
        return FALSE;
    }
  return TRUE;
}

gboolean
kiln_guard_check (KilnGuard *self,
                  const char *text,
                  const KilnOptions *options,
                  const KilnSetup *launch)
{
  for (View *view = self->views; view < self->views + self->n_views; view++)
    if (!check (view, text, options, launch))
      return FALSE;
  return TRUE;
}

gboolean
kiln_guard_agrees (const KilnGuard *self, KilnRun *runs[2])
{
  for (guint side = 0; side < 2; side++)
    if (self->confirms[side] && !confirms (self, side, runs))
      return FALSE;
  return TRUE;
}

KilnRun *
kiln_guard_get_forecast (const KilnGuard *self, guint side)
{
  return self->confirms[side] ? self->views[MIN (side, self->n_views - 1)].check : NULL;
}

double
kiln_guard_get_seconds (const KilnGuard *self)
{
  return self->seconds;
}

void
kiln_guard_refresh (KilnGuard *self)
{
  for (View *view = self->views; view < self->views + self->n_views; view++)
    kiln_contestant_refresh (view->checker);
}

void
kiln_guard_conclude (const KilnGuard *self, KilnReduction *result)
{
  const View *last = &self->views[self->n_views - 1];

  for (guint side = 0; side < 2; side++)
    result->disagreement->is_confirmed[side] = self->confirms[side];
  if (self->views[0].clang != NULL && last->clang != NULL)
    g_ptr_array_add (result->referees, g_strdup (kiln_referee_get_name (last->clang)));
  kiln_reduction_add_notices (result, self->notices);
}
