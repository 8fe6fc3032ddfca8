#include "config.h"

#include "kiln-output-file.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kiln-console.h"
#include "kiln-sandbox.h"
#include "kiln-text.h"
#include "kiln-write.h"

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
  struct stat target;

  if (kiln_output_file_is_standard (path))
    return TRUE;
  if (stat (path, &target) == 0 && S_ISREG (target.st_mode) && is_source (&target, input, cooked))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                   _ ("Will not write %s: it is a source of the program."), path);
      return FALSE;
    }
  return kiln_write_check (path, KILN_WRITE_FLAGS_STREAMS, error);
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
  /* A limit on the size of files is then an error like any other. */
  (void) signal (SIGXFSZ, SIG_IGN);
  if (kiln_output_file_is_standard (path))
    {
      write_standard_output (bytes);
      return TRUE;
    }

  if (!kiln_output_file_check (path, input, cooked, error) ||
      !kiln_write_file (path, bytes, KILN_WRITE_FLAGS_STREAMS, error))
    return FALSE;

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    kiln_output_file_warn_if_hidden (path);
  return TRUE;
}
