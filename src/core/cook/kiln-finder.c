#include "core/cook/kiln-finder.h"

#include <string.h>

#include "core/cook/kiln-input-name.h"

#include "core/kiln-paths.h"
#include "core/source/kiln-text.h"

struct _KilnFinder
{
  KilnSourceCache *cache;
  KilnGate gate;
  char *root;
  const KilnOptions *options;
  GPtrArray *include_paths;

  GPtrArray *files;
  GHashTable *by_path;
  GHashTable *by_search; /* @by_search maps each search to its KilnFile, or to NULL. */
  GHashTable *name_uses;
  GHashTable *misses;
  GHashTable *resolved_folders;
};

static void
file_free (gpointer data)
{
  KilnFile *file = data;

  g_free (file->path);
  g_free (file->folder);
  g_free (file->name);
  g_clear_error (&file->error);
  g_free (file);
}

KilnFinder *
kiln_finder_new (KilnSourceCache *cache,
                 KilnGate gate,
                 const char *root,
                 const KilnOptions *options)
{
  KilnFinder *self = g_new0 (KilnFinder, 1);

  self->cache = cache;
  self->gate = gate;
  self->root = kiln_path_normalize (root, NULL);
  self->options = options;
  self->include_paths = g_ptr_array_new_with_free_func (g_free);
  self->files = g_ptr_array_new_with_free_func (file_free);
  self->by_path = g_hash_table_new (g_str_hash, g_str_equal);
  self->by_search = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->name_uses = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->resolved_folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->misses = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    {
      const KilnOption *option = kiln_options_get (options, i);
      g_autofree char *folder = NULL;

      if (option->kind != KILN_OPTION_INCLUDE_PATH)
        continue;
      folder = kiln_path_normalize (option->value, self->root);
      if (!g_ptr_array_find_with_equal_func (self->include_paths, folder, g_str_equal, NULL))
        g_ptr_array_add (self->include_paths, g_steal_pointer (&folder));
    }
  return self;
}

void
kiln_finder_free (KilnFinder *self)
{
  g_free (self->root);
  g_ptr_array_unref (self->include_paths);
  g_hash_table_unref (self->by_path);
  g_hash_table_unref (self->by_search);
  g_hash_table_unref (self->name_uses);
  g_hash_table_unref (self->misses);
  g_hash_table_unref (self->resolved_folders);
  g_ptr_array_unref (self->files);
  g_free (self);
}

/* @route is how the #include led there, for a file in neither the project nor an include path. */
static char *
propose_name (KilnFinder *self, const char *path, const char *route)
{
  const char *below = kiln_path_below (path, self->root);

  for (guint i = 0; below == NULL && i < self->include_paths->len; i++)
    below = kiln_path_below (path, g_ptr_array_index (self->include_paths, i));
  if (below != NULL)
    return g_strdup (below);
  return route != NULL ? g_strdup (route) : g_path_get_basename (path);
}

static char *
make_name (KilnFinder *self, const char *path, const char *route)
{
  g_autofree char *proposed = propose_name (self, path, route);
  g_autofree char *plain = kiln_text_for_display (proposed, strlen (proposed));
  char *name;

  /* A log could not spell these characters on one line. */
  for (char *p = plain; *p != '\0'; p++)
    if (g_ascii_iscntrl (*p))
      *p = '_';

  /* The name must differ from what drivers call their input, and from the names of other files. */
  name = g_strconcat (kiln_is_input_name (plain) ? "./" : "", plain, NULL);
  for (guint uses; (uses = GPOINTER_TO_UINT (g_hash_table_lookup (self->name_uses, name))) > 0;)
    {
      char *numbered = g_strdup_printf ("(%u)/%s", uses + 1, name);

      g_hash_table_insert (self->name_uses, name, GUINT_TO_POINTER (uses + 1));
      name = numbered;
    }
  g_hash_table_insert (self->name_uses, g_strdup (name), GUINT_TO_POINTER (1));
  return name;
}

/* Resolving a folder takes a system call for each of its parts, and most files share theirs. */
static char *
normalize (KilnFinder *self, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  char *resolved = g_hash_table_lookup (self->resolved_folders, folder);

  if (resolved == NULL)
    {
      resolved = kiln_path_normalize (folder, NULL);
      g_hash_table_insert (self->resolved_folders, g_steal_pointer (&folder), resolved);
    }
  return g_build_filename (resolved, name, NULL);
}

static KilnSharing
judge (KilnFinder *self, const char *path)
{
  g_autofree char *target =
      g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? kiln_path_follow (path) : normalize (self, path);

  return kiln_sharing_judge (target, KILN_SHARED_SOURCE, self->root, self->options);
}

static KilnFile *
open_file (KilnFinder *self, const char *asked, const char *route, guint next_search)
{
  g_autoptr (GError) refusal = NULL;
  const char *passed =
      self->gate.pass != NULL ? self->gate.pass (asked, self->gate.data, &refusal) : asked;
  const char *path = passed != NULL ? passed : asked;
  KilnFile *file = g_hash_table_lookup (self->by_path, path);

  if (file == NULL)
    {
      file = g_new0 (KilnFile, 1);
      file->path = g_strdup (path);
      file->folder = g_path_get_dirname (path);
      file->name = make_name (self, path, route);
      file->next_search = next_search;
      file->sharing = judge (self, path);
      file->error = g_steal_pointer (&refusal);
      if (passed != NULL)
        file->source = kiln_source_cache_get (self->cache, path, &file->error);
      g_ptr_array_add (self->files, file);
      g_hash_table_insert (self->by_path, file->path, file);
    }
  return file;
}

