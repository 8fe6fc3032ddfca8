#include "config.h"

#include "core/run/kiln-schedule.h"

#include <glib/gi18n-lib.h>

#include "core/run/kiln-arithmetic.h"
#include "core/run/kiln-planner.h"

static gboolean
read_rounds (KilnSchedule *self, const char *text, const KilnOptions *scope, GError **error)
{
  gint64 rounds = 1;

  if (text != NULL && !kiln_arithmetic_evaluate (text, scope, &rounds, error))
    {
      g_prefix_error (error, "%s ", _ ("rounds:"));
      return FALSE;
    }
  if (rounds < 1 || rounds > KILN_MAX_ROUNDS)
    return kiln_plan_refuse (error, _ ("a run has 1 to %d rounds, but %s are asked for"),
                             KILN_MAX_ROUNDS, text);
  self->n_rounds = rounds;
  return TRUE;
}

static gboolean
find_step (const KilnSetup *setup, guint64 number, guint *index)
{
  for (*index = 0; *index < kiln_setup_count_steps (setup); ++*index)
    if (MAX (kiln_setup_get_step (setup, *index)->number, 1) == number)
      return TRUE;
  return FALSE;
}

static gboolean
refuse_loop (const KilnSetup *setup, GError **error)
{
  return kiln_plan_refuse (
      error, _ ("“%s” is no loop: give the numbers of its first and its last step, as in 2-3"),
      setup->loop);
}

static gboolean
read_step (const KilnSetup *setup, char *text, guint *index, GError **error)
{
  guint64 number;

  if (!g_ascii_string_to_unsigned (g_strstrip (text), 10, 0, G_MAXINT, &number, NULL))
    return refuse_loop (setup, error);
  return find_step (setup, number, index) ||
         kiln_plan_refuse (error, _ ("the loop names step %s, which the run does not have"), text);
}

static gboolean
read_loop (KilnSchedule *self, const KilnSetup *setup, GError **error)
{
  g_auto (GStrv) ends = setup->loop != NULL ? g_strsplit (setup->loop, "-", 2) : NULL;
  guint last = self->n_steps - 1;

  if (ends != NULL && (!read_step (setup, ends[0], &self->first_looped, error) ||
                       !read_step (setup, ends[ends[1] != NULL], &last, error)))
    return FALSE;
  if (last < self->first_looped)
    return refuse_loop (setup, error);
  if (ends != NULL && setup->rounds == NULL)
    return kiln_plan_refuse (error, _ ("the run has a loop, but does not say how many rounds"));
  self->n_looped = last - self->first_looped + 1;
  return TRUE;
}

static gboolean
add_swapped (KilnSchedule *self, const KilnSetup *setup, char *name, GError **error)
{
  const KilnBinding *buffer =
      kiln_bindings_lookup (setup->buffers, name + (*g_strstrip (name) == '&'));

  if (buffer == NULL)
    return kiln_plan_refuse (error, _ ("“%s” cannot be swapped: it is not a named buffer"), name);
  return g_ptr_array_find (setup->buffers, buffer, &self->swaps[self->n_swaps++]);
}

static gboolean
read_swaps (KilnSchedule *self, const KilnSetup *setup, GError **error)
{
  g_auto (GStrv) pairs = g_strsplit (setup->swap != NULL ? setup->swap : "", ";", -1);

  self->swaps = g_new (guint, 2 * (gsize) g_strv_length (pairs));
  for (char **pair = pairs; *pair != NULL; pair++)
    {
      g_auto (GStrv) names = g_strsplit (g_strstrip (*pair), ",", -1);
      gboolean is_pair = g_strv_length (names) == 2;

      if (names[0] == NULL)
        continue;
      if (is_pair && (!add_swapped (self, setup, names[0], error) ||
                      !add_swapped (self, setup, names[1], error)))
        return FALSE;
      if (!is_pair || self->swaps[self->n_swaps - 1] == self->swaps[self->n_swaps - 2])
        return kiln_plan_refuse (error, _ ("“%s” is no swap: name two buffers, as in now,next"),
                                 *pair);
    }
  return TRUE;
}

gboolean
kiln_schedule_read (KilnSchedule *self,
                    const KilnSetup *setup,
                    const KilnOptions *scope,
                    GError **error)
{
  *self = (KilnSchedule){ kiln_setup_count_steps (setup) };
  return read_rounds (self, setup->rounds, scope, error) && read_loop (self, setup, error) &&
         read_swaps (self, setup, error);
}

void
kiln_schedule_clear (KilnSchedule *self)
{
  g_clear_pointer (&self->swaps, g_free);
}

guint64
kiln_schedule_locate_rounds (const KilnSchedule *self, guint rounds)
{
  return self->first_looped + (guint64) MIN (rounds, self->n_rounds) * (self->n_looped + 1);
}

guint64
kiln_schedule_count_beats (const KilnSchedule *self)
{
  return kiln_schedule_locate_rounds (self, self->n_rounds) + self->n_steps - self->first_looped -
         self->n_looped;
}

guint
kiln_schedule_count_rounds (const KilnSchedule *self, guint64 n_beats)
{
  if (n_beats < self->first_looped)
    return 0;
  return MIN ((n_beats - self->first_looped) / (self->n_looped + 1), self->n_rounds);
}

KilnBeat
kiln_schedule_get_beat (const KilnSchedule *self, guint64 position)
{
  guint rounds = kiln_schedule_count_rounds (self, position);
  guint step = position - (guint64) rounds * (self->n_looped + 1);

  if (rounds == self->n_rounds)
    return (KilnBeat){ step + self->n_looped, rounds };
  if (step == self->first_looped + self->n_looped)
    return (KilnBeat){ step - 1, rounds, TRUE };
  return (KilnBeat){ step, rounds };
}

gboolean
kiln_schedule_is_looped (const KilnSchedule *self, guint step)
{
  return step >= self->first_looped && step < self->first_looped + self->n_looped;
}

guint64
kiln_schedule_locate (const KilnSchedule *self, const KilnSetup *setup, KilnMoment moment)
{
  guint step;

  if (!find_step (setup, moment.step, &step))
    return kiln_schedule_locate_rounds (self, moment.rounds);
  if (step < self->first_looped)
    return step + 1;
  if (!kiln_schedule_is_looped (self, step))
    return kiln_schedule_count_beats (self) - (self->n_steps - 1 - step);
  return kiln_schedule_locate_rounds (self, MIN (moment.rounds, self->n_rounds - 1)) + step + 1 -
         self->first_looped;
}

/* The last exchange decides which name the content came from, and so on backwards. */
static guint
follow_once (const KilnSchedule *self, guint memory)
{
  for (guint i = self->n_swaps; i > 0; i -= 2)
    if (memory == self->swaps[i - 1] || memory == self->swaps[i - 2])
      memory = self->swaps[i - 1] + self->swaps[i - 2] - memory;
  return memory;
}

guint
kiln_schedule_follow (const KilnSchedule *self, guint memory, guint rounds)
{
  guint period = 1;

  for (guint other = follow_once (self, memory); other != memory; other = follow_once (self, other))
    period++;
  for (guint i = 0; i < rounds % period; i++)
    memory = follow_once (self, memory);
  return memory;
}
