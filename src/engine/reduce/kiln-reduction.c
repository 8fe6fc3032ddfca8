#include "config.h"

#include "engine/reduce/kiln-reduction.h"

#include <glib/gi18n.h>

static const struct
{
  const char *name;
  const char *caveat;
} ends[] = {
  [KILN_REDUCTION_COMPLETE] = { "complete" },
  [KILN_REDUCTION_STOPPED] = { "stopped", N_ ("It was stopped early; this is the best so far.") },
  [KILN_REDUCTION_UNCONFIRMED] = { "unconfirmed",
                                   N_ ("It was stopped before a failure was confirmed; this is the whole program.") },
  [KILN_REDUCTION_UNSTEADY] = { "unsteady",
                                N_ ("The result failed during the search, but not in the last check: the failure comes and goes.") },
  [KILN_REDUCTION_DEVICE_LOST] = { "device-lost",
                                   N_ ("A device became unavailable; this is the best so far.") },
};

void
kiln_reduction_free (KilnReduction *self)
{
  g_object_unref (self->device);
  g_clear_pointer (&self->failure, kiln_failure_free);
  g_free (self->text);
  kiln_options_free (self->options);
  g_free (self);
}

const char *
kiln_reduction_end_to_string (KilnReductionEnd end)
{
  return ends[end].name;
}

static void
describe_size (const KilnReduction *self, GString *text)
{
  g_autofree char *builds =
      g_strdup_printf (ngettext ("%u build", "%u builds", self->n_trials), self->n_trials);

  g_string_append_printf (text,
                          /* Translators: the string is a count, such as “40 builds” */
                          ngettext ("Reduced %u line to %u, with %s in %.1f s.",
                                    "Reduced %u lines to %u, with %s in %.1f s.",
                                    self->n_original_lines),
                          self->n_original_lines, self->n_lines, builds, self->seconds);
}

char *
kiln_reduction_describe (const KilnReduction *self)
{
  g_autofree char *options = kiln_options_to_string (self->options, NULL);
  g_autofree char *failure = NULL;
  GString *text = g_string_new (NULL);

  if (self->failure == NULL)
    return g_string_free (g_string_append (text, _ (ends[self->end].caveat)), FALSE);

  failure = kiln_failure_describe (self->failure);
  g_string_append_printf (text, "%s: %s\n", kiln_device_get_label (self->device), failure);
  describe_size (self, text);
  if (ends[self->end].caveat != NULL)
    g_string_append_printf (text, "\n%s", _ (ends[self->end].caveat));

  g_string_append_c (text, '\n');
  if (*options != '\0')
    g_string_append_printf (text, _ ("Options: %s"), options);
  else
    g_string_append (text, _ ("It needs no options."));
  return g_string_free (text, FALSE);
}
