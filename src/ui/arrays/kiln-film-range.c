#include "ui/arrays/kiln-film-range.h"

#define N_COLORS 3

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

static void
survey_free (gpointer data)
{
  g_ptr_array_unref (((Survey *) data)->frames);
  g_free (data);
}

static void
survey_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Survey *survey = data;

  for (guint i = 0; i < survey->frames->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const KilnArray *frame = survey->frames->pdata[i];
      int first = MAX (survey->component, 0);
      int end = survey->component == KILN_ALL_COMPONENTS ? N_COLORS : first + 1;

      for (int component = first; component < MIN (end, (int) kiln_array_get_width (frame));
           component++)
        {
          KilnStatistics values = kiln_array_get_statistics (frame, component);

          if (values.n_finite > 0)
            survey->range =
                kiln_value_range_join (survey->range, (KilnValueRange){ values.min, values.max });
        }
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
  g_task_run_in_thread (task, survey_in_thread);
}

gboolean
kiln_film_range_find_finish (GAsyncResult *result, KilnValueRange *range)
{
  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return FALSE;

  *range = ((const Survey *) g_task_get_task_data (G_TASK (result)))->range;
  return TRUE;
}
