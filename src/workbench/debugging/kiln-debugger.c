#include "config.h"

#include "workbench/debugging/kiln-debugger-private.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "workbench/files/kiln-cancellable.h"

G_DEFINE_FINAL_TYPE (KilnDebugger, kiln_debugger, G_TYPE_OBJECT)

static GParamSpec *progress_property;

static void
tell_change (KilnDebugger *self)
{
  g_signal_emit_by_name (self, "changed");
}

/* Takes @basis, which may be NULL. */
static void
set_basis (KilnDebugger *self, KilnPreparation *basis)
{
  kiln_preparation_watch_follow (self->watch, basis);
  g_clear_pointer (&self->basis, kiln_preparation_free);
  self->basis = basis;
}

static void
set_wish (KilnDebugger *self, Wish wish)
{
  g_free (self->wish.request.cell);
  g_free (self->wish.path);
  g_free (self->wish.finding);
  self->wish = wish;
}

static void
stop_recording (KilnDebugger *self)
{
  kiln_cancellable_clear (&self->recording);
  kiln_preparation_watch_expect (self->watch, NULL);
  g_clear_pointer (&self->next, kiln_preparation_free);
  g_clear_pointer (&self->failure, g_free);
}

static void
drop_record (KilnDebugger *self)
{
  kiln_cancellable_clear (&self->searching);
  g_clear_pointer (&self->run, kiln_run_unref);
  g_clear_pointer (&self->finding, g_free);
  g_clear_pointer (&self->remark, g_free);
  self->step = self->frame = NULL;
}

/* Takes @message. */
static void
fail (KilnDebugger *self, char *message)
{
  stop_recording (self);
  self->failure = message;
  tell_change (self);
}

static void
take_record (KilnDebugger *self, KilnRun *run)
{
  drop_record (self);
  if (self->next != NULL)
    set_basis (self, g_steal_pointer (&self->next));
  stop_recording (self);
  self->run = kiln_run_ref (run);
  self->limit = self->wish.request.limit > 0 ? self->wish.request.limit : KILN_DEFAULT_TRACE_LIMIT;
  self->finding = g_strdup (self->wish.finding);
  self->step = self->frame = run->tracing->focus;
  kiln_debugger_reach_goal (self);
  tell_change (self);
}

static char *
explain_absence (KilnRun *run)
{
  if (run->tracing != NULL && run->tracing->trace == NULL)
    return g_strdup (run->tracing->writer->message);
  if (run->tracing != NULL)
    return g_strdup (_ ("The record ends before this work-item starts."));
  return kiln_run_dup_failure (run);
}

static void
on_recorded (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnRun) run = kiln_engine_run_finish (KILN_ENGINE (engine), result);

  if (run->status == KILN_RUN_CANCELLED)
    return;
  if (run->tracing != NULL && run->tracing->trace != NULL && run->tracing->focus != NULL)
    take_record (user_data, run);
  else
    fail (user_data, explain_absence (run));
}

static void
on_progress (double fraction, gpointer user_data)
{
  KILN_DEBUGGER (user_data)->progress = fraction;
  g_object_notify_by_pspec (user_data, progress_property);
}

static void
record (KilnDebugger *self, const KilnPreparation *preparation)
{
  g_autoptr (GError) error = NULL;
  KilnRunTarget target;

  if (!kiln_preparation_aim_at_oclgrind (preparation, &target, &error))
    {
      fail (self, g_strdup (error->message));
      return;
    }

  target.look = self->wish.look;
  kiln_engine_trace_async (kiln_scheduler_get_engine (self->scheduler), &target, preparation->setup,
                           &self->wish.request, on_progress, self->recording, on_recorded, self);
}

static void
on_prepared (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  KilnDebugger *self = user_data;

  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;

  self->next = kiln_launcher_prepare_finish (result, &error);
  kiln_preparation_watch_expect (self->watch, self->next);
  if (self->next != NULL)
    record (self, self->next);
  else
    fail (self, error->code != G_IO_ERROR_CANCELLED ? g_strdup (error->message) : NULL);
}

static void
grant_wish (KilnDebugger *self, gboolean keeps_basis)
{
  stop_recording (self);
  self->recording = g_cancellable_new ();
  on_progress (-1, self);
  tell_change (self);
  g_signal_emit_by_name (self, "asked");

  if (keeps_basis)
    record (self, self->basis);
  else
    kiln_launcher_prepare_async (self->launcher, self->recording, on_prepared, self);
}

