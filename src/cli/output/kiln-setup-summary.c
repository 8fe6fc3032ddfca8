#include "config.h"

#include "cli/output/kiln-setup-summary.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "core/source/kiln-text.h"

#define MAX_NAMES 40

static guint
count (GPtrArray *names)
{
  return names != NULL ? names->len : 0;
}

static void
add_name (GPtrArray **names, const char *name)
{
  if (*names == NULL)
    *names = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_ptr_array_add (*names, g_strdup (name));
}

static char *
join (GPtrArray *names)
{
  return names != NULL ? kiln_names_join ((const char *const *) names->pdata, MAX_NAMES) : NULL;
}

void
kiln_setup_summary_add (KilnSetupSummary *self, const char *title, gboolean has_passed)
{
  if (has_passed)
    self->n_passed++;
  else
    add_name (&self->failed, title);
}

void
kiln_setup_summary_add_unreadable (KilnSetupSummary *self, const char *file)
{
  add_name (&self->unreadable, file);
}

void
kiln_setup_summary_print (const KilnSetupSummary *self)
{
  guint n_failed = count (self->failed), n_run = self->n_passed + n_failed;
  g_autofree char *titles = join (self->failed);
  g_autofree char *files = join (self->unreadable);

  kiln_print_styled (stdout, n_failed > 0 || files != NULL ? KILN_STYLE_ERROR : KILN_STYLE_GOOD,
                     ngettext ("%u of %u set-up passed", "%u of %u set-ups passed", n_run),
                     self->n_passed, n_run);
  if (n_failed > 0)
    /* Translators: a number of set-ups, and their names */
    kiln_print (stdout, _ (" · %u failed: %s"), n_failed, titles);
  if (files != NULL)
    /* Translators: a number of files, and their names */
    kiln_print (stdout,
                ngettext (" · %u file could not be run: %s", " · %u files could not be run: %s",
                          count (self->unreadable)),
                count (self->unreadable), files);
  if (self->n_left_out > 0)
    kiln_print (stdout, _ (" · %u left out"), self->n_left_out);
  kiln_print (stdout, "\n");
}

void
kiln_setup_summary_add_to_json (const KilnSetupSummary *self, JsonBuilder *json)
{
  kiln_json_begin_object (json, "summary");
  kiln_json_add_int (json, "passed", self->n_passed);
  kiln_json_add_int (json, "failed", count (self->failed));
  kiln_json_add_int (json, "left_out", self->n_left_out);
  if (self->unreadable != NULL)
    kiln_json_add_int (json, "unreadable", count (self->unreadable));
  json_builder_end_object (json);
}

void
kiln_setup_summary_clear (KilnSetupSummary *self)
{
  g_clear_pointer (&self->failed, g_ptr_array_unref);
  g_clear_pointer (&self->unreadable, g_ptr_array_unref);
}
