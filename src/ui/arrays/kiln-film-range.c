#include "ui/arrays/kiln-film-range.h"

#include "engine/processes/kiln-task.h"

#define N_COLORS 3
#define LEAST_SHARE (1.0 / 16)

typedef struct
{
  GPtrArray *frames;
  int component;
  KilnValueRange range;
} Survey;

KilnValueRange
kiln_value_range_join (KilnValueRange a, KilnValueRange b)
{
  return (KilnValueRange){ MIN (a.min, b.min), MAX (a.max, b.max) };
}

gboolean
kiln_value_range_is_drowned_by (KilnValueRange self, KilnValueRange other)
{
  KilnValueRange both = kiln_value_range_join (self, other);

  return self.min < self.max && self.max - self.min < (both.max - both.min) * LEAST_SHARE;
}

static void
survey_free (gpointer data)
{
  g_ptr_array_unref (((Survey *) data)->frames);
  g_free (data);
}

static KilnValueRange
find_colors (const KilnArray *frame, int component)
{
  KilnValueRange range = KILN_EMPTY_RANGE;
  int end = component == KILN_ALL_COMPONENTS ? N_COLORS : component + 1;

  for (int i = MAX (component, 0); i < MIN (end, (int) kiln_array_get_width (frame)); i++)
    {
      KilnStatistics values = kiln_array_get_statistics (frame, i);

      if (values.n_finite > 0)
        range = kiln_value_range_join (range, (KilnValueRange){ values.min, values.max });
    }
  return range;
}

static void
survey_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Survey *survey = data;

  for (guint i = survey->frames->len; i-- > 0 && !g_cancellable_is_cancelled (cancellable);)
    {
      KilnValueRange colors = find_colors (survey->frames->pdata[i], survey->component);

      if (i > 0 || !kiln_value_range_is_drowned_by (survey->range, colors))
        survey->range = kiln_value_range_join (survey->range, colors);
    }
  g_task_return_boolean (task, TRUE);
}

void
kiln_film_range_find_async (GPtrArray *frames,
                            int component,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Survey *survey = g_new (Survey, 1);

  *survey = (Survey){ g_ptr_array_ref (frames), component, KILN_EMPTY_RANGE };
  g_task_set_task_data (task, survey, survey_free);
  kiln_task_run_for_main_loop (task, survey_in_thread);
}

gboolean
kiln_film_range_find_finish (GAsyncResult *result, KilnValueRange *range)
{
  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return FALSE;

  *range = ((const Survey *) g_task_get_task_data (G_TASK (result)))->range;
  return TRUE;
}
