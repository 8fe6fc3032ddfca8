#include "workbench/problems/kiln-mark-table.h"

typedef struct
{
  GArray *marks;
  guint counts[KILN_SEVERITY_ERROR + 1];
} File;

struct _KilnMarkTable
{
  GHashTable *files; /* path → File */
};

static void
file_free (File *file)
{
  g_array_unref (file->marks);
  g_free (file);
}

KilnMarkTable *
kiln_mark_table_new (void)
{
  KilnMarkTable *self = g_new0 (KilnMarkTable, 1);

  self->files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) file_free);
  return self;
}

void
kiln_mark_table_free (KilnMarkTable *self)
{
  g_hash_table_unref (self->files);
  g_free (self);
}

static gboolean
is_at_own_place (const KilnMark *mark)
{
  return !mark->on_include && !mark->on_original;
}

void
kiln_mark_table_add (KilnMarkTable *self, const char *path, KilnMark mark)
{
  File *file = g_hash_table_lookup (self->files, path);

  if (file == NULL)
    {
      file = g_new0 (File, 1);
      file->marks = g_array_new (FALSE, FALSE, sizeof (KilnMark));
      g_hash_table_insert (self->files, g_strdup (path), file);
    }

  g_array_append_val (file->marks, mark);
  if (is_at_own_place (&mark))
    file->counts[kiln_problem_get_severity (mark.problem)]++;
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  const KilnMark *x = a, *y = b;

  return (x->position.line > y->position.line) - (x->position.line < y->position.line);
}

void
kiln_mark_table_finish (KilnMarkTable *self, GHashTable *heirs)
{
  GHashTableIter iter;
  File *file;

  g_hash_table_iter_init (&iter, self->files);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &file))
    {
      g_array_sort (file->marks, compare_lines);
      for (guint i = 0; i < file->marks->len; i++)
        {
          KilnMark *mark = &g_array_index (file->marks, KilnMark, i);
          KilnProblem *heir = g_hash_table_lookup (heirs, mark->problem);

          if (heir != NULL)
            mark->problem = heir;
        }
    }
}

void
kiln_mark_table_follow_edit (KilnMarkTable *self, const char *path, const KilnEdit *edit)
{
  File *file = g_hash_table_lookup (self->files, path);

  for (guint i = 0; file != NULL && i < file->marks->len; i++)
    {
      KilnMark *mark = &g_array_index (file->marks, KilnMark, i);

      mark->position = kiln_edit_move (edit, mark->position);
      if (is_at_own_place (mark))
        kiln_problem_follow_edit (mark->problem, edit);
    }
}

guint
kiln_mark_table_count (KilnMarkTable *self, const char *path, KilnSeverity severity)
{
  const File *file = g_hash_table_lookup (self->files, path);

  return file != NULL ? file->counts[severity] : 0;
}

static guint
count_marks_before (GArray *marks, guint64 line)
{
  guint low = 0, high = marks->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (marks, KilnMark, middle).position.line < line)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

const KilnMark *
kiln_mark_table_get (KilnMarkTable *self,
                     const char *path,
                     guint first_line,
                     guint last_line,
                     guint *n_marks)
{
  const File *file = g_hash_table_lookup (self->files, path);
  guint first;

  *n_marks = 0;
  if (file == NULL)
    return NULL;

  first = count_marks_before (file->marks, first_line);
  *n_marks = count_marks_before (file->marks, (guint64) last_line + 1) - first;
  return &g_array_index (file->marks, KilnMark, first);
}
