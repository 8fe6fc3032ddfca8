#include "kiln-test-judge.h"

#include <string.h>

#include "kiln-test-cook.h"

static KilnOptions *
parse_options (const char *entry, const char *string)
{
  g_autofree char *folder = g_path_get_dirname (entry);
  g_autoptr (GError) error = NULL;
  KilnOptions *options = kiln_options_new ();

  kiln_options_parse (options, string, folder, &error);
  g_assert_no_error (error);
  return options;
}

KilnOptions *
kiln_test_options_new (const char *string)
{
  return parse_options ("main.cl", string);
}

KilnCooked *
kiln_test_cook (const char *entry, const char *options)
{
  g_autoptr (KilnOptions) parsed = parse_options (entry, options);
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autoptr (GError) error = NULL;
  KilnCooked *cooked = kiln_test_cook_file (cooker, entry, parsed, &error);

  g_assert_no_error (error);
  return cooked;
}

const char *
kiln_test_get_text (KilnCooked *cooked)
{
  return g_bytes_get_data (kiln_cooked_get_text (cooked), NULL);
}

/* One "file:line:tokens" row for each line of clang's output that holds any. */
static char *
list_rows (char *preprocessed)
{
  g_autofree char *file = g_strdup ("");
  GString *rows = g_string_new (NULL);
  guint64 number = 0;

  for (char *line; (line = strsep (&preprocessed, "\n")) != NULL; number++)
    if (g_str_has_prefix (line, "# ") && g_ascii_isdigit (line[2]))
      {
        number = g_ascii_strtoull (line + 2, &line, 10) - 1;
        *strrchr (line, '"') = '\0';
        g_free (file);
        file = g_path_get_basename (line + 2);
      }
    else if (line[strspn (line, " \t")] != '\0')
      {
        g_string_append_printf (rows, "\n%s:%" G_GUINT64_FORMAT ":", file, number);
        for (; *line != '\0'; line++)
          if (!g_ascii_isspace (*line))
            g_string_append_c (rows, *line);
      }
  return g_string_free (rows, FALSE);
}

/* Returns what clang makes of @path, after what it makes of @first unless that is NULL. On an error
 * it returns NULL, with clang's words in @complaint. */
static char *
run_clang (const char *first,
           const char *path,
           const KilnOptions *options,
           gboolean with_paths,
           char **complaint)
{
  static const char *const flags[KILN_OPTION_VERBATIM + 1] = {
    [KILN_OPTION_DEFINE] = "-D",
    [KILN_OPTION_UNDEFINE] = "-U",
    [KILN_OPTION_INCLUDE_PATH] = "-I",
    [KILN_OPTION_INCLUDE_FILE] = "-include",
  };
  g_autoptr (GStrvBuilder) command = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *output = NULL;
  g_auto (GStrv) argv = NULL;
  int status;

  g_strv_builder_add_many (command, KILN_TEST_CLANG, "-E", "-xcl", "-cl-std=CL1.2", "-cl-no-stdinc",
                           "-nostdinc", "-w", path, NULL);

  /* For an ordinary second input, clang would start itself again. */
  if (first != NULL)
    g_strv_builder_add_many (command, "-Xclang", first, NULL);
  for (guint i = 0; i < kiln_options_get_length (options); i++)
    {
      const KilnOption *option = kiln_options_get (options, i);

      if (flags[option->kind] != NULL && (with_paths || option->kind <= KILN_OPTION_UNDEFINE))
        g_strv_builder_add_many (command, flags[option->kind], option->value, NULL);
    }

  argv = g_strv_builder_end (command);

  /* With descriptors to close, GLib would fork, which is slow under a sanitizer. */
  g_spawn_sync (NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL,
                &output, complaint, &status, &error);
  g_assert_no_error (error);
  return status == 0 ? g_steal_pointer (&output) : NULL;
}

static char *
preprocess (const char *path, const KilnOptions *options, gboolean with_paths, char **complaint)
{
  g_autofree char *output = run_clang (NULL, path, options, with_paths, complaint);

  return output != NULL ? list_rows (output) : NULL;
}

/* Starting clang takes most of the time, so one process reads both files, each afresh. That fails
 * if either has an error, or if the @options have paths, which only @entry may get. */
static gboolean
preprocess_together (const char *entry,
                     const char *cooked,
                     const KilnOptions *options,
                     char **wanted,
                     char **got)
{
  g_autofree char *marker = g_strdup_printf ("\n# 1 \"%s\"\n", cooked);
  g_autofree char *complaint = NULL;
  g_autofree char *output = NULL;
  char *border;

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    if (kiln_options_get (options, i)->kind > KILN_OPTION_UNDEFINE)
      return FALSE;

  output = run_clang (entry, cooked, options, FALSE, &complaint);
  if (output == NULL || (border = strstr (output, marker)) == NULL)
    return FALSE;

  *border = '\0';
  *wanted = list_rows (output);
  *got = list_rows (border + 1);
  return TRUE;
}

KilnJudgement
kiln_test_judge (const char *entry, KilnCooked *cooked, const char *options)
{
  g_autoptr (KilnOptions) parsed = parse_options (entry, options);
  g_autoptr (KilnTestFolder) alone = kiln_test_folder_new ();
  const char *path = kiln_test_folder_write (alone, "cooked.cl", kiln_test_get_text (cooked));
  g_autofree char *original_complaint = NULL;
  g_autofree char *complaint = NULL;
  g_autofree char *wanted = NULL;
  g_autofree char *got = NULL;

  if (!preprocess_together (entry, path, parsed, &wanted, &got))
    {
      wanted = preprocess (entry, parsed, TRUE, &original_complaint);
      got = preprocess (path, parsed, FALSE, &complaint);
    }

  if (wanted == NULL)
    {
      g_test_message ("%s", original_complaint);
      g_assert_true (got == NULL || kiln_cooked_get_faults (cooked)->len > 0);
      return KILN_JUDGED_ORIGINAL_BAD;
    }

  g_assert_cmpuint (kiln_cooked_get_faults (cooked)->len, ==, 0);
  if (got == NULL)
    {
      g_test_message ("%s", complaint);
      kiln_assert_contains (complaint, "\"Kiln: ");
      return KILN_JUDGED_OBJECTS;
    }

  g_assert_cmpstr (got, ==, wanted);
  return KILN_JUDGED_SAME;
}
