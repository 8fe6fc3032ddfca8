#include "config.h"

#include "workbench/lessons/kiln-handout-files.h"

#include <glib/gi18n.h>

#include "core/data/kiln-array-file.h"
#include "core/kiln-paths.h"
#include "core/project/kiln-folder-walk.h"

typedef struct
{
  const char *folder;
  GPtrArray *references; /* @references holds paths. */
  GHashTable *files;
} Gathering;

static gboolean
is_solution (const Gathering *self, const char *path)
{
  g_autofree char *solution = g_build_filename (self->folder, KILN_LESSON_SOLUTION, ".", NULL);
  g_autofree char *folder = kiln_path_follow (solution);

  for (guint i = 0; i < self->references->len; i++)
    if (kiln_path_is_same_file (path, self->references->pdata[i]))
      return TRUE;
  return kiln_path_below (path, folder) != NULL;
}

static gboolean
add_file (Gathering *self, const char *path, GError **error)
{
  g_autofree char *target = kiln_path_follow (path);
  g_autofree char *relative = kiln_path_relative (path, self->folder);
  g_autofree char *shown = g_filename_display_name (relative);
  g_autoptr (GFile) file = g_file_new_for_path (target);
  GBytes *contents = NULL;

  if (g_hash_table_contains (self->files, relative))
    return TRUE;

  if (is_solution (self, target))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 _ ("The students would need “%s”, which is part of the solution."), shown);
  else if (kiln_path_below (path, self->folder) == NULL ||
           kiln_path_below (target, self->folder) == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 _ ("The students would need “%s”, which lies outside the lesson. Copy it in."),
                 shown);
  else if (g_file_test (target, G_FILE_TEST_IS_REGULAR))
    contents = g_file_load_bytes (file, NULL, NULL, error);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 _ ("The students would need “%s”, which is not a file."), shown);

  if (contents != NULL)
    g_hash_table_insert (self->files, g_steal_pointer (&relative), contents);
  return contents != NULL;
}

static gboolean
add_texts (Gathering *self, GError **error)
{
  g_autoptr (GPtrArray) paths = kiln_folder_list_matches (self->folder, "lesson*.md", error);

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    if (kiln_path_is_lesson_text (paths->pdata[i]) && !add_file (self, paths->pdata[i], error))
      return FALSE;
  return paths != NULL;
}

static gboolean
add_program (Gathering *self,
             KilnCooker *cooker,
             const KilnRecipe *recipe,
             const KilnOptions *of_profile,
             GError **error)
{
  g_autoptr (KilnOptions) options = kiln_options_copy (of_profile);
  g_auto (GStrv) paths = NULL;

  kiln_options_extend (options, recipe->options);
  paths = kiln_cooker_list_files (cooker, &(KilnSources){ (const char *const *) recipe->sources },
                                  self->folder, options);
  for (char **path = paths; *path != NULL; path++)
    if (!add_file (self, *path, error))
      return FALSE;
  return TRUE;
}

static gboolean
add_programs (Gathering *self, KilnProject *project, KilnCooker *cooker, GError **error)
{
  g_auto (GStrv) profiles = kiln_project_dup_profiles (project);
  GPtrArray *recipes = kiln_project_get_recipes (project);

  for (char **profile = profiles; *profile != NULL; profile++)
    {
      g_autoptr (KilnOptions) options = kiln_project_dup_options (project, *profile, error);

      if (options == NULL)
        return FALSE;
      for (guint i = 0; i < recipes->len; i++)
        if (!add_program (self, cooker, recipes->pdata[i], options, error))
          return FALSE;
    }
  return TRUE;
}

static gboolean
add_data (Gathering *self, const KilnSetup *setup, GError **error)
{
  g_autoptr (GPtrArray) lists = kiln_setup_list_bindings (setup);

  for (guint i = 0; i < lists->len; i++)
    for (guint j = 0; j < ((GPtrArray *) lists->pdata[i])->len; j++)
      {
        const char *spelt = kiln_binding_get_path (((GPtrArray *) lists->pdata[i])->pdata[j]);
        g_autofree char *path = spelt != NULL ? kiln_path_resolve (spelt, self->folder) : NULL;

        if (path == NULL)
          continue;
        if (g_path_is_absolute (spelt) || *spelt == '~')
          {
            g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("The path “%s” would not work for the students. Make it relative."),
                         spelt);
            return FALSE;
          }
        if (!add_file (self, path, error))
          return FALSE;
      }
  return TRUE;
}

