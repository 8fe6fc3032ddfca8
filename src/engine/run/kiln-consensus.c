#include "config.h"

#include "engine/run/kiln-consensus.h"

#include <glib/gi18n.h>

#include "core/run/kiln-tolerance.h"
#include "engine/run/kiln-run-private.h"

/* An Unlikeness is a buffer that two runs have left with different values. */
typedef struct
{
  const KilnRunBuffer *buffer;
  const KilnRunBuffer *like;
  KilnTolerance tolerance;
  KilnDifference difference;
} Unlikeness;

/* A Jury keeps what it has found of each pair of runs, since a comparison reads every value. */
typedef struct
{
  KilnConsensus *consensus;
  GArray **findings;
} Jury;

static KilnTolerance
choose_tolerance (const KilnRunBuffer *buffer, const KilnRunBuffer *like)
{
  if (buffer->is_raw)
    return (KilnTolerance){ 0 };
  return kiln_tolerance_choose_for (
      buffer->tolerance_text, buffer->array,
      MAX (kiln_array_get_magnitude (buffer->array, 1), kiln_array_get_magnitude (like->array, 1)));
}

static GArray *
compare_runs (const KilnRun *run, const KilnRun *other)
{
  GArray *found = g_array_new (FALSE, FALSE, sizeof (Unlikeness));

  for (guint i = 0; i < run->buffers->len; i++)
    {
      const KilnRunBuffer *buffer = run->buffers->pdata[i];
      const KilnRunBuffer *like = kiln_run_get_buffer_at (other, buffer->index);
      Unlikeness pair = { buffer, like };

      if (like == NULL || buffer->expected != NULL || (!buffer->changed && !like->changed) ||
          g_bytes_equal (buffer->array->bytes, like->array->bytes))
        continue;

      pair.tolerance = choose_tolerance (buffer, like);
      if (!kiln_array_compare (buffer->array, like->array, pair.tolerance, &pair.difference))
        g_array_append_val (found, pair);
    }
  return found;
}

/* Returns the Unlikenesses of @standing and the first member of @group. */
static GArray *
compare (Jury *jury, const KilnStanding *standing, GPtrArray *group)
{
  const KilnStanding *first = jury->consensus->standings, *other = group->pdata[0];
  GArray **found =
      &jury->findings[(standing - first) * jury->consensus->runs->len + (other - first)];

  if (*found == NULL)
    *found = compare_runs (standing->run, other->run);
  return *found;
}

static char *
describe_difference (const Unlikeness *pair, const char *others)
{
  const KilnRunBuffer *buffer = pair->buffer, *like = pair->like;
  const KilnDifference *difference = &pair->difference;
  char here[KILN_SCALAR_TEXT_SIZE], there[KILN_SCALAR_TEXT_SIZE];
  g_autofree char *place = NULL;

  if (difference->other_length)
    return g_strdup_printf (
        /* Translators: a buffer, two counts, and other devices */
        ngettext ("%s has %zu value here, but %zu on %s", "%s has %zu values here, but %zu on %s",
                  buffer->array->n_values),
        buffer->name, buffer->array->n_values, like->array->n_values, others);

  place = kiln_array_format_place (buffer->array, buffer->name, difference->first);
  return g_strdup_printf (
      /* Translators: an element such as out[3], its two values, other devices, and counts */
      ngettext ("%s is %s here, but %s on %s; %zu of %zu values differs",
                "%s is %s here, but %s on %s; %zu of %zu values differ", difference->n_different),
      place, kiln_array_format_value (buffer->array, difference->first, here),
      kiln_array_format_value (like->array, difference->first, there), others,
      difference->n_different, difference->n_compared);
}

static char *
list_devices (GPtrArray *group)
{
  GString *labels = g_string_new (NULL);

  for (guint i = 0; i < group->len; i++)
    g_string_append_printf (
        labels, "%s%s", i > 0 ? ", " : "",
        kiln_device_get_label (((KilnStanding *) group->pdata[i])->run->device));
  return g_string_free (labels, FALSE);
}

