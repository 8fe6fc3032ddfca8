#include "config.h"

#include "engine/run/kiln-run-history.h"

#include <glib/gi18n.h>

#include "core/run/kiln-arithmetic.h"
#include "core/tune/kiln-ledger.h"
#include "engine/run/kiln-run-digest.h"
#include "engine/run/kiln-testbed.h"

/* From one process to the next, times differ by about these shares, however steady each is. */
#define NOISE_ON_PROCESSOR 0.10
#define NOISE_ELSEWHERE 0.03

#define MAX_DESCRIBED 12

static void
add_values (GString *work, GPtrArray *bindings, const KilnOptions *options)
{
  for (guint i = 0; i < bindings->len; i++)
    {
      const KilnBinding *binding = bindings->pdata[i];
      g_autofree char *value = NULL;

      /* Local memory goes with the size of a work-group, which is no part of the work. */
      if (kiln_binding_get_path (binding) != NULL || g_str_has_prefix (binding->value, "local:"))
        continue;
      value = kiln_arithmetic_expand (binding->value, options);
      g_string_append_printf (work, "%s=%s\n", binding->name, value);
    }
}

/* Times can be compared as long as the same kernels get the same inputs. */
static char *
dup_ledger_path (const KilnRun *run, const KilnRunTarget *target)
{
  g_autoptr (GString) work = g_string_new (NULL);
  g_autofree char *device = kiln_device_digest (run->device);
  g_autofree char *files = kiln_setup_digest_files (run->setup);
  g_autofree char *name = NULL;

  g_string_append_printf (work, "%s\n%s\n%u\n", target->look.history,
                          run->setup->name != NULL ? run->setup->name : run->signature->name,
                          run->n_rounds);
  add_values (work, run->setup->buffers, target->options);
  for (guint i = 0; i < run->steps->len; i++)
    {
      const KilnRunStep *step = run->steps->pdata[i];

      g_string_append_printf (work, "%s\n", step->signature->name);
      add_values (work, step->setup->arguments, target->options);
    }
  for (guint i = 0; i < run->buffers->len; i++)
    {
      const KilnRunBuffer *buffer = run->buffers->pdata[i];

      g_string_append_printf (work, "%" G_GUINT64_FORMAT "\n",
                              buffer->length * kiln_array_get_element_size (buffer->array));
    }

  name = kiln_digest_texts (
      (const char *[]){ *kiln_cooked_get_paths (target->cooked), device, files, work->str, NULL });
  return kiln_ledger_dup_path ("history", name);
}

static char *
digest_edition (const KilnRun *run, const KilnRunTarget *target)
{
  g_autofree char *sources = kiln_run_target_digest_sources (target);
  g_autoptr (GString) sizes = g_string_new (NULL);

  for (guint i = 0; i < run->steps->len; i++)
    {
      const KilnRunStep *step = run->steps->pdata[i];
      g_autofree char *global = kiln_sizes_to_string (step->global, step->n_dimensions, ",");
      g_autofree char *local = kiln_sizes_to_string (step->local, step->n_dimensions, ",");

      g_string_append_printf (sizes, "%s/%s\n", global, local);
    }
  return kiln_digest_texts ((const char *[]){ sources, sizes->str, NULL });
}

void
kiln_run_join_history (KilnRun *run, const KilnRunTarget *target)
{
  g_autofree char *path = NULL;
  g_autofree char *edition = NULL;

  if ((run->status != KILN_RUN_OK && run->status != KILN_RUN_SLOW) || run->timing.least <= 0 ||
      kiln_device_can (run->device, KILN_CAN_SIMULATE))
    return;

  path = dup_ledger_path (run, target);
  edition = digest_edition (run, target);
  run->history = kiln_history_add (
      path,
      &(KilnHistoryRun){ edition, run->timing.n_launches, run->timing.median, run->timing.least },
      kiln_device_shares_processor (run->device) ? NOISE_ON_PROCESSOR : NOISE_ELSEWHERE);
}

char *
kiln_run_describe_trend (const KilnRun *run)
{
  const KilnHistoryStage *stage =
      run->history != NULL ? (KilnHistoryStage *) (void *) run->history->data : NULL;
  g_autofree char *before = NULL;

  if (stage == NULL || stage->trend == KILN_TREND_NONE)
    return NULL;

  before = kiln_seconds_describe (stage->earlier_seconds);
  if (stage->trend == KILN_TREND_FASTER)
    return g_strdup_printf (_ ("Faster: %.2f times as fast as before the last change (%s)"),
                            stage->earlier_seconds / stage->seconds, before);
  if (stage->trend == KILN_TREND_SLOWER)
    return g_strdup_printf (_ ("Slower: %.2f times as long as before the last change (%s)"),
                            stage->seconds / stage->earlier_seconds, before);
  return g_strdup_printf (_ ("Within the noise of the time before the last change (%s)"), before);
}

static void
add_stage (GString *text, const KilnHistoryStage *stage)
{
  static const char *const trends[] = {
    [KILN_TREND_NOISE] = N_ ("within the noise"),
    [KILN_TREND_FASTER] = N_ ("faster"),
    [KILN_TREND_SLOWER] = N_ ("slower"),
  };
  g_autoptr (GDateTime) date = g_date_time_new_from_unix_local (stage->date);
  g_autofree char *when = date != NULL ? g_date_time_format (date, "%F %R") : g_strdup ("");
  g_autofree char *time = kiln_seconds_describe (stage->seconds);
  g_autofree char *count =
      g_strdup_printf (ngettext ("%u run", "%u runs", stage->n_runs), stage->n_runs);

  g_string_append_printf (text, "%s%s · %s · %s", text->len > 0 ? "\n" : "", when, time, count);
  if (stage->trend != KILN_TREND_NONE)
    g_string_append_printf (text, " · %s", _ (trends[stage->trend]));
}

char *
kiln_run_describe_history (const KilnRun *run)
{
  GString *text;

  if (run->history == NULL)
    return NULL;

  text = g_string_new (NULL);
  for (guint i = 0; i < MIN (run->history->len, MAX_DESCRIBED); i++)
    add_stage (text, &g_array_index (run->history, KilnHistoryStage, i));
  return g_string_free (text, FALSE);
}
