#include "config.h"

#include "core/export/kiln-bundle-folder.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "core/kiln-write.h"

typedef struct
{
  KilnBundle *bundle;
  char *folder;
} Request;

static gboolean
exists (const char *path)
{
  GStatBuf info;

  return g_lstat (path, &info) == 0;
}

gboolean
kiln_bundle_check_folder (const char *folder, GError **error)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  g_autofree char *name = g_filename_display_name (folder);

  if (!exists (folder) || (listing != NULL && g_dir_read_name (listing) == NULL))
    return TRUE;

  g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_EXISTS,
      _ ("“%s” exists and is not an empty folder. Kiln replaces nothing, so name a new folder."),
      name);
  return FALSE;
}

static gboolean
check_call (int result, GError **error)
{
  int code = errno;

  if (result != 0)
    g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return result == 0;
}

static void
remove_files (const KilnBundle *self, const char *folder, guint count)
{
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *path =
          g_build_filename (folder, g_array_index (self->files, KilnBundleFile, i).name, NULL);

      g_unlink (path);
    }
}

static gboolean
fill_folder (const KilnBundle *self, const char *folder, GError **error)
{
  for (guint i = 0; i < self->files->len; i++)
    {
      const KilnBundleFile *file = &g_array_index (self->files, KilnBundleFile, i);
      g_autofree char *path = g_build_filename (folder, file->name, NULL);

      if (!kiln_write_file (path, file->contents, KILN_WRITE_FLAGS_NONE, error))
        {
          remove_files (self, folder, i);
          return FALSE;
        }
    }
  return TRUE;
}

/* The folder gets its name only when it is whole. */
static gboolean
create_folder (const KilnBundle *self, const char *parent, const char *folder, GError **error)
{
  g_autofree char *draft = g_build_filename (parent, ".clkiln-folder-XXXXXX", NULL);

  if (!check_call (g_mkdtemp_full (draft, 0777) == NULL, error))
    return FALSE;
  if (fill_folder (self, draft, error) && check_call (g_rename (draft, folder), error))
    return TRUE;

  remove_files (self, draft, self->files->len);
  g_rmdir (draft);
  return FALSE;
}

static gboolean
create_with_parents (const KilnBundle *self, const char *folder, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (folder);
  g_autoptr (GPtrArray) missing = g_ptr_array_new_with_free_func (g_free);
  char *above = g_strdup (parent);

  for (; !exists (above) && !g_str_equal (above, "."); above = g_path_get_dirname (above))
    g_ptr_array_add (missing, above);
  g_free (above);

  if (check_call (g_mkdir_with_parents (parent, 0777), error) &&
      create_folder (self, parent, folder, error))
    return TRUE;

  for (guint i = 0; i < missing->len; i++)
    g_rmdir (missing->pdata[i]);
  return FALSE;
}

gboolean
kiln_bundle_write (const KilnBundle *self, const char *folder, GError **error)
{
  g_autoptr (GString) path = g_string_new (folder);
  g_autofree char *name = g_filename_display_name (folder);

  while (path->len > 1 && path->str[path->len - 1] == '/')
    g_string_truncate (path, path->len - 1);
  if (!kiln_bundle_check_folder (path->str, error))
    return FALSE;

  /* A folder that exists is kept, since it may be a mount point or somebody's working folder. */
  if (exists (path->str) ? fill_folder (self, path->str, error)
                         : create_with_parents (self, path->str, error))
    return TRUE;

  /* Translators: followed by a reason */
  g_prefix_error (error, _ ("Cannot write the folder “%s”: "), name);
  return FALSE;
}

static void
request_free (gpointer data)
{
  Request *request = data;

  kiln_bundle_unref (request->bundle);
  g_free (request->folder);
  g_free (request);
}

static void
write_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  g_autoptr (GString) folder = g_string_new (request->folder);
  GError *error = NULL;

  for (guint n = 2; exists (folder->str); n++)
    g_string_printf (folder, "%s-%u", request->folder, n);

  if (kiln_bundle_write (request->bundle, folder->str, &error))
    g_task_return_pointer (task, g_strdup (folder->str), g_free);
  else
    g_task_return_error (task, error);
}

void
kiln_bundle_write_async (KilnBundle *self,
                         const char *folder,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, user_data);
  Request *request = g_new (Request, 1);

  *request = (Request){ kiln_bundle_ref (self), g_strdup (folder) };
  g_task_set_source_tag (task, kiln_bundle_write_async);
  g_task_set_task_data (task, request, request_free);
  g_task_run_in_thread (task, write_in_thread);
}

char *
kiln_bundle_write_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
