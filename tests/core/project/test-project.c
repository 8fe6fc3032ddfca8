#include <string.h>

#include "core/project/kiln-project.h"
#include "core/source/kiln-text.h"
#include "kiln-test-folder.h"

static char *
read_sample (void)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "data", "formats", "project-1.kiln", NULL), &text, NULL,
      NULL));
  return text;
}

static void
assert_options (KilnProject *project, const char *profile, const char *wanted)
{
  g_autoptr (KilnOptions) options = kiln_project_dup_options (project, profile, NULL);
  g_autofree char *string = kiln_options_to_string (options, kiln_project_get_folder (project));

  g_assert_cmpstr (string, ==, wanted);
}

static void
test_version_1 (void)
{
  static const KilnTextFormat formats[] = {
    { KILN_ENCODING_UTF8 },
    { KILN_ENCODING_UTF8, KILN_LINE_END_CRLF, TRUE },
    { KILN_ENCODING_LATIN1, KILN_LINE_END_CR },
    { KILN_ENCODING_UTF16LE, KILN_LINE_END_CRLF, TRUE },
  };
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autofree char *sample = read_sample ();

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autoptr (GBytes) raw = kiln_text_encode (sample, &formats[i], NULL);
      g_autoptr (KilnProject) project = kiln_project_load (
          kiln_test_folder_write_bytes (folder, "a.kiln", g_bytes_get_data (raw, NULL),
                                        g_bytes_get_size (raw)),
          NULL);
      const char *entry = kiln_recipe_get_entry (kiln_project_get_recipes (project)->pdata[0]);
      g_auto (GStrv) devices = kiln_project_dup_devices (project);
      g_auto (GStrv) profiles = kiln_project_dup_profiles (project);

      g_assert_cmpstr (entry, ==, kiln_test_folder_get (folder, "src/größe.cl"));
      g_assert_cmpstrv (devices, ((const char *[]){ "pocl:0", "GeForce", NULL }));
      g_assert_cmpstrv (profiles, ((const char *[]){ "Debug", "Release", NULL }));
      assert_options (project, "Debug", "-I \"my libs\" -I ../common -cl-opt-disable -DN=4");
      assert_options (
          project, NULL,
          "-I \"my libs\" -I ../common -cl-std=CL1.2 -D\"T=unsigned int\" -cl-fast-relaxed-math -cl-nv-verbose -O5  -x");
    }
}

static void
test_unknown_survives (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autofree char *sample = read_sample ();
  g_autoptr (KilnProject) project =
      kiln_project_load (kiln_test_folder_write (folder, "a.kiln", sample), NULL);
  g_autoptr (KilnOptions) debug = kiln_project_dup_options (project, "Debug", NULL);
  g_autofree char *untouched = NULL;
  g_autofree char *changed = NULL;

  g_assert_true (kiln_project_set_options (project, "Debug", debug, NULL));
  untouched = kiln_project_to_data (project);
  g_assert_cmpstr (untouched, ==, sample);

  g_assert_true (kiln_project_set_options (project, "Release", debug, NULL));
  changed = kiln_project_to_data (project);
  kiln_assert_contains (changed, "# A project in format version 1");
  kiln_assert_contains (changed, "Colour=blue");
  kiln_assert_contains (changed, "Options=-cl-opt-disable -DN=4\nNote=fast");
  kiln_assert_contains (changed, "[Elsewhere]\nKey=value");
}

static void
test_new_project_moves (void)
{
  g_autoptr (KilnTestFolder) here = kiln_test_folder_new ();
  g_autoptr (KilnTestFolder) there = kiln_test_folder_new ();
  g_autoptr (KilnProject) project = kiln_project_new (kiln_test_folder_get (here, "a.kiln"),
                                                      kiln_test_folder_write (here, "a.cl", ""));
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autoptr (KilnProject) moved = NULL;
  g_autofree char *data = NULL;

  kiln_test_folder_write (here, "first.h", "");
  kiln_options_parse (options, "-I a;b -include first.h -DS=\\\"\\n\\\"", here->path, NULL);
  g_assert_true (kiln_project_set_options (project, "Größe 2", options, NULL));
  g_assert_false (kiln_project_set_options (project, "a]\n[b", options, NULL));
  data = kiln_project_to_data (project);
  g_assert_null (strstr (data, here->path));

  moved = kiln_project_load (kiln_test_folder_write (there, "a.kiln", data), NULL);
  assert_options (moved, "Größe 2", "-I a;b -include first.h -D\"S=\\\"\\\\n\\\"\"");
  kiln_project_remove_profile (moved, "Größe 2");
  assert_options (moved, NULL, "-I a;b");
}

static void
test_as_typed (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnProject) project = kiln_project_load (
      kiln_test_folder_write (
          folder, "a.kiln",
          "[Kiln Project] \nVersion=1 \nEntry=a.cl \nIncludePaths=a; b; \n"
          "Devices=pocl; \nDefaultProfile=release \n"
          "[Profile Debug]\n"
          "[Profile Release]\nVendorSwitches=-cl-nv-verbose ; \nVerbatim=-x; \n"),
      NULL);
  g_auto (GStrv) devices = NULL;

  g_assert_nonnull (project);
  devices = kiln_project_dup_devices (project);
  g_assert_cmpstrv (devices, ((const char *[]){ "pocl", NULL }));
  assert_options (project, NULL, "-I a -I b -cl-nv-verbose -x");

  kiln_project_set_default_profile (project, "Debug");
  assert_options (project, NULL, "-I a -I b");
}

static void
test_refusals (void)
{
  static const char *const rows[][2] = {
    { "[Kiln Project]\nVersion=3\nEntry=a.cl\n", "format version 3, from a newer Kiln" },
    { "[Kiln Project]\nEntry=a.cl\n", "Version=1" },
    { "[Kiln Project]\nVersion=1 # first\n", "“1 # first” is no version" },
    { "[Kiln Project]\nVersion=\"2\"\n", "write Version=2," },
    { "[Kiln Project]\nVersion=1\n", "no Entry" },
    { "[Kiln Project]\nVersion=1\nEntry=a.cl\nIncludePaths=..\\lib;\n",
      "IncludePaths has a stray backslash" },
    { "[Kiln Project]\nVersion=1\nEntry=src\\a.cl\n", "stray backslash" },
    { "[Kiln Project]\nVersion=1\nEntry=a.cl\n[Profile P]\nOptions=-D\n",
      "[Profile P]: The option -D needs" },
    { "[Kiln Project]\nVersion=1\nEntry=a.cl\n[Profile P]\nVendorSwitches=-load;\n", "-load" },
    { "kernel void k () {}\n", "kernel void" },
  };
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (
          kiln_project_load (kiln_test_folder_write (folder, "bad.kiln", rows[i][0]), &error));
      kiln_assert_contains (error->message, "bad.kiln");
      kiln_assert_contains (error->message, rows[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/project/version-1", test_version_1);
  g_test_add_func ("/project/unknown-survives", test_unknown_survives);
  g_test_add_func ("/project/new-project-moves", test_new_project_moves);
  g_test_add_func ("/project/as-typed", test_as_typed);
  g_test_add_func ("/project/refusals", test_refusals);
  return g_test_run ();
}
