#include "config.h"

#include "cli/output/kiln-output-file.h"

#include <signal.h>
#include <unistd.h>

#include "cli/base/kiln-console.h"
#include "core/kiln-sandbox.h"
#include "core/kiln-write.h"
#include "core/source/kiln-text.h"

static KilnFileRole
find_role (const char *path, const KilnInput *input)
{
  g_autoptr (KilnProgramFiles) files =
      kiln_program_files_new (input->cooker, input->entry, input->root, input->options);
  KilnProject *project = kiln_program_get_project (input->program);

  if (project != NULL)
    kiln_program_files_add_project (files, project);
  if (input->is_standard_input)
    kiln_program_files_add (files, "/dev/stdin", KILN_FILE_ROLE_SOURCE);
  return kiln_program_files_find_role (files, path);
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
kiln_output_file_check (const char *path,
                        const KilnInput *input,
                        KilnFileRole replaceable,
                        GError **error)
{
  return kiln_output_file_is_standard (path) ||
         (kiln_file_role_check (find_role (path, input), replaceable, path, error) &&
          kiln_write_check (path, KILN_WRITE_FLAGS_STREAMS, error));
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
                        KilnFileRole replaceable,
                        GError **error)
{
  /* A limit on the size of files is then an error like any other. */
  (void) signal (SIGXFSZ, SIG_IGN);
  if (kiln_output_file_is_standard (path))
    {
      write_standard_output (bytes);
      return TRUE;
    }

  if (!kiln_output_file_check (path, input, replaceable, error) ||
      !kiln_write_file (path, bytes, KILN_WRITE_FLAGS_STREAMS, error))
    return FALSE;

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    kiln_output_file_warn_if_hidden (path);
  return TRUE;
}
