#include <string.h>

#include "core/project/kiln-project.h"
#include "kiln-test-launch.h"

#define SEED 1

static KilnProject *
reopen (KilnProject *project)
{
  g_autofree char *text = kiln_project_to_data (project);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return kiln_project_parse (kiln_project_get_path (project), bytes, NULL);
}

static KilnProject *
load_sample (void)
{
  return kiln_project_load (
      g_test_get_filename (G_TEST_DIST, "data", "formats", "project-1-setups.kiln", NULL), NULL);
}

static void
test_version_1 (void)
{
  g_autoptr (KilnProject) project = load_sample ();
  g_auto (GStrv) names = kiln_project_dup_setups (project);
  g_autoptr (KilnSetup) setup = kiln_project_dup_setup (project, NULL, NULL);
  g_autoptr (KilnSetup) defaults = kiln_project_dup_setup (project, "Defaults", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpstrv (names, ((const char *[]){ "Small", "Defaults", NULL }));
  g_assert_cmpstr (setup->kernel, ==, "scale");
  g_assert_cmpstr (setup->global, ==, "N");
  g_assert_cmpstr (setup->local, ==, "2");
  g_assert_cmpstr (setup->tolerance, ==, "1e-4,1e-6");
  g_assert_cmpuint (setup->repeat, ==, 2);
  g_assert_cmpstr (setup->folder, ==, kiln_project_get_folder (project));
  g_assert_cmpstr (kiln_bindings_find (setup->arguments, "values", 0)->value, ==, "@data/in.csv");
  g_assert_cmpstr (kiln_bindings_find (setup->arguments, "factor", 1)->type, ==, "float");
  g_assert_cmpstr (kiln_bindings_find (setup->expectations, "values", 0)->value, ==, "2.5,5,2.5,5");
  g_assert_null (defaults->kernel);

  g_assert_null (kiln_project_dup_setup (project, "Large", &error));
  kiln_assert_contains (error->message, "it has: Small, Defaults");
}

static void
test_edit_keeps_the_rest (void)
{
  g_autoptr (KilnProject) project = load_sample ();
  g_autoptr (KilnSetup) setup = kiln_project_dup_setup (project, "Small", NULL);
  g_autofree char *before = kiln_project_to_data (project);
  g_autofree char *unchanged = NULL;
  g_autofree char *after = NULL;

  g_assert_true (kiln_project_set_setup (project, setup, NULL));
  unchanged = kiln_project_to_data (project);
  g_assert_cmpstr (unchanged, ==, before);

  kiln_setup_set_text (&setup->local, " ");
  kiln_bindings_set (setup->arguments, "1", NULL, "3");
  g_assert_true (kiln_project_set_setup (project, setup, NULL));
  kiln_project_remove_setup (project, "Defaults");
  after = kiln_project_to_data (project);
  kiln_assert_contains (after, "# Ones and twos.\nArg.values=@data/in.csv\n");
  kiln_assert_contains (after, "Save.values=stolen.csv\n");
  kiln_assert_contains (after, "Arg.1=3\n");
  g_assert_false (g_regex_match_simple ("Local|float|Defaults", after, 0, 0));
}

static void
test_paths_follow (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnProject) project =
      kiln_project_new (kiln_test_folder_write (folder, "top/a.kiln", ""), "a.cl");
  g_autoptr (KilnSetup) setup = kiln_test_setup_new ("kernel=k a=@in.csv ?a=@/absent/out.csv");
  g_autofree char *text = NULL;

  setup->folder = g_strdup (folder->path);
  kiln_bindings_set (setup->arguments, "b", NULL, "@");
  g_assert_true (kiln_project_set_setup (project, setup, NULL));
  text = kiln_project_to_data (project);
  kiln_assert_contains (
      text, "[Run k]\nKernel=k\nArg.a=@../in.csv\nArg.b=@\nExpect.a=@/absent/out.csv\n");
}

static void
test_home_stays (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnSetup) setup = kiln_test_setup_new ("a=@~/in.csv b=@top/~/in.csv");

  setup->folder = g_strdup (folder->path);
  kiln_setup_move (setup, kiln_test_folder_get (folder, "top"));
  g_assert_cmpstr (kiln_bindings_find (setup->arguments, "a", 0)->value, ==, "@~/in.csv");
  g_assert_cmpstr (kiln_bindings_find (setup->arguments, "b", 1)->value, ==, "@./~/in.csv");
}

static void
test_any_value_survives (void)
{
  static const char *const pieces[] = {
    "a", "1", " ", "\\", "\n", ";", "#", "=", "[", "]", "é", ":"
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (KilnProject) project = load_sample ();

  for (int i = 0; i < 200; i++)
    {
      g_autoptr (GString) text = g_string_new ("x");
      g_autoptr (KilnSetup) setup = kiln_test_setup_new ("kernel=k");
      g_autoptr (KilnProject) reopened = NULL;
      g_autoptr (KilnSetup) read = NULL;

      for (int n = 0; n < 6; n++)
        g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
      g_strchomp (text->str);
      kiln_setup_set_text (&setup->global, text->str);
      kiln_bindings_set (setup->arguments, "größe", "unsigned int", text->str);
      g_assert_true (kiln_project_set_setup (project, setup, NULL));

      reopened = reopen (project);
      read = kiln_project_dup_setup (reopened, "k", NULL);
      g_assert_cmpstr (read->global, ==, text->str);
      g_assert_cmpstr (kiln_bindings_find (read->arguments, "größe", 0)->value, ==, text->str);
      g_assert_cmpstr (kiln_bindings_find (read->arguments, "größe", 0)->type, ==, "unsigned int");
    }
}

static void
test_refusals (void)
{
  static const char *const rows[][2] = {
    { "Repeat=many", "Repeat needs a number" },
    { "Arg.a=C:\\data", "stray backslash" },
    { "Arg.=1", "a parameter’s name" },
  };
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnProject) sample = load_sample ();
  g_autoptr (KilnSetup) odd = kiln_test_setup_new ("kernel=k a[0]=1");

  /* A broken set-up does not keep the project from opening. */
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *text =
          g_strconcat ("[Kiln Project]\nVersion=1\nEntry=a.cl\n[Run Bad]\n", rows[i][0], NULL);
      g_autoptr (KilnProject) project =
          kiln_project_load (kiln_test_folder_write (folder, "a.kiln", text), NULL);
      g_autoptr (GError) error = NULL;

      g_assert_null (kiln_project_dup_setup (project, "Bad", &error));
      kiln_assert_contains (error->message, "[Run Bad]");
      kiln_assert_contains (error->message, rows[i][1]);
    }

  g_assert_false (kiln_project_set_setup (sample, odd, NULL));
  g_assert_null (kiln_project_dup_setup (sample, "k", NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/setup/version-1", test_version_1);
  g_test_add_func ("/setup/edit-keeps-the-rest", test_edit_keeps_the_rest);
  g_test_add_func ("/setup/paths-follow", test_paths_follow);
  g_test_add_func ("/setup/home-stays", test_home_stays);
  g_test_add_func ("/setup/any-value-survives", test_any_value_survives);
  g_test_add_func ("/setup/refusals", test_refusals);
  return g_test_run ();
}
