#include "config.h"

#include "core/tune/kiln-variant.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/kiln-memory.h"
#include "core/tune/kiln-times.h"

#define MAX_REASON_LENGTH 500

static const struct
{
  const char *name;
  const char *words;
} verdicts[KILN_N_VARIANT_VERDICTS] = {
  [KILN_VARIANT_OK] = { "ok", N_ ("ok") },
  [KILN_VARIANT_WRONG] = { "wrong", N_ ("wrong result") },
  [KILN_VARIANT_SLOW] = { "slow", N_ ("too slow") },
  [KILN_VARIANT_FAULTY] = { "faulty", N_ ("bugs found") },
  [KILN_VARIANT_NOT_BUILT] = { "not-built", N_ ("cannot run") },
  [KILN_VARIANT_REFUSED] = { "refused", N_ ("not started") },
  [KILN_VARIANT_CRASHED] = { "crashed", N_ ("crashed") },
  [KILN_VARIANT_TIMEOUT] = { "timeout", N_ ("timed out") },
  [KILN_VARIANT_UNAVAILABLE] = { "unavailable", N_ ("unavailable") },
};

KilnVariant *
kiln_variant_new (guint64 point, const char *source, const char *yardstick)
{
  KilnVariant *self = g_atomic_rc_box_new (KilnVariant);

  *self = (KilnVariant){
    .point = point,
    .source = g_strdup (source),
    .yardstick = g_strdup (yardstick),
    .date = g_get_real_time () / G_USEC_PER_SEC,
    .times = kiln_times_new (),
    .registers = -1,
    .spills = -1,
  };
  return self;
}

KilnVariant *
kiln_variant_ref (KilnVariant *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  KilnVariant *self = data;

  g_free (self->source);
  g_free (self->yardstick);
  g_free (self->reason);
  g_array_unref (self->times);
}

void
kiln_variant_unref (KilnVariant *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

GPtrArray *
kiln_variant_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_variant_unref);
}

void
kiln_variant_add_time (KilnVariant *self, double seconds)
{
  /* A launch may be too short for the device's clock, but a time of 0 stands for none. */
  seconds = MAX (seconds, 1e-9);
  g_array_append_val (self->times, seconds);
  self->seconds = kiln_times_get_median (self->times);
}

void
kiln_variant_fail (KilnVariant *self, KilnVariantVerdict verdict, const char *reason)
{
  g_autofree char *valid = g_utf8_make_valid (reason, -1);

  self->verdict = verdict;
  kiln_take_string (
      &self->reason,
      g_utf8_substring (valid, 0, MIN (g_utf8_strlen (valid, -1), MAX_REASON_LENGTH)));
  g_array_set_size (self->times, 0);
  self->seconds = 0;
  self->is_dropped = FALSE;
}

GVariant *
kiln_variant_to_record (const KilnVariant *self, const KilnMacroSpace *space)
{
  GVariant *times = g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, self->times->data,
                                               self->times->len, sizeof (double));

  return g_variant_ref_sink (g_variant_new_parsed (
      "{'values': <%@a{ss}>, 'verdict': <%s>, 'reason': <%s>, 'times': <%@ad>, 'dropped': <%b>, "
      "'final': <%u>, 'finalist': <%b>, 'registers': <%x>, 'spills': <%x>, 'build': <%d>, "
      "'timeout': <%d>, 'date': <%x>, 'source': <%s>, 'yardstick': <%s>}",
      kiln_macro_space_pack (space, self->point), verdicts[self->verdict].name,
      self->reason != NULL ? self->reason : "", times, self->is_dropped, self->final,
      self->is_finalist, self->registers, self->spills, self->build_seconds, self->timeout,
      self->date, self->source, self->yardstick));
}

static gboolean
read_times (KilnVariant *self, GVariant *record)
{
  g_autoptr (GVariantIter) times = NULL;
  double seconds;

  if (g_variant_lookup (record, "times", "ad", &times))
    while (g_variant_iter_next (times, "d", &seconds))
      if (isfinite (seconds) && seconds > 0)
        kiln_variant_add_time (self, seconds);
  return self->times->len > 0;
}

KilnVariant *
kiln_variant_from_record (GVariant *record, const KilnMacroSpace *space)
{
  g_autoptr (GVariant) values = g_variant_lookup_value (record, "values", G_VARIANT_TYPE ("a{ss}"));
  const char *source, *yardstick, *name = "", *reason = "";
  g_autoptr (KilnVariant) self = NULL;
  KilnVariantVerdict verdict;
  guint64 point;

  g_variant_lookup (record, "verdict", "&s", &name);
  verdict = kiln_variant_verdict_from_string (name);
  if (verdict == KILN_N_VARIANT_VERDICTS || values == NULL ||
      !kiln_macro_space_unpack (space, values, &point) ||
      !g_variant_lookup (record, "source", "&s", &source) ||
      !g_variant_lookup (record, "yardstick", "&s", &yardstick))
    return NULL;

  self = kiln_variant_new (point, source, yardstick);
  g_variant_lookup (record, "reason", "&s", &reason);
  g_variant_lookup (record, "dropped", "b", &self->is_dropped);
  g_variant_lookup (record, "final", "u", &self->final);
  g_variant_lookup (record, "finalist", "b", &self->is_finalist);
  g_variant_lookup (record, "registers", "x", &self->registers);
  g_variant_lookup (record, "spills", "x", &self->spills);
  g_variant_lookup (record, "build", "d", &self->build_seconds);
  g_variant_lookup (record, "timeout", "d", &self->timeout);
  g_variant_lookup (record, "date", "x", &self->date);
  if (verdict != KILN_VARIANT_OK)
    kiln_variant_fail (self, verdict, reason);
  return verdict != KILN_VARIANT_OK || read_times (self, record) ? g_steal_pointer (&self) : NULL;
}

const char *
kiln_variant_verdict_to_string (KilnVariantVerdict verdict)
{
  return verdicts[verdict].name;
}

KilnVariantVerdict
kiln_variant_verdict_from_string (const char *name)
{
  KilnVariantVerdict verdict = 0;

  while (verdict < KILN_N_VARIANT_VERDICTS && !g_str_equal (verdicts[verdict].name, name))
    verdict++;
  return verdict;
}

const char *
kiln_variant_verdict_describe (KilnVariantVerdict verdict)
{
  return _ (verdicts[verdict].words);
}
