#include "core/tune/kiln-history.h"

#include <math.h>

#include "core/tune/kiln-ledger.h"
#include "core/tune/kiln-times.h"

#define MAX_RUNS 100
#define MAX_HISTORIES 500
#define MAX_TOTAL_SIZE ((guint64) 16 << 20)

/* The clocks of devices and their drivers are no steadier than this many seconds. */
#define JITTER 2e-6

/* One or two launches do not show how far their times scatter, so this share is assumed. */
#define MIN_LAUNCHES 3
#define BLIND_SCATTER 0.1

/* A Stretch gathers the runs of a stage. */
typedef struct
{
  const char *source;
  gint64 date;
  GArray *medians;
  GArray *scatters; /* These say by what share each run's median is above its shortest launch. */
} Stretch;

static void
clear_stretch (gpointer data)
{
  Stretch *stretch = data;

  g_array_unref (stretch->medians);
  g_array_unref (stretch->scatters);
}

static gboolean
read_run (GVariant *record, KilnHistoryRun *run, gint64 *date)
{
  return g_variant_lookup (record, "source", "&s", &run->source) &&
         g_variant_lookup (record, "launches", "u", &run->n_launches) &&
         g_variant_lookup (record, "median", "d", &run->median) &&
         g_variant_lookup (record, "least", "d", &run->least) &&
         g_variant_lookup (record, "date", "x", date) && isfinite (run->median) && run->least > 0 &&
         run->least <= run->median;
}

/* Returns the Stretches, the newest first. They borrow from the @records. */
static GArray *
gather (GPtrArray *records)
{
  GArray *stretches = g_array_new (FALSE, FALSE, sizeof (Stretch));
  Stretch *stretch = NULL;

  g_array_set_clear_func (stretches, clear_stretch);
  for (guint i = records->len; i-- > 0;)
    {
      KilnHistoryRun run;
      double scatter;
      gint64 date;

      if (!read_run (records->pdata[i], &run, &date))
        continue;
      if (stretch == NULL || !g_str_equal (stretch->source, run.source))
        {
          g_array_append_vals (
              stretches, &(Stretch){ run.source, date, kiln_times_new (), kiln_times_new () }, 1);
          stretch = &g_array_index (stretches, Stretch, stretches->len - 1);
        }
      scatter = run.n_launches >= MIN_LAUNCHES ? run.median / run.least - 1 : BLIND_SCATTER;
      g_array_append_val (stretch->medians, run.median);
      g_array_append_val (stretch->scatters, scatter);
    }
  return stretches;
}

/* Returns the share by which runs of one text usually differ, as far as any was run again. */
static double
measure_usual_spread (GArray *stretches)
{
  g_autoptr (GArray) spreads = kiln_times_new ();

  for (guint i = 0; i < stretches->len; i++)
    {
      const GArray *medians = g_array_index (stretches, Stretch, i).medians;
      double spread = kiln_times_get_spread (medians);

      if (medians->len > 1)
        g_array_append_val (spreads, spread);
    }
  return spreads->len > 0 ? kiln_times_get_median (spreads) : 0;
}

static double
measure_noise (const Stretch *stretch)
{
  double scatter = kiln_times_get_median (stretch->scatters);
  double spread = kiln_times_get_spread (stretch->medians);

  return MAX (scatter, spread);
}

static void
compare (KilnHistoryStage *stage, const Stretch *now, const Stretch *before, double least_noise)
{
  double noise = least_noise + measure_noise (now) + measure_noise (before);

  stage->earlier_seconds = kiln_times_get_median (before->medians);
  if (stage->seconds > stage->earlier_seconds * (1 + noise) + JITTER)
    stage->trend = KILN_TREND_SLOWER;
  else if (stage->earlier_seconds > stage->seconds * (1 + noise) + JITTER)
    stage->trend = KILN_TREND_FASTER;
  else
    stage->trend = KILN_TREND_NOISE;
}

static GArray *
list_stages (GPtrArray *records, double least_noise)
{
  g_autoptr (GArray) stretches = gather (records);
  GArray *stages = g_array_new (FALSE, FALSE, sizeof (KilnHistoryStage));
  double usual_spread = measure_usual_spread (stretches);

  for (guint i = 0; i < stretches->len; i++)
    {
      const Stretch *stretch = &g_array_index (stretches, Stretch, i);
      KilnHistoryStage stage = { stretch->date, stretch->medians->len,
                                 kiln_times_get_median (stretch->medians) };

      if (i + 1 < stretches->len)
        compare (&stage, stretch, stretch + 1, MAX (least_noise, usual_spread));
      g_array_append_val (stages, stage);
    }
  return stages;
}

GArray *
kiln_history_add (const char *path, const KilnHistoryRun *run, double least_noise)
{
  g_autoptr (GPtrArray) records = kiln_ledger_read (path, NULL);

  if (records == NULL)
    return NULL;

  if (records->len == 0)
    kiln_ledger_make_room (path, MAX_HISTORIES, MAX_TOTAL_SIZE);
  g_ptr_array_add (
      records,
      g_variant_ref_sink (g_variant_new_parsed (
          "{'date': <%x>, 'source': <%s>, 'launches': <%u>, 'median': <%d>, 'least': <%d>}",
          g_get_real_time () / G_USEC_PER_SEC, run->source, run->n_launches, run->median,
          run->least)));
  if (records->len > MAX_RUNS)
    g_ptr_array_remove_range (records, 0, records->len - MAX_RUNS);
  return kiln_ledger_replace (path, records, NULL) ? list_stages (records, least_noise) : NULL;
}

const char *
kiln_trend_to_string (KilnTrend trend)
{
  static const char *const names[] = {
    [KILN_TREND_NOISE] = "noise",
    [KILN_TREND_FASTER] = "faster",
    [KILN_TREND_SLOWER] = "slower",
  };

  return names[trend];
}
