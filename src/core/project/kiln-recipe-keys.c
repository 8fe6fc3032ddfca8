#include "config.h"

#include "core/project/kiln-recipe-keys.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/kiln-error.h"
#include "core/kiln-keys.h"
#include "core/kiln-paths.h"
#include "core/options/kiln-objects.h"
#include "core/project/kiln-folder-walk.h"
#include "core/project/kiln-fragments.h"

#define PROGRAMS_KEY "Programs"
#define PROGRAM_PREFIX "Program "
#define OBJECT_PREFIX "Object "

typedef struct
{
  const KilnRecipeKeys *from;
  GPtrArray *paths;  /* These files may be programs, in this order. */
  GHashTable *known; /* This is the set of the @paths. */
  GHashTable *named; /* These are the @paths that are spelt out, and so are programs for sure. */
  GPtrArray *joined; /* These are the KilnRecipes of the groups that have Sources. */
} Reader;

static GPtrArray *
recipe_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_recipe_free);
}

static void
add_path (Reader *self, const char *path)
{
  if (g_hash_table_add (self->known, g_strdup (path)))
    g_ptr_array_add (self->paths, g_strdup (path));
}

static void
add_named (Reader *self, const char *name)
{
  char *path = kiln_path_normalize (name, self->from->folder);

  add_path (self, path);
  g_hash_table_add (self->named, path);
}

static gboolean
read_item (Reader *self, const char *item, GError **error)
{
  g_autofree char *path = kiln_path_normalize (item, self->from->folder);
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  g_autoptr (GPtrArray) found = NULL;

  if (!is_folder && (strpbrk (item, "*?[") == NULL || g_file_test (path, G_FILE_TEST_EXISTS)))
    {
      add_named (self, item);
      return TRUE;
    }

  found = is_folder ? kiln_folder_list_sources (path, error)
                    : kiln_folder_list_matches (self->from->folder, item, error);
  if (found == NULL)
    return FALSE;

  /* A misspelt pattern must not pass for programs that all build. */
  if (found->len == 0 && !g_str_equal (item, "."))
    {
      g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT,
                   _ ("“%s” in Programs matches no source file"), item);
      return FALSE;
    }

  for (guint i = 0; i < found->len; i++)
    add_path (self, found->pdata[i]);
  return TRUE;
}

static gboolean
read_paths (Reader *self, GError **error)
{
  const KilnRecipeKeys *from = self->from;
  g_autofree char *entry = kiln_keys_dup_string (from->keys, from->main_group, "Entry", error);
  g_auto (GStrv) items = NULL;

  if (entry == NULL)
    return FALSE;
  if (*g_strchomp (entry) != '\0')
    add_named (self, entry);

  items = from->is_version_1
              ? g_new0 (char *, 1)
              : kiln_keys_dup_list (from->keys, from->main_group, PROGRAMS_KEY, error);
  if (items == NULL)
    return FALSE;

  for (char **item = items; *item != NULL; item++)
    if (!read_item (self, g_strstrip (*item), error))
      return FALSE;
  return TRUE;
}

/* The sources of the result are empty if the group gives none. */
static KilnRecipe *
read_group (const KilnRecipeKeys *from, const char *group, GError **error)
{
  g_autofree char *name = g_strstrip (g_strdup (strchr (group, ' ')));
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autofree char *string = kiln_keys_dup_string (from->keys, group, "Options", error);
  g_auto (GStrv) sources = NULL;

  if (string == NULL || !kiln_options_parse (options, string, from->folder, error) ||
      (sources = kiln_keys_dup_list (from->keys, group, "Sources", error)) == NULL)
    {
      g_prefix_error (error, "[%s]: ", group);
      return NULL;
    }

  for (char **source = sources; *source != NULL; source++)
    {
      g_autofree char *spelt = *source;

      *source = kiln_path_normalize (g_strstrip (spelt), from->folder);
    }
  return kiln_recipe_copy (&(KilnRecipe){ name, sources, options });
}

