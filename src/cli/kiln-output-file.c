#include "config.h"

#include "kiln-output-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kiln-console.h"
#include "kiln-sandbox.h"
#include "kiln-text.h"

static gboolean
is_same_file (const char *path, const struct stat *target)
{
  struct stat info;

  return path != NULL && stat (path, &info) == 0 && info.st_dev == target->st_dev &&
         info.st_ino == target->st_ino;
}

static gboolean
is_source (const struct stat *target, const KilnInput *input, KilnCooked *cooked)
{
  for (const char *const *path = kiln_cooked_get_paths (cooked); *path != NULL; path++)
    if (is_same_file (*path, target))
      return TRUE;
  return is_same_file (input->project, target) ||
         (input->is_standard_input && is_same_file ("/dev/stdin", target));
}

/* These give 0 or an errno. */

static int
write_and_close (int fd, GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  int code = 0;

  if (fd < 0)
    return errno;

  for (gssize length; size > 0; data += length, size -= length)
    if ((length = TEMP_FAILURE_RETRY (write (fd, data, size))) < 0)
      {
        code = errno;
        break;
      }
  return close (fd) < 0 && code == 0 ? errno : code;
}

static int
replace_file (const char *path, const struct stat *existing, GBytes *bytes)
{
  /* A symlink stays one, and its target gets the text. */
  g_autofree char *resolved = realpath (path, NULL);
  const char *target = resolved != NULL ? resolved : path;
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *temporary = g_build_filename (folder, ".clkiln-XXXXXX", NULL);
  int fd, code;

  if ((existing != NULL && access (target, W_OK) < 0) ||
      (fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, 0666)) < 0)
    return errno;

  if (existing != NULL)
    fchmod (fd, existing->st_mode & 0777);
  code = write_and_close (fd, bytes);
  if (code == 0 && g_rename (temporary, target) < 0)
    code = errno;
  if (code != 0)
    g_unlink (temporary);
  return code;
}

static void
write_standard_output (GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  g_autofree char *shown = isatty (STDOUT_FILENO) ? kiln_text_for_display (data, size) : NULL;

  if (shown != NULL)
    kiln_print (stdout, "%s", shown);
  else
    kiln_console_write (data, size);
}

static gboolean
check_code (const char *path, int code, GError **error)
{
  if (code != 0)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("Cannot write %s: %s"), path,
                 g_strerror (code));
  return code == 0;
}

gboolean
kiln_output_file_is_standard (const char *path)
{
  return g_str_equal (path, "-") || g_str_equal (path, "/dev/stdout");
}

gboolean
kiln_output_file_would_replace (const char *path, const char *other_or_null)
{
  struct stat target;

  return stat (path, &target) == 0 && is_same_file (other_or_null, &target);
}

gboolean
kiln_output_file_check (const char *path,
                        const KilnInput *input,
                        KilnCooked *cooked,
                        GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  struct stat target;

  if (kiln_output_file_is_standard (path))
    return TRUE;
  if (stat (path, &target) < 0)
    return check_code (path, access (folder, W_OK) < 0 ? errno : 0, error);
  if (S_ISDIR (target.st_mode))
    return check_code (path, EISDIR, error);

  if (S_ISREG (target.st_mode) && is_source (&target, input, cooked))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                   _ ("Will not write %s: it is a source of the program."), path);
      return FALSE;
    }
  return check_code (path, access (path, W_OK) < 0 ? errno : 0, error);
}

void
kiln_output_file_warn_if_hidden (const char *path)
{
  g_autofree char *warning = kiln_sandbox_explain_output (path);

  if (warning != NULL)
    kiln_complain ("%s", warning);
}

gboolean
kiln_output_file_write (const char *path,
                        GBytes *bytes,
                        const KilnInput *input,
                        KilnCooked *cooked,
                        GError **error)
{
  struct stat target;
  gboolean exists = stat (path, &target) == 0;

  /* A limit on the size of files is then an error like any other. */
  (void) signal (SIGXFSZ, SIG_IGN);
  if (kiln_output_file_is_standard (path))
    {
      write_standard_output (bytes);
      return TRUE;
    }

  if (!kiln_output_file_check (path, input, cooked, error))
    return FALSE;

  if (exists && !S_ISREG (target.st_mode))
    return check_code (path, write_and_close (open (path, O_WRONLY | O_CLOEXEC), bytes), error);
  if (!check_code (path, replace_file (path, exists ? &target : NULL, bytes), error))
    return FALSE;

  kiln_output_file_warn_if_hidden (path);
  return TRUE;
}
