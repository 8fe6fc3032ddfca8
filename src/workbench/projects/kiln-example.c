#include "workbench/projects/kiln-example.h"

#include <errno.h>

#include "core/kiln-write.h"
#include "engine/processes/kiln-install.h"
#include "workbench/files/kiln-writes.h"

#define EXAMPLE "examples/blur"

gboolean
kiln_copy_is_missing (const char *from, const char *to, gpointer user_data)
{
  return g_file_test (from, G_FILE_TEST_IS_DIR) || !g_file_test (to, G_FILE_TEST_EXISTS);
}

gboolean
kiln_copy_tree (const char *from,
                const char *to,
                KilnCopyFilter filter,
                gpointer user_data,
                GError **error)
{
  g_autoptr (GDir) dir = NULL;
  const char *name;

  if (!g_file_test (from, G_FILE_TEST_IS_DIR))
    {
      g_autoptr (GFile) original = g_file_new_for_path (from);
      g_autoptr (GBytes) contents = g_file_load_bytes (original, NULL, NULL, error);

      return contents != NULL && kiln_write_file (to, contents, KILN_WRITE_FLAGS_NO_SYNC, error);
    }

  if (g_mkdir_with_parents (to, 0700) != 0)
    {
      int code = errno;
      g_autofree char *shown = g_filename_display_name (to);

      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s: %s", shown,
                   g_strerror (code));
      return FALSE;
    }

  dir = g_dir_open (from, 0, error);
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *child_from = g_build_filename (from, name, NULL);
      g_autofree char *child_to = g_build_filename (to, name, NULL);

      if (filter (child_from, child_to, user_data) &&
          !kiln_copy_tree (child_from, child_to, filter, user_data, error))
        return FALSE;
    }
  return dir != NULL;
}

char *
kiln_example_dup_project (const char *folder)
{
  g_autofree char *name = g_path_get_basename (folder);
  g_autofree char *file = g_strconcat (name, ".kiln", NULL);

  return g_build_filename (g_get_user_data_dir (), "clkiln", folder, file, NULL);
}

static void
copy (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_autofree char *from = kiln_install_find_data (EXAMPLE);
  g_autofree char *project = kiln_example_dup_project (EXAMPLE);
  g_autofree char *to = g_path_get_dirname (project);
  GError *error = NULL;

  if (kiln_copy_tree (from, to, kiln_copy_is_missing, NULL, &error))
    g_task_return_pointer (task, g_steal_pointer (&project), g_free);
  else
    g_task_return_error (task, error);
}

void
kiln_example_copy_async (GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, user_data);

  kiln_writes_run (task, copy);
}

char *
kiln_example_copy_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
