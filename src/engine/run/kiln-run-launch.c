/* This file makes the first pass of a run, whose results are shown and judged. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/run/kiln-arithmetic.h"
#include "core/source/kiln-text.h"
#include "engine/processes/kiln-clock.h"
#include "engine/run/kiln-performance.h"
#include "engine/run/kiln-run-private.h"
#include "engine/run/kiln-wire-plan.h"
#include "protocol/kiln-launch-wire.h"

/* Launches go singly, so that a fault names its step and round. Only while many rounds are quick do
 * more and more of them go together, since each request waits for the device. */
#define QUICK_SECONDS 0.05
#define BATCH_GROWTH 4
#define MAX_BATCH 4096

#define MAX_FRAMES 1000
#define MAX_FILM_SIZE ((guint64) 256 << 20)

/* Oclgrind tells nothing until a launch has ended, so each work-group prints KILN_WIRE_MARK. */
static const char marker[] =
    "if (!(get_local_id (0) | get_local_id (1) | get_local_id (2))) printf (\"\\036\");";

typedef struct
{
  KilnPerformance *performance;
  KilnScene scene;
  guint batch;  /* So many rounds go together, or 0 if launches go singly. */
  guint stride; /* The film has a frame after so many rounds, or 0 if there is none. */
  gint64 round_start;
  GString *output;
  GHashTable *told; /* These findings have been told. */
} Pass;

static gboolean
is_single_launch (const KilnPlan *plan)
{
  return plan->schedule.n_steps == 1 && plan->schedule.n_rounds == 1;
}

/* Returns FALSE unless it has loaded the program: one that cannot be marked runs without progress.
 */
static gboolean
load_marked (Pass *self, GError **error)
{
  KilnRunProgram *program = self->performance->programs[0];
  const KilnPlannedLaunch *launch = self->scene.plan->launches->pdata[0];
  g_autoptr (GBytes) marked = NULL;
  GString *text;

  if (is_single_launch (self->scene.plan) && !self->performance->look.is_untimed &&
      kiln_device_is_oclgrind (self->performance->run->device) &&
      kiln_sizes_multiply (launch->global) > kiln_sizes_multiply (launch->local))
    self->scene.insertion = kiln_kernel_text_find_body (program->cooked, launch->signature->name);
  if (self->scene.insertion.offset == 0)
    return FALSE;

  text =
      g_string_new_len (g_bytes_get_data (program->text, NULL), g_bytes_get_size (program->text));
  marked = g_string_free_to_bytes (g_string_insert (text, self->scene.insertion.offset, marker));
  if (kiln_run_program_load (program, marked, error))
    self->scene.inserted_length = strlen (marker);
  return self->scene.inserted_length > 0;
}

static gboolean
load_programs (Pass *self, GError **error)
{
  KilnRunProgram **programs = self->performance->programs;

  if (load_marked (self, error))
    return TRUE;
  for (guint i = 0; i < self->scene.plan->schedule.n_steps && *error == NULL; i++)
    if (!kiln_run_program_load (programs[i], programs[i]->text, error) && *error == NULL)
      g_set_error_literal (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_REFUSED,
                           _ ("Building the program again failed."));
  return *error == NULL;
}

static char *
dup_text (GVariant *bytes)
{
  gsize size = g_variant_get_size (bytes);

  return size > 0 ? kiln_text_for_display (g_variant_get_data (bytes), size) : g_strdup ("");
}

static void
add_output (Pass *self, const char *bytes, gsize size, gboolean was_cut)
{
  KilnRun *run = self->performance->run;
  gsize room = KILN_WIRE_MAX_OUTPUT - self->output->len;

  g_string_append_len (self->output, bytes, MIN (size, room));
  run->output_was_cut |= was_cut || size > room;
  if (size > 0 && room > 0)
    kiln_take_string (&run->output, kiln_text_for_display (self->output->str, self->output->len));
}

/* Without a @state, the worker has only what it passed on before it died. */
static void
read_output (Pass *self, GVariant *state)
{
  g_autoptr (GVariant) output = NULL;
  g_autofree char *printed = NULL;
  gboolean was_cut = FALSE;

  if (state == NULL)
    {
      printed = kiln_worker_dup_output (self->performance->session->worker);
      add_output (self, printed, strlen (printed), strlen (printed) >= KILN_WIRE_MAX_OUTPUT);
    }
  else if (g_variant_lookup (state, "output", "@ay", &output) &&
           g_variant_lookup (state, "cut", "b", &was_cut))
    add_output (self, g_variant_get_data (output), g_variant_get_size (output), was_cut);
}

