/* GLib's functions for writing files do not serve here. g_file_replace() empties the old file first
 * when it cannot make a new one, and g_file_set_contents() loses the file's links, owner and
 * permissions. */

#include "config.h"

#include "core/kiln-write.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <limits.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/kiln-memory.h"
#include "core/kiln-paths.h"

#define MAX_LINKS 40

/* The functions that return an int return 0 or an errno. */

static int
write_all (int fd, GBytes *contents)
{
  gsize size;
  const char *data = g_bytes_get_data (contents, &size);

  for (gssize length; size > 0; data += length, size -= length)
    if ((length = TEMP_FAILURE_RETRY (write (fd, data, size))) < 0)
      return errno;
  return 0;
}

/* Some file systems report a full disk only here. @code is the result so far. */
static int
finish (int fd, KilnWriteFlags flags, int code)
{
  if (code == 0 && (flags & KILN_WRITE_FLAGS_NO_SYNC) == 0 && fsync (fd) != 0 && errno != EINVAL)
    code = errno;
  return close (fd) != 0 && code == 0 ? errno : code;
}

static int
write_stream (const char *path, GBytes *contents)
{
  int fd = open (path, O_WRONLY | O_CLOEXEC);

  return fd >= 0 ? finish (fd, KILN_WRITE_FLAGS_NO_SYNC, write_all (fd, contents)) : errno;
}

static int
copy_ownership (int fd, const struct stat *old)
{
  struct stat info;

  if (fstat (fd, &info) != 0)
    return errno;
  if ((info.st_uid != old->st_uid || info.st_gid != old->st_gid) &&
      fchown (fd, old->st_uid, old->st_gid) != 0)
    return EPERM;

  /* This fails on a file system that has no permissions to keep. */
  fchmod (fd, old->st_mode & 0777);
  return 0;
}

/* What a killed writer leaves is named after its file, if there is room in the name. */
static char *
make_draft_template (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);

  return g_strconcat (folder, "/", strlen (name) < NAME_MAX / 2 ? name : "", ".XXXXXX", NULL);
}

static int
write_and_rename (const char *path, const struct stat *old, GBytes *contents, KilnWriteFlags flags)
{
  g_autofree char *draft = make_draft_template (path);
  gboolean is_private = old != NULL || (flags & KILN_WRITE_FLAGS_PRIVATE) != 0;
  int fd = g_mkstemp_full (draft, O_WRONLY | O_CLOEXEC, is_private ? 0600 : 0666);
  int code;

  if (fd < 0)
    return errno;

  code = old != NULL ? copy_ownership (fd, old) : 0;
  code = finish (fd, flags, code == 0 ? write_all (fd, contents) : code);
  if (code == 0 && g_rename (draft, path) != 0)
    code = errno;
  if (code != 0)
    g_unlink (draft);
  return code;
}

/* This claims the room first, so that a full disk leaves the old contents. */
static int
write_in_place (const char *path, const struct stat *old, GBytes *contents, KilnWriteFlags flags)
{
  off_t size = (off_t) g_bytes_get_size (contents);
  int fd = open (path, O_WRONLY | O_CLOEXEC);
  int code;

  if (fd < 0)
    return errno;

  code = size > 0 ? posix_fallocate (fd, 0, size) : 0;
  if (code != 0)
    {
      /* The old time keeps a tool such as make from taking the file for new. */
      if (ftruncate (fd, old->st_size) == 0)
        futimens (fd, (struct timespec[]){ old->st_atim, old->st_mtim });
    }
  else if ((code = write_all (fd, contents)) == 0 && ftruncate (fd, size) != 0)
    code = errno;
  return finish (fd, flags, code);
}

/* Unlike realpath(), this also follows a symlink whose target is yet to be made. */
static char *
follow_links (const char *path)
{
  char *target = g_strdup (path);

  for (guint i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (target, NULL);
      g_autofree char *folder = g_path_get_dirname (target);

      if (link == NULL)
        break;
      kiln_take_string (&target, kiln_path_normalize (link, folder));
    }
  return target;
}

static int
write_regular_file (const char *path, GBytes *contents, KilnWriteFlags flags)
{
  g_autofree char *target = follow_links (path);
  struct rlimit limit;
  struct stat old;
  int code;

  /* Writing past this limit would raise a signal that ends the process. */
  if (getrlimit (RLIMIT_FSIZE, &limit) == 0 && g_bytes_get_size (contents) > limit.rlim_cur)
    return EFBIG;

  if (stat (target, &old) != 0)
    return write_and_rename (target, NULL, contents, flags);

  /* A new file cannot stand in for one with hard links, for somebody else's, for one in a
   * read-only folder, or for a mount point. */
  code = old.st_nlink > 1 ? EPERM : write_and_rename (target, &old, contents, flags);
  if (code == EPERM || code == EACCES || code == EROFS || code == EBUSY)
    return write_in_place (target, &old, contents, flags);
  return code;
}

static gboolean
fail (const char *path, GIOErrorEnum kind, const char *reason, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, G_IO_ERROR, kind, _ ("Cannot write %s: %s"), name, reason);
  return FALSE;
}

static gboolean
check_code (const char *path, int code, GError **error)
{
  return code == 0 || fail (path, g_io_error_from_errno (code), g_strerror (code), error);
}

gboolean
kiln_write_check (const char *path, KilnWriteFlags flags, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  struct stat info;

  if (stat (path, &info) != 0)
    return check_code (path, errno != ENOENT || access (folder, W_OK) != 0 ? errno : 0, error);
  if (S_ISDIR (info.st_mode))
    return check_code (path, EISDIR, error);
  if (!S_ISREG (info.st_mode) && (flags & KILN_WRITE_FLAGS_STREAMS) == 0)
    return fail (path, G_IO_ERROR_NOT_REGULAR_FILE, _ ("it is not a regular file"), error);

  /* The system would let root through. */
  if ((info.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0)
    return fail (path, G_IO_ERROR_PERMISSION_DENIED, _ ("the file is read-only"), error);
  return check_code (path, access (path, W_OK) != 0 ? errno : 0, error);
}

gboolean
kiln_write_file (const char *path, GBytes *contents, KilnWriteFlags flags, GError **error)
{
  struct stat info;

  g_return_val_if_fail (path != NULL && contents != NULL, FALSE);

  if (!kiln_write_check (path, flags, error))
    return FALSE;
  if (stat (path, &info) == 0 && !S_ISREG (info.st_mode))
    return check_code (path, write_stream (path, contents), error);
  return check_code (path, write_regular_file (path, contents, flags), error);
}

gboolean
kiln_write_text (const char *path, const char *text, KilnWriteFlags flags, GError **error)
{
  g_autoptr (GBytes) contents = g_bytes_new_static (text, strlen (text));

  return kiln_write_file (path, contents, flags, error);
}
