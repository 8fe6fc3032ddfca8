#include "config.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "core/source/kiln-host-language.h"
#include "workbench/symbols/kiln-scope.h"

/* A lone file may lie in a home folder. */
#define MAX_NEIGHBOUR_ENTRIES 5000
#define MAX_NEIGHBOUR_BYTES ((gsize) 32 << 20)

void
kiln_scope_file_free (KilnScopeFile *self)
{
  g_free (self->path);
  g_free (self->name);
  g_free (self->text);
  g_free (self);
}

const KilnScopeFile *
kiln_scope_find_file (const KilnScope *self, const char *path)
{
  return path != NULL ? g_hash_table_lookup (self->files_by_path, path) : NULL;
}

gboolean
kiln_scope_program_has_file (const KilnScopeProgram *self, const KilnScopeFile *file)
{
  return g_ptr_array_find (self->files, file, NULL);
}

static char *
read_text (KilnScope *self, const char *path, GError **error)
{
  GBytes *unsaved = g_hash_table_lookup (self->unsaved, path);
  g_autoptr (GBytes) raw = unsaved != NULL ? g_bytes_ref (unsaved) : kiln_text_read (path, error);
  g_autofree char *name = g_filename_display_name (path);
  char *text = raw != NULL ? kiln_text_decode (raw, NULL, error) : NULL;

  if (raw != NULL && text == NULL)
    g_prefix_error (error, "%s: ", name);
  return text;
}

/* A file that symlinks give several names is one file, so that it is changed once. */
static KilnScopeFile *
ensure_file (KilnScope *self, const char *path, KilnScopeRole role, GError **error)
{
  KilnScopeFile *file = g_hash_table_lookup (self->files_by_path, path);
  g_autofree char *target = NULL;
  g_autofree char *relative = NULL;
  char *text;

  if (file != NULL)
    return file;

  target = kiln_path_follow (path);
  file = g_hash_table_lookup (self->files_by_path, target);
  if (file == NULL)
    {
      if (!g_hash_table_contains (self->unsaved, path) &&
          g_hash_table_contains (self->unsaved, target))
        file = ensure_file (self, target, role, error);
      else if ((text = read_text (self, path, error)) != NULL)
        {
          relative = kiln_path_relative (path, self->root);
          file = g_new (KilnScopeFile, 1);
          *file = (KilnScopeFile){ g_strdup (path),
                                   g_filename_display_name (relative),
                                   text,
                                   role,
                                   self->files->len,
                                   g_hash_table_lookup (self->unsaved, path) != NULL,
                                   kiln_path_below (target, self->root) == NULL };
          g_ptr_array_add (self->files, file);
          g_hash_table_insert (self->files_by_path, g_steal_pointer (&target), file);
        }
    }
  if (file != NULL)
    g_hash_table_insert (self->files_by_path, g_strdup (path), file);
  return file;
}

static gboolean
load_program (KilnScope *self, KilnScopeProgram *program, KilnCooker *cooker, GError **error)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_auto (GStrv) listed = NULL;

  for (char **source = program->sources; *source != NULL; source++)
    {
      KilnScopeFile *file = ensure_file (self, *source, KILN_SCOPE_SOURCE, error);

      if (file == NULL)
        return FALSE;

      /* What the project names is part of it, wherever it lies. */
      file->is_outside = FALSE;
      g_strv_builder_add (paths, *source);
    }

  listed = kiln_cooker_list_files (cooker, &(KilnSources){ (const char *const *) program->sources },
                                   self->root, program->options);
  if (listed != NULL)
    g_strv_builder_addv (paths, (const char **) listed);
  program->paths = g_strv_builder_end (paths);
  for (char **path = program->paths; *path != NULL; path++)
    {
      KilnScopeFile *file = ensure_file (self, *path, KILN_SCOPE_SOURCE, NULL);

      if (file != NULL && !kiln_scope_program_has_file (program, file))
        g_ptr_array_add (program->files, file);
    }
  return TRUE;
}

static void
tell_cooker (gpointer path, gpointer contents, gpointer cooker)
{
  kiln_cooker_set_unsaved (cooker, path, contents);
}

/* A reference is not needed to build, so it may well be missing. */
gboolean
kiln_scope_load (KilnScope *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();

  g_hash_table_foreach (self->unsaved, tell_cooker, cooker);
  for (guint i = 0; i < self->programs->len; i++)
    {
      KilnScopeProgram *program = self->programs->pdata[i];

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (program->reference_of != NULL)
        {
          kiln_take_string (&program->sources[0], kiln_path_resolve (program->name, self->root));
          load_program (self, program, cooker, NULL);
        }
      else if (!load_program (self, program, cooker, error))
        return FALSE;
    }

  if (self->project_path != NULL)
    {
      KilnScopeFile *file = ensure_file (self, self->project_path, KILN_SCOPE_PROJECT, NULL);

      if (file != NULL)
        file->is_outside = FALSE;
      if (file != NULL && self->is_lone)
        {
          g_free (file->name);
          file->name = g_strdup (_ ("Set-ups"));
        }
    }
  return TRUE;
}

static gboolean
may_name_symbols (const char *name)
{
  return kiln_path_is_source (name) || kiln_host_language_find (name) != NULL;
}

static GPtrArray *
list_folder (const char *folder, guint limit)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && paths->len < limit && (name = g_dir_read_name (dir)) != NULL)
    if (name[0] != '.')
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, kiln_compare_strings);
  return paths;
}

void
kiln_scope_load_neighbours (KilnScope *self, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) paths = list_folder (self->root, MAX_NEIGHBOUR_ENTRIES);
  gsize n_bytes = 0;

  /* The nearest come first, since a folder's entries go to the end of the list. */
  for (guint i = 0;
       i < paths->len && n_bytes < MAX_NEIGHBOUR_BYTES && !g_cancellable_is_cancelled (cancellable);
       i++)
    {
      const char *path = paths->pdata[i];
      const KilnScopeFile *file;

      if (g_file_test (path, G_FILE_TEST_IS_SYMLINK))
        continue;
      if (g_file_test (path, G_FILE_TEST_IS_DIR))
        g_ptr_array_extend_and_steal (paths,
                                      list_folder (path, MAX_NEIGHBOUR_ENTRIES - paths->len));
      else if (may_name_symbols (path) &&
               (file = ensure_file (self, path, KILN_SCOPE_NEIGHBOUR, NULL)) != NULL &&
               file->role == KILN_SCOPE_NEIGHBOUR)
        n_bytes += strlen (file->text);
    }
}
