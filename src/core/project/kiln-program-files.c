#include "config.h"

#include "core/project/kiln-program-files.h"

#include <glib/gi18n-lib.h>

#include "core/kiln-keys.h"
#include "core/kiln-paths.h"

/* A Variant is a list of files to cook as one, and the options that decide which headers it
 * reaches. */
typedef struct
{
  GStrv paths;
  KilnOptions *options;
} Variant;

struct _KilnProgramFiles
{
  KilnCooker *cooker;
  char *root;
  GPtrArray *variants; /* The first of these Variants is the program's own. */
  GHashTable *roles;   /* @roles maps each path to its KilnFileRole. */
};

static void
variant_free (gpointer data)
{
  Variant *variant = data;

  g_strfreev (variant->paths);
  kiln_options_free (variant->options);
  g_free (variant);
}

static void
add_variant (KilnProgramFiles *self, const char *const *paths, const KilnOptions *options)
{
  Variant *variant = g_new (Variant, 1);

  *variant = (Variant){ g_strdupv ((char **) paths), kiln_options_copy (options) };
  g_ptr_array_add (self->variants, variant);
}

KilnProgramFiles *
kiln_program_files_new (KilnCooker *cooker,
                        const char *entry,
                        const char *root,
                        const KilnOptions *options)
{
  KilnProgramFiles *self = g_new0 (KilnProgramFiles, 1);

  self->cooker = g_object_ref (cooker);
  self->root = g_strdup (root);
  self->variants = g_ptr_array_new_with_free_func (variant_free);
  self->roles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  add_variant (self, (const char *[]){ entry, NULL }, options);
  return self;
}

void
kiln_program_files_free (KilnProgramFiles *self)
{
  g_object_unref (self->cooker);
  g_free (self->root);
  g_ptr_array_unref (self->variants);
  g_hash_table_unref (self->roles);
  g_free (self);
}

void
kiln_program_files_add (KilnProgramFiles *self, const char *path, KilnFileRole role)
{
  if (role > GPOINTER_TO_UINT (g_hash_table_lookup (self->roles, path)))
    g_hash_table_insert (self->roles, g_strdup (path), GUINT_TO_POINTER (role));
}

/* An include path from the command line serves every profile. */
static void
add_profile (KilnProgramFiles *self,
             KilnProject *project,
             const char *profile,
             GPtrArray *references)
{
  const KilnOptions *own = ((const Variant *) self->variants->pdata[0])->options;
  GPtrArray *recipes = kiln_project_get_recipes (project);
  g_autoptr (KilnOptions) options = kiln_project_dup_options (project, profile, NULL);

  if (options == NULL)
    return;

  for (guint i = 0; i < kiln_options_get_length (own); i++)
    if (kiln_options_get (own, i)->kind == KILN_OPTION_INCLUDE_PATH)
      kiln_options_add (options, KILN_OPTION_INCLUDE_PATH, kiln_options_get (own, i)->value, NULL);

  for (guint i = 0; i < recipes->len; i++)
    {
      const KilnRecipe *recipe = recipes->pdata[i];
      g_autoptr (KilnOptions) joined = kiln_options_copy (options);
      gboolean has_new_options = i == 0 || kiln_options_get_length (recipe->options) > 0;

      kiln_options_extend (joined, recipe->options);
      add_variant (self, (const char *const *) recipe->sources, joined);
      for (guint j = 0; has_new_options && j < references->len; j++)
        add_variant (self, (const char *[]){ references->pdata[j], NULL }, joined);
    }
}

/* This goes by the values alone, so a set-up with a mistake in it still protects its files. */
static void
read_setups (KilnProgramFiles *self, KilnProject *project, GPtrArray *references)
{
  const char *folder = kiln_project_get_folder (project);
  g_autofree char *text = kiln_project_to_data (project);
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_auto (GStrv) groups = NULL;

  g_key_file_load_from_data (keys, text, -1, G_KEY_FILE_NONE, NULL);
  groups = g_key_file_get_groups (keys, NULL);
  for (char **group = groups; *group != NULL; group++)
    {
      g_auto (GStrv) names = g_key_file_get_keys (keys, *group, NULL, NULL);

      for (char **name = names; *name != NULL; name++)
        {
          g_autofree char *value = kiln_keys_dup_string (keys, *group, *name, NULL);
          const char *data =
              value != NULL ? kiln_binding_get_path (&(KilnBinding){ .value = g_strstrip (value) })
                            : NULL;
          g_autofree char *path = data != NULL ? kiln_path_resolve (data, folder) : NULL;

          if (path != NULL)
            kiln_program_files_add (self, path, KILN_FILE_ROLE_DATA);
          else if (value != NULL && g_str_equal (*name, "Reference"))
            g_ptr_array_add (references, kiln_path_resolve (value, folder));
        }
    }
}

void
kiln_program_files_add_project (KilnProgramFiles *self, KilnProject *project)
{
  g_auto (GStrv) profiles = kiln_project_dup_profiles (project);
  g_autoptr (GPtrArray) references = g_ptr_array_new_with_free_func (g_free);

  kiln_program_files_add (self, kiln_project_get_path (project), KILN_FILE_ROLE_PROJECT);
  read_setups (self, project, references);
  for (char **profile = profiles; *profile != NULL; profile++)
    add_profile (self, project, *profile, references);
}

static gboolean
is_source (KilnProgramFiles *self, const char *path)
{
  for (guint i = 0; i < self->variants->len; i++)
    {
      const Variant *variant = self->variants->pdata[i];
      g_auto (GStrv) sources = kiln_cooker_list_files (
          self->cooker, &(KilnSources){ (const char *const *) variant->paths }, self->root,
          variant->options);

      for (char **source = sources; *source != NULL; source++)
        if (kiln_path_is_same_file (path, *source))
          return TRUE;
    }
  return FALSE;
}

KilnFileRole
kiln_program_files_find_role (KilnProgramFiles *self, const char *path)
{
  /* A program that was opened by its source may still have a project beside it. */
  KilnFileRole found = kiln_path_is_project (path) ? KILN_FILE_ROLE_PROJECT : KILN_FILE_ROLE_NONE;
  GHashTableIter iter;
  gpointer known, role;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return KILN_FILE_ROLE_NONE;
  if (is_source (self, path))
    return KILN_FILE_ROLE_SOURCE;

  g_hash_table_iter_init (&iter, self->roles);
  while (g_hash_table_iter_next (&iter, &known, &role))
    if (kiln_path_is_same_file (path, known))
      found = MAX (found, GPOINTER_TO_UINT (role));
  return found;
}

gboolean
kiln_file_role_check (KilnFileRole role, KilnFileRole replaceable, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (role <= replaceable)
    return TRUE;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
               role == KILN_FILE_ROLE_SOURCE
                   ? _ ("Will not write %s: it is a source of the program.")
               : role == KILN_FILE_ROLE_PROJECT
                   ? _ ("Will not write %s: it is a project file.")
                   : _ ("Will not write %s: a set-up of the program reads or expects it."),
               name);
  return FALSE;
}