KilnFile *
kiln_finder_open (KilnFinder *self, const char *path)
{
  return open_file (self, path, NULL, 0);
}

/* Returns the folders to try, in order. The include paths are the last of them. */
static GPtrArray *
list_folders (KilnFinder *self, const char *header, const KilnFile *includer, gboolean next)
{
  GPtrArray *folders = g_ptr_array_new ();
  guint first = next && includer != NULL ? includer->next_search : 0;

  if (header[0] == '"' && !next)
    g_ptr_array_add (folders, includer != NULL ? includer->folder : self->root);
  for (guint i = first; i < self->include_paths->len; i++)
    g_ptr_array_add (folders, g_ptr_array_index (self->include_paths, i));
  return folders;
}

static char *
dup_bare_name (const char *header)
{
  return g_strndup (header + 1, strlen (header) - 2);
}

static char *
locate (KilnFinder *self, const char *folder, const char *name)
{
  /* The folders are normalized already, and so is a plain name in one. */
  g_autofree char *joined = g_build_filename (folder, name, NULL);
  g_autofree char *path =
      strchr (name, '/') == NULL ? g_steal_pointer (&joined) : normalize (self, joined);

  if (kiln_source_cache_has (self->cache, path))
    return g_steal_pointer (&path);
  g_hash_table_add (self->misses, g_steal_pointer (&path));
  return NULL;
}

static KilnFile *
search (KilnFinder *self, const char *name, const GPtrArray *folders, const KilnFile *includer)
{
  g_autofree char *path = NULL;

  if (g_path_is_absolute (name))
    return (path = locate (self, "/", name)) != NULL ? open_file (self, path, NULL, 0) : NULL;

  for (guint i = 0; i < folders->len; i++)
    if ((path = locate (self, g_ptr_array_index (folders, i), name)) != NULL)
      {
        gboolean is_beside = includer != NULL && g_ptr_array_index (folders, i) == includer->folder;
        g_autofree char *above = is_beside ? g_path_get_dirname (includer->name) : g_strdup (".");
        g_autofree char *route =
            g_build_filename (g_str_equal (above, ".") ? "" : above, name, NULL);

        return open_file (self, path, route, self->include_paths->len + i + 1 - folders->len);
      }
  return NULL;
}

KilnFile *
kiln_finder_find (KilnFinder *self, const char *header, const KilnFile *includer, gboolean next)
{
  g_autofree char *question = g_strconcat (header, next ? "\n" : "",
                                           includer == NULL ? ""
                                           : next           ? includer->path
                                                            : includer->folder,
                                           NULL);
  g_autoptr (GPtrArray) folders = NULL;
  g_autofree char *name = NULL;
  gpointer file;

  if (g_hash_table_lookup_extended (self->by_search, question, NULL, &file))
    return file;

  folders = list_folders (self, header, includer, next);
  name = dup_bare_name (header);
  file = search (self, name, folders, includer);
  g_hash_table_insert (self->by_search, g_steal_pointer (&question), file);
  return file;
}

void
kiln_finder_open_all (KilnFinder *self)
{
  for (guint i = 0; i < self->files->len; i++)
    {
      const KilnFile *file = g_ptr_array_index (self->files, i);

      for (guint j = 0; file->source != NULL && j < file->source->directives->len; j++)
        {
          KilnDirective *directive = kiln_source_get_directive (file->source, j);
          gboolean next = directive->kind == KILN_DIRECTIVE_INCLUDE_NEXT;
          g_autofree char *header = NULL;

          if ((next || directive->kind == KILN_DIRECTIVE_INCLUDE) &&
              (header = kiln_tokens_dup_header (kiln_directive_get_tokens (directive))) != NULL)
            kiln_finder_find (self, header, file, next);
        }
    }
}

KilnIncludeFailure *
kiln_finder_describe_failure (KilnFinder *self,
                              const char *header,
                              const KilnFile *includer,
                              gboolean next)
{
  const char *homes[] = { self->root, includer != NULL ? includer->folder : NULL, NULL };
  g_autoptr (GPtrArray) folders = list_folders (self, header, includer, next);
  g_autofree char *name = dup_bare_name (header);

  g_ptr_array_add (folders, NULL);
  return kiln_include_failure_new_for_search (name, (const char *const *) folders->pdata, homes);
}

GStrv
kiln_finder_dup_paths (KilnFinder *self)
{
  GStrv paths = g_new0 (char *, self->files->len + 1);

  for (guint i = 0; i < self->files->len; i++)
    paths[i] = g_strdup (((KilnFile *) g_ptr_array_index (self->files, i))->path);
  return paths;
}

GStrv
kiln_finder_dup_misses (KilnFinder *self)
{
  g_autofree gpointer *paths = g_hash_table_get_keys_as_array (self->misses, NULL);

  return g_strdupv ((GStrv) paths);
}
