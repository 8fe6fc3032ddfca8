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

KilnReduction *
kiln_reduction_new (KilnDevice *device)
{
  KilnReduction *self = g_new0 (KilnReduction, 1);

  self->device = g_object_ref (device);
  self->referees = g_ptr_array_new_with_free_func (g_free);
  self->notices = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
kiln_reduction_free (KilnReduction *self)
{
  g_object_unref (self->device);
  g_clear_pointer (&self->failure, kiln_failure_free);
  g_clear_pointer (&self->disagreement, kiln_disagreement_free);
  g_ptr_array_unref (self->referees);
  g_ptr_array_unref (self->notices);
  g_free (self->text);
  kiln_options_free (self->options);
  g_free (self);
}

void
kiln_reduction_add_notices (KilnReduction *self, GPtrArray *notices)
{
  for (guint i = 0; i < notices->len; i++)
    if (!g_ptr_array_find_with_equal_func (self->notices, notices->pdata[i], g_str_equal, NULL))
      g_ptr_array_add (self->notices, g_strdup (notices->pdata[i]));
}

KilnOptions *
kiln_reduction_dup_options (const KilnReduction *self)
{
  KilnOptions *options = kiln_options_copy (self->options);

  if (self->disagreement != NULL && kiln_disagreement_blames_unoptimized (self->disagreement))
    kiln_options_add (options, KILN_OPTION_SWITCH, KILN_UNOPTIMIZED, NULL);
  return options;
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

static void
describe_guards (const KilnReduction *self, GString *text)
{
  for (guint i = 0; i < self->referees->len; i++)
    g_string_append_printf (g_string_append_c (text, '\n'),
                            /* Translators: %s is a compiler or a device */
                            _ ("It is still valid: %s accepts it, with no new warning of a fault."),
                            (const char *) self->referees->pdata[i]);
  if (self->referees->len == 0)
    g_string_append_printf (
        text, "\n%s",
        self->failure != NULL
            ? _ ("It may be invalid, since no other compiler here accepts the original.")
            : _ ("clang could not look at it, so it may have faults that only a warning shows."));
  for (guint i = 0; i < self->notices->len; i++)
    g_string_append_printf (text, "\n%s", (const char *) self->notices->pdata[i]);
}

static char *
describe_subject (const KilnReduction *self)
{
  g_autofree char *failure = self->failure != NULL ? kiln_failure_describe (self->failure) : NULL;

  if (failure == NULL)
    return kiln_disagreement_describe (self->disagreement);
  return g_strdup_printf ("%s: %s", kiln_device_get_label (self->device), failure);
}

char *
kiln_reduction_describe (const KilnReduction *self)
{
  g_autofree char *options = kiln_options_to_string (self->options, NULL);
  g_autofree char *subject = NULL;
  GString *text = g_string_new (NULL);

  if (self->end == KILN_REDUCTION_UNCONFIRMED)
    return g_string_free (g_string_append (text, _ (ends[self->end].caveat)), FALSE);

  subject = describe_subject (self);
  g_string_append_printf (text, "%s\n", subject);
  describe_size (self, text);
  if (ends[self->end].caveat != NULL)
    g_string_append_printf (text, "\n%s", _ (ends[self->end].caveat));
  describe_guards (self, text);

  g_string_append_c (text, '\n');
  if (*options != '\0')
    g_string_append_printf (text, _ ("Options: %s"), options);
  else
    g_string_append (text, _ ("It needs no options."));
  return g_string_free (text, FALSE);
}