/* A bug in a loop strikes in each round, and is told only for the first. */
static void
tell_findings (Pass *self, GPtrArray *findings)
{
  const KilnBeat beat = self->scene.beat;
  g_autofree char *where = kiln_plan_describe_beats (self->scene.plan, beat, beat);
  gboolean is_new = TRUE;

  while (findings->len > 0)
    {
      KilnDiagnostic *diagnostic = findings->pdata[0];

      if (diagnostic->severity == KILN_SEVERITY_ERROR)
        self->performance->run->status = KILN_RUN_FAULTY;
      if (diagnostic->severity != KILN_SEVERITY_NOTE)
        {
          char *key = g_strdup_printf (
              "%u %u %u %.*s", beat.step, diagnostic->cooked_line, diagnostic->cooked_column,
              (int) strcspn (diagnostic->message, ":0123456789"), diagnostic->message);
          gpointer round;

          if (!g_hash_table_lookup_extended (self->told, key, NULL, &round))
            round = GUINT_TO_POINTER (beat.rounds);
          g_hash_table_replace (self->told, key, round);
          is_new = GPOINTER_TO_UINT (round) == beat.rounds;
          if (where != NULL)
            kiln_take_string (&diagnostic->message,
                              g_strconcat (where, ": ", diagnostic->message, NULL));
        }

      if (is_new)
        g_ptr_array_add (self->performance->run->diagnostics,
                         g_ptr_array_steal_index (findings, 0));
      else
        g_ptr_array_remove_index (findings, 0);
    }
}

static void
read_findings (Pass *self, GVariant *state)
{
  g_autoptr (GVariant) list = g_variant_lookup_value (state, "reports", G_VARIANT_TYPE ("a(tay)"));
  g_autoptr (GVariant) addresses =
      g_variant_lookup_value (state, "addresses", G_VARIANT_TYPE ("at"));
  g_autoptr (GPtrArray) reports =
      g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_oclgrind_report_free);
  g_autoptr (GPtrArray) findings = NULL;
  KilnScene scene = self->scene;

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

  if (addresses != NULL && g_variant_n_children (addresses) == scene.plan->memories->len)
    scene.addresses = g_variant_get_data (addresses);
  scene.cooked = self->performance->programs[scene.beat.step]->cooked;
  scene.sightings = self->performance->run->sightings;
  scene.hints = self->performance->run->hints;
  findings = kiln_findings_explain (reports, &scene);
  tell_findings (self, findings);
}

static gboolean
has_ended (GVariant *state)
{
  return g_variant_lookup (state, "time", KILN_WIRE_TIME, NULL, NULL);
}

static void
beat_pulse (const KilnPerformance *self, int count)
{
  if (self->session->target->pulse != NULL)
    g_atomic_int_add (self->session->target->pulse, count);
}

/* This leaves the last state that the worker told in @state, even on an error. */
static gboolean
follow (KilnPerformance *self, guint64 n_beats, GVariant **state, GError **error)
{
  const KilnPlannedLaunch *launch = self->plan->launches->pdata[0];
  gint64 start = g_get_monotonic_time ();
  guint64 n_seen = 0;

  if (self->tracer != NULL && !kiln_tracer_start_launch (self->tracer, error))
    return FALSE;

  self->has_launched = TRUE;
  *state = kiln_run_session_call (
      self->session, KILN_MESSAGE_LAUNCH,
      g_variant_new ("(@aub)", kiln_plan_beats_to_wire (self->plan, self->position, n_beats),
                     self->position + n_beats == self->end && self->tracer == NULL),
      kiln_plan_estimate_transfer (self->plan), error);

  while (*state != NULL && !has_ended (*state))
    {
      double n_groups = (double) kiln_sizes_multiply (launch->global) /
                        (double) MAX (kiln_sizes_multiply (launch->local), 1);
      guint64 n_started = 0;
      GVariant *next;

      if (g_variant_lookup (*state, "marks", "t", &n_started) && n_started > 0)
        self->progress (MIN ((double) (n_started - 1) / n_groups, 1), self->user_data);
      if (n_started > n_seen)
        beat_pulse (self, 2);
      n_seen = MAX (n_seen, n_started);
      if (kiln_seconds_since (start) > self->session->target->timeout)
        {
          g_set_error_literal (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_TIMEOUT, "");
          return FALSE;
        }

      if ((next = kiln_run_session_call (self->session, KILN_MESSAGE_AWAIT, NULL, 0, error)) ==
          NULL)
        return FALSE;
      g_variant_unref (*state);
      *state = next;
    }
  return *state != NULL;
}

/* A worker that a kernel has damaged may say anything, and a missing result would pass as right. */
static gboolean
read_results (KilnPerformance *self, guint64 n_beats, GVariant *state, GError **error)
{
  const KilnSchedule *schedule = &self->plan->schedule;
  guint n_memories = self->plan->memories->len;
  g_autoptr (GVariantIter) strays = NULL;
  g_autoptr (GVariant) time = g_variant_lookup_value (state, "time", NULL);
  guint32 memory;
  gint64 offset;

  if (!kiln_wire_time_add (time, self->seconds, schedule->n_steps, &self->by_clock) ||
      !g_variant_lookup (state, "strays", "a(ux)", &strays))
    return kiln_refuse_answer (error);

  while (g_variant_iter_next (strays, "(ux)", &memory, &offset))
    if (memory < n_memories)
      kiln_performance_report_stray (
          self, kiln_schedule_get_beat (schedule, self->position),
          kiln_schedule_get_beat (schedule, self->position + MAX (n_beats, 1) - 1), memory, offset);
  if ((self->position + n_beats < self->end || self->tracer != NULL) && !self->has_strayed)
    return TRUE;

  return kiln_performance_read_contents (self, state, error);
}