/* Adds the options of the object @name to those of a linked program, and returns its sources. */
static GStrv
read_object (const KilnRecipeKeys *from, const char *name, KilnOptions *options, GError **error)
{
  g_autofree char *group = g_strconcat (OBJECT_PREFIX, name, NULL);
  g_autoptr (KilnRecipe) object = read_group (from, group, error);
  g_autofree char *count = NULL;

  if (object == NULL)
    return NULL;
  if (*object->sources == NULL)
    {
      g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT, _ ("there is no [%s] with Sources"),
                   group);
      return NULL;
    }

  count = g_strdup_printf ("%u", g_strv_length (object->sources));
  kiln_options_add (options, KILN_OPTION_PART, count, NULL);
  kiln_options_extend (options, object->options);
  return g_steal_pointer (&object->sources);
}

/* The program's own options become those of its link. */
static gboolean
link_objects (const KilnRecipeKeys *from, KilnRecipe *recipe, GStrv names, GError **error)
{
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  g_autoptr (KilnOptions) link = recipe->options;

  recipe->options = kiln_options_new ();
  if (*recipe->sources != NULL || names[1] == NULL)
    {
      g_set_error_literal (error, KILN_ERROR, KILN_ERROR_PROJECT,
                           _ ("a program has either Sources, or at least two Objects"));
      return FALSE;
    }

  for (char **name = names; *name != NULL; name++)
    {
      g_auto (GStrv) sources = read_object (from, g_strstrip (*name), recipe->options, error);

      if (sources == NULL)
        return FALSE;
      g_strv_builder_addv (all, (const char **) sources);
    }

  kiln_options_add (recipe->options, KILN_OPTION_PART, KILN_PART_LINK, NULL);
  kiln_options_extend (recipe->options, link);
  kiln_options_add (recipe->options, KILN_OPTION_PART, KILN_PART_ALL, NULL);
  g_strfreev (recipe->sources);
  recipe->sources = g_strv_builder_end (all);
  return TRUE;
}

static KilnRecipe *
read_program (const KilnRecipeKeys *from, const char *group, GError **error)
{
  g_autoptr (KilnRecipe) recipe = read_group (from, group, error);
  g_auto (GStrv) objects = NULL;

  if (recipe == NULL)
    return NULL;

  objects = kiln_keys_dup_list (from->keys, group, "Objects", error);
  if (objects != NULL && (*objects == NULL || link_objects (from, recipe, objects, error)))
    return g_steal_pointer (&recipe);
  g_prefix_error (error, "[%s]: ", group);
  return NULL;
}

/* Adds the groups that have Sources to the reader, and returns the others. */
static GPtrArray *
read_groups (Reader *self, GError **error)
{
  g_autoptr (GPtrArray) plain = recipe_array_new ();
  g_auto (GStrv) groups = g_key_file_get_groups (self->from->keys, NULL);

  for (char **group = groups; *group != NULL && !self->from->is_version_1; group++)
    if (g_str_has_prefix (*group, PROGRAM_PREFIX))
      {
        KilnRecipe *recipe = read_program (self->from, *group, error);

        if (recipe == NULL)
          return NULL;
        g_ptr_array_add (*recipe->sources != NULL ? self->joined : plain, recipe);
      }
  return g_steal_pointer (&plain);
}

static KilnRecipe *
make_recipe (const KilnRecipeKeys *from, const char *path)
{
  g_autofree char *relative = kiln_path_relative (path, from->folder);
  g_autofree char *name = g_filename_display_name (relative);

  return kiln_recipe_new (name, path);
}

