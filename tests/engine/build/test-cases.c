/* Each program in tests/data/cases has its first error where its case.json says. */

#include <json-glib/json-glib.h>

#include "core/kiln-paths.h"
#include "kiln-test-rig.h"

static void
set_options (KilnTestRig *rig, JsonArray *array, const char *folder)
{
  g_autofree const char **words = g_new0 (const char *, json_array_get_length (array) + 1);

  for (guint i = 0; i < json_array_get_length (array); i++)
    words[i] = json_array_get_string_element (array, i);

  kiln_test_rig_set_options (rig, "", NULL);
  for (guint i = 0, taken; words[i] != NULL; i += taken)
    {
      taken = kiln_options_add_words (rig->options, words + i, folder, NULL);
      g_assert_cmpuint (taken, >, 0);
    }
}

static void
check_case (KilnTestRig *rig, const char *folder, JsonObject *expected)
{
  const char *expected_file = json_object_get_string_member (expected, "file");
  g_autofree char *entry = g_build_filename (folder, "main.cl", NULL);
  g_autoptr (KilnBuild) build = NULL;
  GAsyncResult *result = NULL;
  const KilnDiagnostic *first;
  const char *file;

  set_options (rig, json_object_get_array_member (expected, "options"), folder);
  kiln_test_rig_start_file (rig, entry, NULL, &result);
  build = kiln_test_rig_finish (rig, &result);
  kiln_assert_status (build, json_object_get_boolean_member (expected, "ok") ? "ok" : "failed");
  if (build->status == KILN_BUILD_OK)
    return;

  first = kiln_test_find_first (build, KILN_SEVERITY_ERROR);
  file = first->file != NULL && *first->file == '/' ? kiln_path_below (first->file, folder) : NULL;
  g_assert_cmpstr (file != NULL ? file : first->file, ==, expected_file);
  g_assert_cmpint (first->line, ==, json_object_get_int_member (expected, "line"));
  if (json_object_has_member (expected, "column"))
    g_assert_cmpint (first->column, ==, json_object_get_int_member (expected, "column"));
  kiln_assert_contains (first->message, json_object_get_string_member (expected, "contains"));
}

static void
test_cases (gconstpointer driver)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new (driver);
  g_autofree char *root =
      kiln_path_normalize (g_test_get_filename (G_TEST_DIST, "data", "cases", NULL), NULL);
  g_autoptr (GDir) cases = g_dir_open (root, 0, NULL);
  guint n_checked = 0;
  const char *name;

  if (rig == NULL)
    return;

  while ((name = g_dir_read_name (cases)) != NULL)
    {
      g_autofree char *folder = g_build_filename (root, name, NULL);
      g_autofree char *path = g_build_filename (folder, "case.json", NULL);
      g_autoptr (JsonParser) parser = json_parser_new ();
      JsonObject *expected;
      const char *drivers;

      g_assert_true (json_parser_load_from_file (parser, path, NULL));
      expected = json_node_get_object (json_parser_get_root (parser));
      drivers = json_object_get_string_member (expected, "drivers");
      if (g_str_equal (drivers, "any") || g_str_equal (drivers, driver))
        {
          g_test_message ("%s", name);
          check_case (rig, folder, expected);
          n_checked++;
        }
    }
  g_assert_cmpuint (n_checked, >=, 10);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_add_for_each_driver ("/cases", test_cases);
  return g_test_run ();
}
