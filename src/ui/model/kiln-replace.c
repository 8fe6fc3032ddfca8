#include "config.h"

#include "kiln-replace.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static gboolean
replace_by_rename (const char *path, GBytes *contents, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GCancellable) abandon = g_cancellable_new ();
  g_autoptr (GOutputStream) stream = NULL;
  gsize length;
  const void *bytes = g_bytes_get_data (contents, &length);

  stream = G_OUTPUT_STREAM (g_file_replace (file, NULL, FALSE, G_FILE_CREATE_NONE, NULL, error));
  if (stream == NULL)
    return FALSE;
  if (length == 0 || g_output_stream_write_all (stream, bytes, length, NULL, NULL, error))
    return g_output_stream_close (stream, NULL, error);

  /* A plain close would put the partial file in the place of the old one. */
  g_cancellable_cancel (abandon);
  g_output_stream_close (stream, abandon, NULL);
  return FALSE;
}

/* Claims the room first, so that a full disk leaves the old contents. Returns an errno, or 0. */
static int
overwrite (int fd, off_t old_size, GBytes *contents)
{
  gsize length;
  const char *bytes = g_bytes_get_data (contents, &length);
  int code = length > 0 ? posix_fallocate (fd, 0, length) : 0;

  if (code != 0)
    return ftruncate (fd, old_size) == 0 ? code : errno;

  for (gsize done = 0; done < length;)
    {
      gssize written = TEMP_FAILURE_RETRY (write (fd, bytes + done, length - done));

      if (written < 0)
        return errno;
      done += written;
    }
  return ftruncate (fd, length) == 0 && fsync (fd) == 0 ? 0 : errno;
}

static gboolean
replace_in_place (const char *path, off_t old_size, GBytes *contents, GError **error)
{
  int fd = open (path, O_WRONLY | O_CLOEXEC);
  int code = fd >= 0 ? overwrite (fd, old_size, contents) : errno;

  if (fd >= 0)
    close (fd);
  if (code != 0)
    g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return code == 0;
}

/* Where a new file cannot stand in for the old one, GIO would empty that before it writes. */
static gboolean
can_stand_in (const char *path, const struct stat *info)
{
  g_autofree char *folder = g_path_get_dirname (path);
  gboolean can_own =
      geteuid () == 0 ||
      (info->st_uid == geteuid () && (info->st_gid == getegid () || group_member (info->st_gid)));

  return info->st_nlink == 1 && can_own && access (folder, W_OK) == 0;
}

gboolean
kiln_replace_file (const char *path, GBytes *contents, GError **error)
{
  /* Given a symlink, GIO would write in place. */
  g_autofree char *target = realpath (path, NULL);
  struct stat info;

  if (target == NULL || stat (target, &info) != 0 || !S_ISREG (info.st_mode))
    return replace_by_rename (path, contents, error);

  /* The system would let root through. */
  if ((info.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                           _ ("The file is read-only."));
      return FALSE;
    }
  return can_stand_in (target, &info) ? replace_by_rename (target, contents, error)
                                      : replace_in_place (target, info.st_size, contents, error);
}
