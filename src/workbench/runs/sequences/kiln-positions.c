#include "config.h"

#include "workbench/runs/sequences/kiln-positions.h"

#include <glib/gi18n.h>

KilnCourse
kiln_run_get_course (const KilnRun *run)
{
  KilnCourse course = { .n_rounds = run->n_rounds };

  for (guint i = 0; i < run->steps->len; i++)
    if (((const KilnRunStep *) run->steps->pdata[i])->is_looped)
      course.n_looped++;
    else if (course.n_looped == 0)
      course.n_before++;
    else
      course.n_after++;
  return course;
}

guint64
kiln_course_locate_round (KilnCourse self, guint rounds)
{
  return self.n_before + (guint64) self.n_looped * MIN (rounds, self.n_rounds);
}

static guint64
get_loop_end (KilnCourse self)
{
  return kiln_course_locate_round (self, self.n_rounds);
}

guint64
kiln_course_get_end (KilnCourse self)
{
  return get_loop_end (self) + self.n_after;
}

static gboolean
is_in_loop (KilnCourse self, guint64 position)
{
  return position > self.n_before && position <= get_loop_end (self);
}

guint
kiln_course_count_rounds (KilnCourse self, guint64 position)
{
  if (is_in_loop (self, position))
    return (position - self.n_before) / self.n_looped;
  return position <= self.n_before ? 0 : self.n_rounds;
}

guint
kiln_course_get_step (KilnCourse self, guint64 position)
{
  if (is_in_loop (self, position))
    return self.n_before + (position - self.n_before - 1) % self.n_looped;
  return position <= self.n_before
             ? position - 1
             : self.n_before + self.n_looped + (position - get_loop_end (self) - 1);
}

guint64
kiln_course_locate_step (KilnCourse self, guint index, guint64 near)
{
  if (index < self.n_before)
    return index + 1;
  if (index >= self.n_before + self.n_looped)
    return get_loop_end (self) + (index - self.n_before - self.n_looped) + 1;
  if (self.n_rounds == 0)
    return self.n_before;

  near = CLAMP (near, (guint64) self.n_before + 1, get_loop_end (self));
  return near - kiln_course_get_step (self, near) + index;
}

static gboolean
ends_round (KilnCourse self, guint64 position)
{
  return is_in_loop (self, position) && (position - self.n_before) % self.n_looped == 0;
}

static guint
get_step_number (const KilnRun *run, guint64 position)
{
  const KilnRunStep *step =
      run->steps->pdata[kiln_course_get_step (kiln_run_get_course (run), position)];

  return step->setup->number;
}

KilnMoment
kiln_run_get_moment (const KilnRun *run, guint64 position)
{
  KilnCourse course = kiln_run_get_course (run);

  return (KilnMoment){ kiln_course_count_rounds (course, position),
                       ends_round (course, position) ? 0 : get_step_number (run, position) };
}

char *
kiln_run_describe_position (const KilnRun *run, guint64 position)
{
  KilnCourse course = kiln_run_get_course (run);
  guint rounds = kiln_course_count_rounds (course, position);

  if (position == 0)
    return g_strdup (_ ("At the start"));
  if (course.n_rounds <= 1 || !is_in_loop (course, position))
    return g_strdup_printf (_ ("After step %u"), get_step_number (run, position));
  if (ends_round (course, position))
    return g_strdup_printf (_ ("After %u of %u rounds"), rounds, course.n_rounds);
  return g_strdup_printf (_ ("Round %u, after step %u"), rounds, get_step_number (run, position));
}