/* Gives the options of a group without Sources to the one of @files that it names. */
static gboolean
apply_group (Reader *self, const KilnRecipe *group, GPtrArray *files, GError **error)
{
  g_autofree char *path = kiln_path_normalize (group->name, self->from->folder);
  KilnRecipe *recipe = (KilnRecipe *) kiln_recipes_find (files, group->name, NULL);

  if (!g_hash_table_contains (self->known, path) && g_file_test (path, G_FILE_TEST_IS_REGULAR))
    g_ptr_array_add (files, recipe = make_recipe (self->from, path));
  if (recipe == NULL)
    {
      g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT,
                   _ ("[Program %s] has no Sources, and its name is not that of exactly one file"),
                   group->name);
      return FALSE;
    }

  add_named (self, *recipe->sources);
  kiln_options_extend (recipe->options, group->options);
  return TRUE;
}

/* Returns the set of the files that serve only as parts of other programs. */
static GHashTable *
find_parts (Reader *self)
{
  GHashTable *parts;

  if (self->paths->len == g_hash_table_size (self->named))
    return g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->joined->len; i++)
    for (char **source = ((KilnRecipe *) self->joined->pdata[i])->sources; *source != NULL;
         source++)
      add_path (self, *source);
  parts = kiln_fragments_find (self->paths, self->from->options);

  for (guint i = 0; i < self->joined->len; i++)
    {
      GStrv sources = ((KilnRecipe *) self->joined->pdata[i])->sources;

      for (gsize j = 0; sources[1] != NULL && sources[j] != NULL; j++)
        g_hash_table_add (parts, sources[j]);
    }
  return parts;
}

static GPtrArray *
collect (Reader *self, GPtrArray *files)
{
  g_autoptr (GHashTable) parts = find_parts (self);
  g_autoptr (GHashTable) taken_names = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *recipes = recipe_array_new ();

  for (guint i = 0; i < self->joined->len; i++)
    g_hash_table_add (taken_names, ((KilnRecipe *) self->joined->pdata[i])->name);

  for (guint i = 0; i < files->len; i++)
    {
      const KilnRecipe *recipe = files->pdata[i];

      if (!g_hash_table_contains (taken_names, recipe->name) &&
          (g_hash_table_contains (self->named, *recipe->sources) ||
           !g_hash_table_contains (parts, *recipe->sources)))
        g_ptr_array_add (recipes, kiln_recipe_copy (recipe));
    }
  for (guint i = 0; i < self->joined->len; i++)
    g_ptr_array_add (recipes, kiln_recipe_copy (self->joined->pdata[i]));
  return recipes;
}

static void
explain_emptiness (const KilnRecipeKeys *self, GError **error)
{
  gboolean has_programs = g_key_file_has_key (self->keys, self->main_group, PROGRAMS_KEY, NULL);

  g_set_error_literal (error, KILN_ERROR, KILN_ERROR_PROJECT,
                       self->is_version_1 && has_programs   ? _ ("Programs needs Version=2")
                       : self->takes_folder || has_programs ? _ ("it holds no OpenCL program")
                       : self->is_version_1                 ? _ ("it names no Entry file")
                                            : _ ("it names no Entry file and no Programs"));
}

GPtrArray *
kiln_recipe_keys_read (const KilnRecipeKeys *self, GError **error)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) named = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) joined = recipe_array_new ();
  g_autoptr (GPtrArray) files = recipe_array_new ();
  g_autoptr (GPtrArray) plain = NULL;
  g_autoptr (GPtrArray) recipes = NULL;
  Reader reader = { self, paths, known, named, joined };

  if (!read_paths (&reader, error) || (plain = read_groups (&reader, error)) == NULL)
    return NULL;

  /* A folder is searched only if its project names no program. A report's repro.c, for one, is a
   * mere copy of the Entry. */
  if (self->takes_folder && paths->len + joined->len + plain->len == 0 &&
      !read_item (&reader, ".", error))
    return NULL;

  for (guint i = 0; i < paths->len; i++)
    g_ptr_array_add (files, make_recipe (self, paths->pdata[i]));
  for (guint i = 0; i < plain->len; i++)
    if (!apply_group (&reader, plain->pdata[i], files, error))
      return NULL;

  recipes = collect (&reader, files);
  if (recipes->len > 0)
    return g_steal_pointer (&recipes);

  explain_emptiness (self, error);
  return NULL;
}