static guint
choose_stride (const KilnPerformance *self)
{
  const KilnOutput *output = self->look.film != NULL
                                 ? g_hash_table_lookup (self->outputs->by_name, self->look.film)
                                 : NULL;
  guint64 most = output != NULL ? MIN (MAX_FILM_SIZE / output->size, MAX_FRAMES) : 0;

  return most > 0 ? (self->plan->schedule.n_rounds + most - 1) / most : 0;
}

static guint64
count_next_beats (const Pass *self)
{
  const KilnPerformance *performance = self->performance;
  const KilnSchedule *schedule = &performance->plan->schedule;
  guint64 position = performance->position, next = position + 1;
  KilnBeat beat = kiln_schedule_get_beat (schedule, position);

  if (self->batch > 0 && beat.rounds < schedule->n_rounds)
    next = kiln_schedule_locate_rounds (
        schedule, self->stride > 0 ? MIN (beat.rounds + self->batch,
                                          (beat.rounds / self->stride + 1) * self->stride)
                                   : beat.rounds + self->batch);
  else if (kiln_schedule_get_beat (schedule, next).ends_round)
    next++;
  return MIN (next, performance->end) - position;
}

/* Is called between launches. At the start of the loop and at the end of a round, it adapts the
 * batch and takes a frame. */
static gboolean
pause_between (Pass *self, GError **error)
{
  KilnPerformance *performance = self->performance;
  const KilnSchedule *schedule = &performance->plan->schedule;
  guint rounds = kiln_schedule_count_rounds (schedule, performance->position);
  gboolean is_frame =
      self->stride > 0 && (rounds % self->stride == 0 || rounds == schedule->n_rounds);

  if (performance->position != kiln_schedule_locate_rounds (schedule, rounds))
    return TRUE;

  if (rounds > 0 && schedule->n_rounds >= KILN_MANY_ROUNDS &&
      !kiln_device_is_oclgrind (performance->run->device))
    self->batch = kiln_seconds_since (self->round_start) < QUICK_SECONDS
                      ? MIN (MAX (self->batch, 1) * BATCH_GROWTH, MAX_BATCH)
                      : self->batch / BATCH_GROWTH / 2 * 2;
  if (is_frame && !kiln_performance_fetch_frame (performance, error))
    return FALSE;
  self->round_start = g_get_monotonic_time ();
  return TRUE;
}

static gboolean
advance (Pass *self)
{
  KilnPerformance *performance = self->performance;
  guint64 n_beats = count_next_beats (self);
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GError) error = NULL;
  gboolean has_ended;

  beat_pulse (performance, 1);
  has_ended = follow (performance, n_beats, &state, &error);
  beat_pulse (performance, 1);

  self->scene.beat = kiln_schedule_get_beat (&performance->plan->schedule, performance->position);
  read_output (self, state);
  if (state != NULL)
    read_findings (self, state);
  if (!has_ended || !read_results (performance, n_beats, state, &error) ||
      (performance->tracer != NULL && !kiln_tracer_end_launch (performance->tracer, &error)))
    return kiln_performance_fail (performance, n_beats, error);

  performance->position += n_beats;
  if (performance->position < performance->end)
    performance->progress ((double) performance->position / (double) performance->end,
                           performance->user_data);
  return pause_between (self, &error) || kiln_performance_fail (performance, 0, error);
}

gboolean
kiln_performance_play (KilnPerformance *self)
{
  g_autoptr (GString) output = g_string_new (NULL);
  g_autoptr (GHashTable) told = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GError) error = NULL;
  Pass pass = { self, { .plan = self->plan }, 0, choose_stride (self), 0, output, told };
  gint64 start;

  for (guint i = 0; i < self->run->steps->len; i++)
    {
      KilnRunStep *step = self->run->steps->pdata[i];

      /* A record or a model plays the same run several times. */
      if (step->build == NULL)
        step->build = kiln_build_ref (self->programs[i]->build);
    }
  if (!load_programs (&pass, &error))
    {
      kiln_run_fail (self->run, error);
      return FALSE;
    }

  start = g_get_monotonic_time ();
  if (!kiln_performance_prepare (self, &error) || !pause_between (&pass, &error))
    return kiln_performance_fail (self, 0, error);

  do
    if (!advance (&pass))
      return FALSE;
  while (self->position < self->end && !self->has_strayed);
  self->elapsed = kiln_seconds_since (start);
  return self->tracer != NULL || kiln_performance_fetch_buffers (self, &error) ||
         kiln_performance_fail (self, 0, error);
}