static gboolean
has_own_expectation (const KilnSetup *setup, const KilnRun *run, const KilnRunBuffer *buffer)
{
  for (guint i = 0; i < setup->expectations->len; i++)
    if (kiln_run_find_buffer (run, ((KilnBinding *) setup->expectations->pdata[i])->name) == buffer)
      return TRUE;
  return FALSE;
}

static char *
choose_name (const Gathering *self, const KilnSetup *setup, const KilnRunBuffer *buffer)
{
  g_autofree char *words = g_strconcat (setup->name, "-", buffer->name, NULL);
  g_autofree char *plain =
      g_strcanon (g_ascii_strdown (words, -1), G_CSET_a_2_z G_CSET_DIGITS "_", '-');
  const char *stem = plain + strspn (plain, "-");
  const char *extension = buffer->is_raw ? "bin" : "npy";
  GString *name = g_string_new (NULL);

  g_string_printf (name, "expected/%.64s.%s", stem, extension);
  for (guint n = 2; g_hash_table_contains (self->files, name->str); n++)
    g_string_printf (name, "expected/%.64s-%u.%s", stem, n, extension);
  return g_string_free (name, FALSE);
}

/* Makes @setup expect as data what its reference wrote in @run. */
static gboolean
replace_reference (Gathering *self, KilnSetup *setup, const KilnRun *run, GError **error)
{
  for (guint i = 0; i < run->buffers->len; i++)
    {
      const KilnRunBuffer *buffer = run->buffers->pdata[i];
      g_autofree char *name = NULL;
      g_autofree char *value = NULL;
      GBytes *contents;

      if (buffer->expected == NULL || has_own_expectation (setup, run, buffer))
        continue;

      name = choose_name (self, setup, buffer);
      value = g_strconcat ("@", name, NULL);
      contents = kiln_array_encode (buffer->expected, kiln_array_format_for_path (name), error);
      if (contents == NULL)
        return FALSE;
      g_hash_table_insert (self->files, g_steal_pointer (&name), contents);
      kiln_bindings_set (setup->expectations, buffer->name, NULL, value);
    }
  g_clear_pointer (&setup->reference, g_free);
  return TRUE;
}

static gboolean
add_project (Gathering *self, const KilnProof *proof, GError **error)
{
  const char *path = kiln_lesson_get_project_path (proof->lesson);
  g_autoptr (GBytes) raw = kiln_project_to_bytes (proof->lesson->project);
  g_autoptr (KilnProject) project = kiln_project_parse (path, raw, error);

  for (guint i = 0; project != NULL && self->references->len > 0 && i < proof->of_solution->len;
       i++)
    {
      const KilnExamResult *result = proof->of_solution->pdata[i];
      g_autoptr (KilnSetup) setup = kiln_project_dup_setup (project, result->name, error);

      if (setup == NULL ||
          (setup->reference != NULL && !(replace_reference (self, setup, result->run, error) &&
                                         kiln_project_set_setup (project, setup, error))))
        return FALSE;
    }

  if (project != NULL)
    g_hash_table_insert (self->files, g_path_get_basename (path), kiln_project_to_bytes (project));
  return project != NULL;
}

GHashTable *
kiln_handout_gather_files (const KilnProof *proof, KilnCooker *cooker, GError **error)
{
  g_autoptr (GHashTable) files =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  g_autoptr (GPtrArray) references = g_ptr_array_new_with_free_func (g_free);
  Gathering self = { proof->lesson->folder, references, files };
  GPtrArray *setups = kiln_exam_get_setups (proof->lesson->exam);

  for (guint i = 0; i < setups->len; i++)
    {
      const KilnSetup *setup = setups->pdata[i];

      if (setup->reference != NULL)
        g_ptr_array_add (references, kiln_path_resolve (setup->reference, self.folder));
    }
  for (guint i = 0; i < setups->len; i++)
    if (!add_data (&self, setups->pdata[i], error))
      return NULL;

  return add_texts (&self, error) && add_programs (&self, proof->lesson->project, cooker, error) &&
                 add_project (&self, proof, error)
             ? g_steal_pointer (&files)
             : NULL;
}