static void
oppose (Jury *jury, KilnStanding *self, GPtrArray *group)
{
  g_autofree char *others = list_devices (group);
  GArray *found = compare (jury, self, group);

  /* Within a tolerance, a run can agree with two groups that disagree with each other. */
  if (found->len == 0)
    {
      self->is_disputed = FALSE;
      return;
    }

  self->status = KILN_RUN_WRONG;
  self->opponent = ((KilnStanding *) group->pdata[0])->run;
  self->odd_buffer = g_array_index (found, Unlikeness, 0).buffer;
  self->odd_tolerance = g_array_index (found, Unlikeness, 0).tolerance;
  for (guint i = 0; i < found->len; i++)
    {
      g_autofree char *message =
          describe_difference (&g_array_index (found, Unlikeness, i), others);

      g_ptr_array_add (self->differences, kiln_diagnostic_new (KILN_SEVERITY_ERROR, message));
    }
}

/* A run that is only too slow has a result as good as any. */
static gboolean
has_fine_result (const KilnStanding *standing)
{
  return standing->status == KILN_RUN_OK || standing->status == KILN_RUN_SLOW;
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  return (int) (*(GPtrArray *const *) b)->len - (int) (*(GPtrArray *const *) a)->len;
}

/* Returns arrays of the KilnStandings that agree, the largest first. */
static GPtrArray *
gather_groups (Jury *jury)
{
  KilnConsensus *self = jury->consensus;
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < self->runs->len; i++)
    {
      KilnStanding *standing = &self->standings[i];
      guint index = 0;

      if (!has_fine_result (standing))
        continue;

      while (index < groups->len && compare (jury, standing, groups->pdata[index])->len > 0)
        index++;
      if (index == groups->len)
        g_ptr_array_add (groups, g_ptr_array_new ());
      g_ptr_array_add (groups->pdata[index], standing);
    }
  g_ptr_array_sort (groups, compare_sizes);
  return groups;
}

static void
settle_group (Jury *jury, GPtrArray *groups, guint index)
{
  GPtrArray *group = groups->pdata[index];
  gboolean is_disputed = groups->len > 1 && compare_sizes (groups->pdata, groups->pdata + 1) == 0;

  for (guint i = 0; i < group->len; i++)
    {
      KilnStanding *standing = group->pdata[i];

      standing->is_disputed = is_disputed;
      for (guint j = 0; j < group->len; j++)
        if (j != i)
          g_ptr_array_add (standing->allies, ((KilnStanding *) group->pdata[j])->run->device);
      if (index > 0 || is_disputed)
        oppose (jury, standing, groups->pdata[index == 0]);
    }
}

KilnConsensus *
kiln_consensus_new (GPtrArray *runs)
{
  KilnConsensus *self = g_new (KilnConsensus, 1);
  gsize n_pairs = (gsize) runs->len * runs->len;
  g_autofree GArray **findings = g_new0 (GArray *, n_pairs);
  g_autoptr (GPtrArray) groups = NULL;
  Jury jury = { self, findings };

  *self = (KilnConsensus){ g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_run_unref),
                           g_new (KilnStanding, runs->len) };
  for (guint i = 0; i < runs->len; i++)
    {
      KilnRun *run = kiln_run_ref (runs->pdata[i]);

      g_ptr_array_add (self->runs, run);
      self->standings[i] = (KilnStanding){ run, run->status, .allies = g_ptr_array_new (),
                                           .differences = kiln_diagnostic_array_new () };
    }

  groups = gather_groups (&jury);
  for (guint i = 0; i < groups->len; i++)
    settle_group (&jury, groups, i);
  for (gsize i = 0; i < n_pairs; i++)
    g_clear_pointer (&findings[i], g_array_unref);
  return self;
}

void
kiln_consensus_free (KilnConsensus *self)
{
  for (guint i = 0; i < self->runs->len; i++)
    {
      g_ptr_array_unref (self->standings[i].allies);
      g_ptr_array_unref (self->standings[i].differences);
    }
  g_free (self->standings);
  g_ptr_array_unref (self->runs);
  g_free (self);
}

const KilnRun *
kiln_consensus_get_best (const KilnConsensus *self)
{
  const KilnRun *ended = NULL;

  for (guint i = 0; i < self->runs->len; i++)
    if (has_fine_result (&self->standings[i]))
      return self->standings[i].run;
    else if (ended == NULL && self->standings[i].run->buffers->len > 0)
      ended = self->standings[i].run;
  return ended;
}

const char *
kiln_standing_describe (const KilnStanding *self)
{
  if (self->is_disputed)
    return _ ("devices disagree");
  if (self->opponent != NULL)
    return self->allies->len == 0 ? _ ("the odd one out") : _ ("differs from most devices");
  return kiln_run_status_describe (self->status);
}
