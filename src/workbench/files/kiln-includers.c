#include "workbench/files/kiln-includers.h"

#include "core/kiln-paths.h"
#include "core/source/kiln-text.h"

/* The header may lie in a home folder, or in /usr/include. */
#define MAX_ENTRIES 10000
#define MAX_BYTES ((gsize) 128 << 20)

typedef struct
{
  GHashTable *includers; /* a file's name → GPtrArray of the paths that include such a file */
  GHashTable *folders;
  GCancellable *cancellable;
  guint n_entries;
  gsize n_bytes;
} Search;

static gboolean
is_name_character (char c)
{
  return strchr ("\"<>()/\\", c) == NULL;
}

/* Takes the name from "a/b.h", <a/b.h> or MACRO(a/b.h). */
static char *
dup_included_name (const char *line, const char *end)
{
  const char *name = memchr (line, '.', end - line);
  const char *name_end;

  while (name != NULL && name + 1 < end && !g_ascii_isalpha (name[1]))
    name = memchr (name + 1, '.', end - name - 1);
  if (name == NULL)
    return NULL;

  name_end = name;
  while (name > line && is_name_character (name[-1]))
    name--;
  while (name_end < end && is_name_character (*name_end))
    name_end++;
  return g_strndup (name, name_end - name);
}

static void
scan_file (Search *search, const char *path)
{
  g_autoptr (GBytes) raw = kiln_text_read (path, NULL);
  g_autofree char *text = raw != NULL ? kiln_text_decode (raw, NULL, NULL) : NULL;

  if (text == NULL)
    return;
  search->n_bytes += g_bytes_get_size (raw);

  for (const char *hash = strchr (text, '#'); hash != NULL; hash = strchr (hash + 1, '#'))
    {
      const char *word = hash + 1 + strspn (hash + 1, " \t");
      g_autofree char *name = NULL;
      GPtrArray *paths;

      if (strncmp (word, "include", strlen ("include")) != 0 ||
          (name = dup_included_name (word, strchrnul (word, '\n'))) == NULL)
        continue;

      paths = g_hash_table_lookup (search->includers, name);
      if (paths == NULL)
        {
          paths = g_ptr_array_new_with_free_func (g_free);
          g_hash_table_insert (search->includers, g_steal_pointer (&name), paths);
        }
      g_ptr_array_add (paths, g_strdup (path));
    }
}

static gboolean
may_go_on (Search *search)
{
  return search->n_entries++ < MAX_ENTRIES && search->n_bytes < MAX_BYTES &&
         !g_cancellable_is_cancelled (search->cancellable);
}

static void
scan_folder (Search *search, const char *folder, gboolean with_subfolders)
{
  g_autoptr (GDir) dir = NULL;
  const char *name;

  if (!g_hash_table_add (search->folders, g_strdup (folder)))
    return;

  dir = g_dir_open (folder, 0, NULL);
  while (dir != NULL && may_go_on (search) && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (g_str_has_suffix (name, ".cl") || kiln_path_is_header (name))
        scan_file (search, path);
      else if (with_subfolders && name[0] != '.' && !g_file_test (path, G_FILE_TEST_IS_SYMLINK))
        scan_folder (search, path, FALSE);
    }
}

static GStrv
collect_sources (Search *search, const char *header)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) reached = g_ptr_array_new ();
  GPtrArray *sources = g_ptr_array_new ();

  g_ptr_array_add (reached, (char *) header);
  for (guint i = 0; i < reached->len; i++)
    {
      g_autofree char *name = g_path_get_basename (g_ptr_array_index (reached, i));
      GPtrArray *paths = g_hash_table_lookup (search->includers, name);

      for (guint j = 0; paths != NULL && j < paths->len; j++)
        {
          char *path = g_ptr_array_index (paths, j);

          if (!g_hash_table_add (seen, path))
            continue;
          g_ptr_array_add (reached, path);
          if (!kiln_path_is_header (path))
            g_ptr_array_add (sources, g_strdup (path));
        }
    }

  g_ptr_array_sort (sources, kiln_compare_strings);
  g_ptr_array_add (sources, NULL);
  return (GStrv) g_ptr_array_free (sources, FALSE);
}

static void
find (GTask *task, gpointer source, gpointer header, GCancellable *cancellable)
{
  g_autoptr (GHashTable) includers =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *folder = g_path_get_dirname (header);
  g_autofree char *parent = g_path_get_dirname (folder);
  g_autofree char *grandparent = g_path_get_dirname (parent);
  Search search = { includers, folders, cancellable };

  scan_folder (&search, folder, TRUE);
  scan_folder (&search, parent, TRUE);
  scan_folder (&search, grandparent, FALSE);
  g_task_return_pointer (task, collect_sources (&search, header), (GDestroyNotify) g_strfreev);
}

void
kiln_includers_find_async (const char *header,
                           GCancellable *cancellable,
                           GAsyncReadyCallback callback,
                           gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_task_data (task, g_strdup (header), g_free);
  g_task_run_in_thread (task, find);
}

GStrv
kiln_includers_find_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