static void
kiln_debugger_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_double (value, KILN_DEBUGGER (object)->progress);
}

static void
kiln_debugger_finalize (GObject *object)
{
  KilnDebugger *self = KILN_DEBUGGER (object);

  stop_recording (self);
  drop_record (self);
  set_basis (self, NULL);
  set_wish (self, (Wish){ 0 });
  g_object_unref (self->breakpoints);
  g_object_unref (self->watch);
  g_object_unref (self->launcher);
  g_object_unref (self->scheduler);

  G_OBJECT_CLASS (kiln_debugger_parent_class)->finalize (object);
}

static void
kiln_debugger_class_init (KilnDebuggerClass *klass)
{
  static const char *const signals[] = { "asked", "changed", "moved", "arrived" };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = kiln_debugger_get_property;
  object_class->finalize = kiln_debugger_finalize;

  progress_property = g_param_spec_double ("progress", NULL, NULL, -1, 1, -1,
                                           G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, progress_property);
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_new (signals[i], G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 0);
}

static void
kiln_debugger_init (KilnDebugger *self)
{
}

KilnDebugger *
kiln_debugger_new (KilnLauncher *launcher, KilnScheduler *scheduler)
{
  KilnDebugger *self = g_object_new (KILN_TYPE_DEBUGGER, NULL);

  self->launcher = g_object_ref (launcher);
  self->scheduler = g_object_ref (scheduler);
  self->breakpoints = kiln_breakpoints_new (kiln_scheduler_get_texts (scheduler));
  self->watch = kiln_preparation_watch_new (launcher, scheduler);
  g_signal_connect_swapped (self->watch, "updated", G_CALLBACK (tell_change), self);
  return self;
}

KilnBreakpoints *
kiln_debugger_get_breakpoints (KilnDebugger *self)
{
  return self->breakpoints;
}

void
kiln_debugger_start (KilnDebugger *self)
{
  set_wish (self, (Wish){ .goal = GOAL_START });
  grant_wish (self, FALSE);
}

void
kiln_debugger_find_writer (KilnDebugger *self, const char *cell, const KilnMoment *moment)
{
  set_wish (self, (Wish){ { .cell = g_strdup (cell) },
                          { .stops = moment != NULL, moment != NULL ? *moment : (KilnMoment){ 0 } },
                          GOAL_FOCUS });
  grant_wish (self, FALSE);
}

static const KilnSighting *
find_sighting (KilnDebugger *self, KilnProblem *problem)
{
  KilnRunList *runs = kiln_launcher_get_runs (self->launcher);
  const KilnSighting *sighting = NULL;

  for (guint i = 0; i < kiln_run_list_get_length (runs) && sighting == NULL; i++)
    sighting = kiln_run_find_sighting (kiln_run_list_get (runs, i)->run,
                                       kiln_problem_get_diagnostic (problem));
  return sighting;
}

gboolean
kiln_debugger_knows_problem (KilnDebugger *self, KilnProblem *problem)
{
  return find_sighting (self, problem) != NULL;
}

void
kiln_debugger_go_to_problem (KilnDebugger *self, KilnProblem *problem)
{
  const KilnSighting *sighting = find_sighting (self, problem);
  Wish wish = { { .has_sighting = TRUE }, .goal = GOAL_FOCUS };

  g_return_if_fail (sighting != NULL);

  /* A sighting counts the lines of the text that was checked. */
  if (kiln_launcher_has_old_runs (self->launcher))
    {
      wish = (Wish){ { sighting->launch, .n_coordinates = 3 },
                     .goal = GOAL_LINE,
                     g_strdup (kiln_problem_get_path (problem)),
                     kiln_problem_get_position (problem).line };
      memcpy (wish.request.item, sighting->item, sizeof sighting->item);
      while (wish.request.n_coordinates > 0 && sighting->item[wish.request.n_coordinates - 1] == 0)
        wish.request.n_coordinates--;
    }
  else
    {
      wish.request.sighting = *sighting;
      wish.finding = g_strdup (kiln_problem_get_diagnostic (problem)->message);
    }
  set_wish (self, wish);
  grant_wish (self, FALSE);
}

