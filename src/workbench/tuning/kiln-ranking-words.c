#include "config.h"

#include "workbench/tuning/kiln-ranking-words.h"

#include <glib/gi18n.h>

#include "engine/run/kiln-run.h"

char *
kiln_ranking_describe_winner (const KilnRanking *self)
{
  const KilnVariant *best = kiln_ranking_get_best (self);
  g_autofree char *values = NULL;
  g_autofree char *time = NULL;

  if (self->is_disputed)
    return g_strdup (_ ("No winner: the variants disagree, and nothing says which is right. Give "
                        "an expected result, a reference, or defaults that work."));
  if (best == NULL)
    return g_strdup (self->variants->len > 0 ? _ ("No winner: no variant is ok.")
                                             : _ ("No variant has been tried."));

  values = kiln_macro_space_describe (self->space, best->point);
  time = kiln_seconds_describe (best->seconds);
  if (!self->is_final)
    /* Translators: values such as “TILE=16 ROWS=4”, and a time */
    return g_strdup_printf (_ ("Fastest so far: %s · %s"), values, time);
  /* Translators: values such as “TILE=16 ROWS=4”, and a time */
  return g_strdup_printf (self->n_winners > 1 ? _ ("Joint winner: %s · %s") : _ ("Winner: %s · %s"),
                          values, time);
}

static void
add_gain (GString *text, const KilnRanking *self)
{
  double gain = kiln_ranking_get_gain (self);
  g_autofree char *time = gain > 0 ? kiln_seconds_describe (self->untuned->seconds) : NULL;

  if (gain > 1)
    g_string_append_printf (text, _ ("It is %.2f times as fast as the untuned run (%s)."), gain,
                            time);
  else if (gain == 1)
    g_string_append_printf (text, _ ("It is tied with the untuned run (%s)."), time);
  else if (gain > 0)
    g_string_append_printf (text, _ ("The untuned run is faster still (%s)."), time);
  else if (self->untuned != NULL && self->untuned->reason != NULL)
    g_string_append_printf (text, _ ("The untuned run fails: %s"), self->untuned->reason);
}

char *
kiln_ranking_describe_margin (const KilnRanking *self)
{
  GString *text = g_string_new (NULL);

  if (self->n_winners > 1)
    g_string_append_printf (text,
                            ngettext ("It is tied with %u other variant.",
                                      "It is tied with %u other variants.", self->n_winners - 1),
                            self->n_winners - 1);
  add_gain (g_string_append_c (text, ' '), self);
  g_strstrip (text->str);
  return g_string_free (text, *text->str == '\0');
}

char *
kiln_ranking_describe_counts (const KilnRanking *self)
{
  guint n_tried = self->variants->len, n_failed = n_tried - self->n_ok;
  GString *text = g_string_new (NULL);

  if (self->n_wanted > n_tried)
    g_string_append_printf (text, _ ("%u of %llu variants"), n_tried,
                            (unsigned long long) self->n_wanted);
  else
    g_string_append_printf (text, ngettext ("%u variant", "%u variants", n_tried), n_tried);

  /* Translators: a number of variants */
  g_string_append_printf (text, _ (" · %u ok"), self->n_ok);
  if (n_failed > 0)
    g_string_append_printf (text, ngettext (" · %u has failed", " · %u have failed", n_failed),
                            n_failed);
  if (self->n_resumed > 0)
    /* Translators: a number of variants */
    g_string_append_printf (text, _ (" · %u from an earlier sweep"), self->n_resumed);
  return g_string_free (text, FALSE);
}

const char *
kiln_ranking_describe_standing (const KilnRanking *self, guint index)
{
  const KilnVariant *variant = self->variants->pdata[index];

  if (self->is_final && index < self->n_winners)
    return self->n_winners > 1 ? _ ("tied") : _ ("winner");
  /* Translators: a variant that is right, but so slow that it was timed only once */
  return variant->is_dropped ? _ ("ok, dropped") : kiln_variant_verdict_describe (variant->verdict);
}

char *
kiln_ranking_describe_variant (const KilnRanking *self, guint index)
{
  const KilnVariant *variant = self->variants->pdata[index];
  const char *standing = kiln_ranking_describe_standing (self, index);
  g_autofree char *values = kiln_macro_space_describe (self->space, variant->point);
  g_autofree char *time = kiln_seconds_describe (variant->seconds);

  return variant->reason != NULL
             ? g_strdup_printf ("%s · %s\n%s", values, standing, variant->reason)
             : g_strjoin (" · ", values, time, standing, NULL);
}
