#include "config.h"

#include "cli/output/kiln-program-summary.h"

#include <glib/gi18n.h>

typedef struct
{
  const KilnInput *input;
  gboolean has_failed;
} Program;

struct _KilnProgramSummary
{
  GPtrArray *programs;
  GHashTable *by_key;
  gboolean is_due;
  gboolean has_several_files;
};

KilnProgramSummary *
kiln_program_summary_new (void)
{
  KilnProgramSummary *self = g_new0 (KilnProgramSummary, 1);

  self->programs = g_ptr_array_new_with_free_func (g_free);
  self->by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
kiln_program_summary_free (KilnProgramSummary *self)
{
  g_hash_table_unref (self->by_key);
  g_ptr_array_unref (self->programs);
  g_free (self);
}

static void
add (KilnProgramSummary *self, const KilnInput *input, gboolean has_failed)
{
  g_autofree char *key =
      g_strdup_printf ("%u %s\n%s", input->item->literal, input->name, input->item->program);
  Program *program = g_hash_table_lookup (self->by_key, key);

  if (program == NULL)
    {
      program = g_new0 (Program, 1);
      program->input = input;
      g_ptr_array_add (self->programs, program);
      g_hash_table_insert (self->by_key, g_steal_pointer (&key), program);
    }
  program->has_failed |= has_failed;
  self->is_due |= kiln_input_is_one_of_many (input);
  self->has_several_files |= input->name != ((Program *) self->programs->pdata[0])->input->name;
}

void
kiln_program_summary_add (KilnProgramSummary *self, const KilnOutcome *outcome)
{
  add (self, outcome->input, kiln_outcome_get_exit_status (outcome) != KILN_EXIT_OK);
}

void
kiln_program_summary_add_unread (KilnProgramSummary *self, const KilnInput *input)
{
  add (self, input, TRUE);
}

static char *
dup_name (KilnProgramSummary *self, const KilnInput *input)
{
  if (self->has_several_files && !kiln_input_is_one_of_many (input))
    return g_strdup (input->name);
  if (self->has_several_files && input->project != NULL)
    return g_strdup_printf ("%s (%s)", input->item->name, input->name);
  return g_strdup (input->item->name);
}

static GStrv
list_failed (KilnProgramSummary *self)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < self->programs->len; i++)
    {
      const Program *program = self->programs->pdata[i];

      if (program->has_failed)
        g_ptr_array_add (names, dup_name (self, program->input));
    }
  return (GStrv) g_ptr_array_free (names, FALSE);
}

void
kiln_program_summary_print (KilnProgramSummary *self)
{
  g_auto (GStrv) failed = list_failed (self);
  g_autofree char *names = g_strjoinv (", ", failed);
  guint n_programs = self->programs->len, n_failed = g_strv_length (failed);

  if (!self->is_due)
    return;

  kiln_print (stdout, "\n");
  kiln_print_styled (stdout, n_failed > 0 ? KILN_STYLE_ERROR : KILN_STYLE_GOOD,
                     ngettext ("%u of %u program built", "%u of %u programs built", n_programs),
                     n_programs - n_failed, n_programs);
  if (n_failed > 0)
    kiln_print (stdout, _ (" · %u failed: %s"), n_failed, names);
  kiln_print (stdout, "\n");
}

void
kiln_program_summary_add_to_json (KilnProgramSummary *self, JsonBuilder *json)
{
  g_auto (GStrv) failed = list_failed (self);

  kiln_json_begin_object (json, "summary");
  kiln_json_add_int (json, "programs", self->programs->len);
  kiln_json_add_int (json, "built", self->programs->len - g_strv_length (failed));
  kiln_json_add_int (json, "failed", g_strv_length (failed));
  kiln_json_add_strv (json, "failed_programs", (const char *const *) failed);
  json_builder_end_object (json);
}
