#include "kiln-example.h"

#include <errno.h>

#include "kiln-install.h"

#define EXAMPLE "examples/blur"
#define EXAMPLE_PROJECT "blur.kiln"

static gboolean
copy_missing (const char *from, const char *to, GError **error)
{
  g_autoptr (GDir) dir = NULL;
  const char *name;

  if (!g_file_test (from, G_FILE_TEST_IS_DIR))
    {
      g_autofree char *contents = NULL;
      gsize length;

      return g_file_test (to, G_FILE_TEST_EXISTS) ||
             (g_file_get_contents (from, &contents, &length, error) &&
              g_file_set_contents (to, contents, length, error));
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

      if (!copy_missing (child_from, child_to, error))
        return FALSE;
    }
  return dir != NULL;
}

static void
copy (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_autofree char *from = kiln_install_find_data (EXAMPLE);
  g_autofree char *to = g_build_filename (g_get_user_data_dir (), "clkiln", EXAMPLE, NULL);
  GError *error = NULL;

  if (copy_missing (from, to, &error))
    g_task_return_pointer (task, g_build_filename (to, EXAMPLE_PROJECT, NULL), g_free);
  else
    g_task_return_error (task, error);
}

void
kiln_example_copy_async (GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, user_data);

  g_task_run_in_thread (task, copy);
}

char *
kiln_example_copy_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