KilnTraceRequest
kiln_debugger_describe_item (KilnDebugger *self)
{
  const KilnTrace *trace = kiln_debugger_get_trace (self);
  KilnTraceRequest request = { trace->launch, .n_coordinates = trace->facts.n_dimensions,
                               .runs_earlier_groups = trace->ran_earlier_groups, self->limit };

  memcpy (request.item, trace->items[self->step->item].id, sizeof request.item);
  return request;
}

static gboolean
is_on_record (KilnDebugger *self, const KilnTraceRequest *request, guint item)
{
  const KilnTrace *trace = kiln_debugger_get_trace (self);

  return item != KILN_TRACE_NONE && trace->items[item].n_steps > 0 &&
         request->launch.step == trace->launch.step &&
         request->launch.rounds == trace->launch.rounds && request->limit == self->limit &&
         request->runs_earlier_groups == trace->ran_earlier_groups;
}

static void
record_item (KilnDebugger *self, const KilnTraceRequest *request)
{
  KilnSetupForm *form = kiln_launcher_get_form (self->launcher);
  gboolean is_stale = kiln_debugger_is_stale (self);

  set_wish (self, (Wish){ *request });
  kiln_debugger_aim_at_present_line (self);
  if (is_stale && kiln_setup_form_get_program (form) == self->basis->program &&
      g_strv_contains (kiln_setup_form_get_choices (form), self->basis->setup->name))
    kiln_setup_form_choose (form, self->basis->setup->name);
  grant_wish (self, !is_stale);
}

void
kiln_debugger_go_to_item (KilnDebugger *self, const KilnTraceRequest *request)
{
  guint item = kiln_trace_find_item (kiln_debugger_get_trace (self), request->item);

  if (is_on_record (self, request, item))
    kiln_debugger_switch_item (self, item);
  else
    record_item (self, request);
}

void
kiln_debugger_record_again (KilnDebugger *self)
{
  KilnTraceRequest request;

  if (self->run == NULL)
    {
      grant_wish (self, FALSE);
      return;
    }

  request = kiln_debugger_describe_item (self);
  record_item (self, &request);
}

void
kiln_debugger_cancel (KilnDebugger *self)
{
  fail (self, NULL);
}

void
kiln_debugger_end (KilnDebugger *self)
{
  drop_record (self);
  set_basis (self, NULL);
  fail (self, NULL);
  g_signal_emit_by_name (self, "moved");
}

gboolean
kiln_debugger_is_open (KilnDebugger *self)
{
  return self->run != NULL || self->recording != NULL || self->failure != NULL;
}

gboolean
kiln_debugger_is_recording (KilnDebugger *self)
{
  return self->recording != NULL;
}

gboolean
kiln_debugger_is_stale (KilnDebugger *self)
{
  return kiln_preparation_watch_sees_difference (self->watch);
}

const char *
kiln_debugger_get_failure (KilnDebugger *self)
{
  return self->failure;
}

char *
kiln_debugger_dup_notes (KilnDebugger *self)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  const KilnTracing *tracing = self->run != NULL ? self->run->tracing : NULL;
  char *cut;

  if (tracing == NULL)
    return NULL;

  if (tracing->writer != NULL)
    g_ptr_array_add (notes, g_strdup (tracing->writer->message));

  /* A recording looks for no races, so it would tell the same bug of another work-item. */
  if (self->finding != NULL)
    g_ptr_array_add (notes, g_strdup (self->finding));
  for (guint i = 0; self->finding == NULL && i < self->run->diagnostics->len; i++)
    {
      const KilnDiagnostic *finding = self->run->diagnostics->pdata[i];

      if (finding->severity != KILN_SEVERITY_NOTE)
        g_ptr_array_add (notes, g_strdup (finding->message));
    }
  if ((cut = kiln_trace_describe_cut (tracing->trace, self->step->item)) != NULL)
    g_ptr_array_add (notes, cut);
  g_ptr_array_extend (notes, self->run->notices, (GCopyFunc) (void *) g_strdup, NULL);
  g_ptr_array_extend (notes, tracing->caveats, (GCopyFunc) (void *) g_strdup, NULL);
  return notes->len > 0 ? g_strjoinv ("\n", (GStrv) notes->pdata) : NULL;
}

const KilnRun *
kiln_debugger_get_run (KilnDebugger *self)
{
  return self->run;
}

KilnTrace *
kiln_debugger_get_trace (KilnDebugger *self)
{
  return self->run != NULL ? self->run->tracing->trace : NULL;
}
