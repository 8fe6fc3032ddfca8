#include "workbench/problems/kiln-merger.h"

#include "core/kiln-memory.h"

struct _KilnMerger
{
  GPtrArray *origins;
  GPtrArray *problems;
  GHashTable *by_key;
  GHashTable *note_keys;
};

static void
merged_free (gpointer data)
{
  KilnMerged *merged = data;

  kiln_diagnostic_unref (merged->diagnostic);
  g_ptr_array_unref (merged->notes);
  g_ptr_array_unref (merged->origins);
  g_free (merged);
}

KilnMerger *
kiln_merger_new (void)
{
  KilnMerger *self = g_new (KilnMerger, 1);

  self->origins = g_ptr_array_new_with_free_func (g_free);
  self->problems = g_ptr_array_new_with_free_func (merged_free);
  self->by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->note_keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
kiln_merger_free (KilnMerger *self)
{
  g_hash_table_unref (self->note_keys);
  g_hash_table_unref (self->by_key);
  g_ptr_array_unref (self->problems);
  g_ptr_array_unref (self->origins);
  g_free (self);
}

KilnPosition
kiln_origin_follow (const KilnOrigin *self, const KilnPlace *place)
{
  KilnPosition position = kiln_place_get_position (place);

  if (place->path == NULL)
    return (KilnPosition){ 0 };
  if (self->edit_log == NULL)
    return position;
  return kiln_edit_log_follow (self->edit_log, self->revision, place->path, position);
}

char *
kiln_merger_dup_key (const KilnDiagnostic *diagnostic, KilnPosition position)
{
  g_autofree char *gist = kiln_diagnostic_dup_gist (diagnostic);
  const char *file = diagnostic->place.path;

  /* What is in none of the user's files is told apart by what the log says. */
  if (file == NULL)
    {
      file = diagnostic->file != NULL ? diagnostic->file : "";
      position = (KilnPosition){ diagnostic->line, diagnostic->column };
    }
  return g_strdup_printf ("%d %u %u %s\n%s", diagnostic->severity, position.line,
                          position.character, file, gist);
}

static void
add_note (KilnMerger *self, KilnMerged *problem, KilnDiagnostic *note, const char *key)
{
  if ((note->place.path != NULL || note->file != NULL ||
       problem->notes->len < KILN_MAX_PLACELESS_NOTES) &&
      g_hash_table_add (self->note_keys, g_strdup_printf ("%p %s", (void *) problem, key)))
    g_ptr_array_add (problem->notes, kiln_diagnostic_ref (note));
}

/* Takes @key. */
static KilnMerged *
add_report (KilnMerger *self,
            KilnDiagnostic *diagnostic,
            KilnPosition position,
            char *key,
            KilnOrigin *origin)
{
  g_autofree char *scoped = key;
  KilnMerged *problem;

  if (diagnostic->place.path == NULL && origin->program != NULL)
    kiln_take_string (&scoped, g_strjoin ("\n", key, origin->program, NULL));

  problem = g_hash_table_lookup (self->by_key, scoped);
  if (problem == NULL)
    {
      problem = g_new (KilnMerged, 1);
      *problem = (KilnMerged){ kiln_diagnostic_ref (diagnostic), position,
                               kiln_diagnostic_array_new (), g_ptr_array_new () };
      g_ptr_array_add (self->problems, problem);
      g_hash_table_insert (self->by_key, g_steal_pointer (&scoped), problem);
    }
  if (!g_ptr_array_find (problem->origins, origin, NULL))
    g_ptr_array_add (problem->origins, origin);
  return problem;
}

const KilnMerged *
kiln_merger_add (KilnMerger *self, GPtrArray *diagnostics, const KilnOrigin *origin)
{
  KilnOrigin *kept = g_memdup2 (origin, sizeof *origin);
  KilnMerged *first_error = NULL;
  KilnMerged *problem = NULL;

  g_ptr_array_add (self->origins, kept);
  for (guint i = 0; diagnostics != NULL && i < diagnostics->len; i++)
    {
      KilnDiagnostic *diagnostic = diagnostics->pdata[i];
      KilnPosition position = kiln_origin_follow (origin, &diagnostic->place);
      g_autofree char *key = kiln_merger_dup_key (diagnostic, position);

      if (diagnostic->severity == KILN_SEVERITY_NOTE && problem != NULL &&
          problem->diagnostic->severity != KILN_SEVERITY_NOTE)
        add_note (self, problem, diagnostic, key);
      else
        problem = add_report (self, diagnostic, position, g_steal_pointer (&key), kept);

      if (first_error == NULL && diagnostic->severity == KILN_SEVERITY_ERROR)
        first_error = problem;
    }
  return first_error;
}

GPtrArray *
kiln_merger_get_problems (KilnMerger *self)
{
  return self->problems;
}
