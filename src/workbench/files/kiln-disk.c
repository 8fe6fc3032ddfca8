#include "config.h"

#include "workbench/files/kiln-disk.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "core/kiln-error.h"
#include "core/kiln-paths.h"
#include "core/kiln-write.h"
#include "workbench/files/kiln-writes.h"

typedef struct
{
  char *path;
  GBytes *contents;
  char *expected;
  char *checksum; /* of @contents, once the thread has run */
} Request;

static void
request_free (Request *request)
{
  g_free (request->path);
  g_clear_pointer (&request->contents, g_bytes_unref);
  g_free (request->expected);
  g_free (request->checksum);
  g_free (request);
}

static void
run_in_thread (GTaskThreadFunc func,
               const char *path,
               GBytes *contents,
               const char *expected,
               GAsyncReadyCallback callback,
               gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, user_data);
  Request *request = g_new0 (Request, 1);

  request->path = g_strdup (path);
  request->contents = contents != NULL ? g_bytes_ref (contents) : NULL;
  request->expected = g_strdup (expected);
  g_task_set_task_data (task, request, (GDestroyNotify) request_free);
  if (contents != NULL)
    kiln_writes_run (task, func);
  else
    g_task_run_in_thread (task, func);
}

void
kiln_text_file_free (KilnTextFile *self)
{
  g_free (self->path);
  g_free (self->text);
  g_free (self->checksum);
  g_free (self);
}

static GBytes *
read_descriptor (int fd, const char *name, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autofree char *limit = NULL;

  while (bytes->len <= KILN_MAX_FILE_SIZE)
    {
      guint8 chunk[1 << 16];
      gssize length = TEMP_FAILURE_RETRY (read (fd, chunk, sizeof chunk));

      if (length == 0)
        return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
      if (length < 0)
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Cannot read “%s”: %s"), name,
                       g_strerror (errno));
          return NULL;
        }
      g_byte_array_append (bytes, chunk, length);
    }

  limit = g_format_size_full (KILN_MAX_FILE_SIZE, G_FORMAT_SIZE_IEC_UNITS);
  g_set_error (error, KILN_ERROR, KILN_ERROR_LIMIT, /* Translators: a file and a size */
               _ ("“%s” is larger than %s."), name, limit);
  return NULL;
}

/* The shell has opened these already, as for "<(xclip -o)", so unlike another FIFO they have a
 * writer. */
static int
find_inherited_descriptor (const char *file)
{
  static const char *const folders[] = { "/dev/fd/", "/proc/self/fd/" };
  guint64 number;

  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    if (g_str_has_prefix (file, folders[i]) &&
        g_ascii_string_to_unsigned (file + strlen (folders[i]), 10, 0, G_MAXINT, &number, NULL))
      return (int) number;
  return g_str_equal (file, "/dev/stdin") ? STDIN_FILENO : -1;
}

GBytes *
kiln_disk_read (const char *path, GError **error)
{
  static int n_reads_of_standard_input;
  gboolean is_dash = g_str_equal (path, "-");
  int fd = is_dash ? STDIN_FILENO : find_inherited_descriptor (path);

  if (fd < 0)
    return kiln_text_read (path, error);

  if (fd == STDIN_FILENO && g_atomic_int_add (&n_reads_of_standard_input, 1) > 0)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CLOSED,
                           _ ("Standard input can be read only once."));
      return NULL;
    }
  return read_descriptor (fd, is_dash ? KILN_STANDARD_INPUT_NAME : path, error);
}

KilnTextFile *
kiln_disk_read_text (const char *path, GError **error)
{
  g_autoptr (KilnTextFile) file = g_new0 (KilnTextFile, 1);
  g_autoptr (GBytes) raw = NULL;

  if (!g_str_equal (path, "-"))
    file->path = kiln_path_normalize (path, NULL);
  raw = kiln_disk_read (file->path != NULL ? file->path : path, error);
  if (raw == NULL || (file->text = kiln_text_decode (raw, &file->format, error)) == NULL)
    return NULL;

  file->checksum = kiln_text_checksum (raw);
  return g_steal_pointer (&file);
}

static void
read_text (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  GError *error = NULL;
  KilnTextFile *file = kiln_disk_read_text (request->path, &error);

  if (file == NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, file, (GDestroyNotify) kiln_text_file_free);
}

void
kiln_disk_read_text_async (const char *path, GAsyncReadyCallback callback, gpointer user_data)
{
  run_in_thread (read_text, path, NULL, NULL, callback, user_data);
}

KilnTextFile *
kiln_disk_read_text_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
read_project (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  g_autofree char *path = kiln_path_normalize (request->path, NULL);
  GError *error = NULL;
  KilnProject *project = kiln_project_load (path, &error);

  if (project == NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, project, g_object_unref);
}

void
kiln_disk_read_project_async (const char *path, GAsyncReadyCallback callback, gpointer user_data)
{
  run_in_thread (read_project, path, NULL, NULL, callback, user_data);
}

KilnProject *
kiln_disk_read_project_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static gboolean
check_unchanged (const Request *request, GError **error)
{
  g_autoptr (GBytes) raw = NULL;
  g_autofree char *found = NULL;

  if (request->expected == NULL || !g_file_test (request->path, G_FILE_TEST_IS_REGULAR))
    return TRUE;

  raw = kiln_text_read (request->path, NULL);
  found = raw != NULL ? kiln_text_checksum (raw) : NULL;
  if (g_strcmp0 (found, request->expected) == 0 || g_strcmp0 (found, request->checksum) == 0)
    return TRUE;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                       _ ("Another program has changed the file."));
  return FALSE;
}

static void
write_file (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  GError *error = NULL;

  request->checksum = kiln_text_checksum (request->contents);
  if (check_unchanged (request, &error) &&
      kiln_write_file (request->path, request->contents, KILN_WRITE_FLAGS_NONE, &error))
    g_task_return_pointer (task, kiln_path_normalize (request->path, NULL), g_free);
  else
    g_task_return_error (task, error);
}

void
kiln_disk_write_async (const char *path,
                       GBytes *contents,
                       GAsyncReadyCallback callback,
                       gpointer user_data)
{
  run_in_thread (write_file, path, contents, NULL, callback, user_data);
}

char *
kiln_disk_write_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
kiln_disk_update_async (const char *path,
                        GBytes *contents,
                        const char *expected,
                        GAsyncReadyCallback callback,
                        gpointer user_data)
{
  run_in_thread (write_file, path, contents, expected, callback, user_data);
}

char *
kiln_disk_update_finish (GAsyncResult *result, char **checksum, GError **error)
{
  Request *request = g_task_get_task_data (G_TASK (result));

  *checksum = g_strdup (request->checksum);
  return kiln_disk_write_finish (result, error);
}
