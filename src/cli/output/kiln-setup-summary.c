#include "config.h"

#include "cli/output/kiln-setup-summary.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"

static guint
count_failed (const KilnSetupSummary *self)
{
  return self->failed != NULL ? self->failed->len : 0;
}

void
kiln_setup_summary_add (KilnSetupSummary *self, const char *title, gboolean has_passed)
{
  if (has_passed)
    {
      self->n_passed++;
      return;
    }

  if (self->failed == NULL)
    self->failed = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_ptr_array_add (self->failed, g_strdup (title));
}

void
kiln_setup_summary_print (const KilnSetupSummary *self)
{
  guint n_failed = count_failed (self), n_run = self->n_passed + n_failed;
  g_autofree char *titles = n_failed > 0 ? g_strjoinv (", ", (char **) self->failed->pdata) : NULL;

  kiln_print_styled (stdout, n_failed > 0 ? KILN_STYLE_ERROR : KILN_STYLE_GOOD,
                     ngettext ("%u of %u set-up passed", "%u of %u set-ups passed", n_run),
                     self->n_passed, n_run);
  if (n_failed > 0)
    /* Translators: a number of set-ups, and their names */
    kiln_print (stdout, _ (" · %u failed: %s"), n_failed, titles);
  if (self->n_left_out > 0)
    kiln_print (stdout, _ (" · %u left out"), self->n_left_out);
  kiln_print (stdout, "\n");
}

void
kiln_setup_summary_add_to_json (const KilnSetupSummary *self, JsonBuilder *json)
{
  kiln_json_begin_object (json, "summary");
  kiln_json_add_int (json, "passed", self->n_passed);
  kiln_json_add_int (json, "failed", count_failed (self));
  kiln_json_add_int (json, "left_out", self->n_left_out);
  json_builder_end_object (json);
}

void
kiln_setup_summary_clear (KilnSetupSummary *self)
{
  g_clear_pointer (&self->failed, g_ptr_array_unref);
}
