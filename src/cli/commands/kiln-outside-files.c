#include "config.h"

#include "cli/commands/kiln-outside-files.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"

KilnCooked *
kiln_outside_files_choose (KilnCooked *cooked, const KilnCliArguments *arguments)
{
  return arguments->allow_outside ? cooked : kiln_cooked_get_shareable (cooked);
}

void
kiln_outside_paths_print (FILE *stream, const char *const *outside, const char *const *withheld)
{
  g_autofree char *outside_lines = g_strjoinv ("\n", (GStrv) outside);
  g_autofree char *withheld_lines = g_strjoinv ("\n", (GStrv) withheld);

  kiln_print_block (stream,
                    ngettext ("The result holds the text of this file from outside the project:",
                              "The result holds the text of these files from outside the project:",
                              g_strv_length ((GStrv) outside)),
                    outside_lines);
  kiln_print_block (
      stream,
      ngettext (
          "This file from outside the project may be private, so an #error takes its place. To include it, add --allow-outside:",
          "These files from outside the project may be private, so an #error takes the place of each. To include them, add --allow-outside:",
          g_strv_length ((GStrv) withheld)),
      withheld_lines);
}

void
kiln_outside_files_print (FILE *stream, KilnCooked *cooked)
{
  kiln_outside_paths_print (stream, kiln_cooked_get_outside_paths (cooked),
                            kiln_cooked_get_withheld_paths (cooked));
}
