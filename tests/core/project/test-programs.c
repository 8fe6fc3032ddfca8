#include <string.h>
#include <unistd.h>

#include "core/project/kiln-project.h"
#include "core/source/kiln-text.h"
#include "kiln-test-folder.h"

#define HEAD "[Kiln Project]\nVersion=2\n"
#define KERNEL "kernel void k (global int *p) {}\n"

static void
assert_programs (const char *path, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnProject) project = kiln_project_load (path, &error);
  g_autofree char *names = NULL;

  g_assert_no_error (error);
  names = kiln_recipes_dup_names (kiln_project_get_recipes (project));
  g_assert_cmpstr (names, ==, expected);
}

static void
test_version_2 (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (GBytes) sample = kiln_text_read (
      g_test_get_filename (G_TEST_DIST, "data", "formats", "project-2.kiln", NULL), NULL);
  g_autoptr (KilnProject) project = NULL;
  g_autoptr (KilnSetup) setup = NULL;
  g_autofree char *options = NULL;
  g_autofree char *text = NULL;
  const KilnRecipe *recipe;

  kiln_test_folder_write (folder, "kernels/heat.cl", KERNEL);
  kiln_test_folder_write (folder, "kernels/life.cl", KERNEL);
  project = kiln_project_parse (kiln_test_folder_get (folder, "p.kiln"), sample, NULL);
  g_assert_true (kiln_project_check (project, NULL));
  g_assert_cmpuint (kiln_project_get_recipes (project)->len, ==, 3);

  recipe = kiln_recipes_find (kiln_project_get_recipes (project), "heat.cl", NULL);
  options = kiln_options_to_string (recipe->options, NULL);
  g_assert_cmpstr (recipe->name, ==, "kernels/heat.cl");
  kiln_assert_contains (options, "RATE=0.2f");

  recipe = kiln_recipes_find (kiln_project_get_recipes (project), "gemm", NULL);
  g_assert_cmpstr (recipe->sources[0], ==, kiln_test_folder_get (folder, "common.opencl"));
  g_assert_cmpstr (kiln_recipe_get_entry (recipe), ==,
                   kiln_test_folder_get (folder, "xgemm.opencl"));

  setup = kiln_project_dup_setup (project, "Heat", NULL);
  g_assert_cmpuint (setup->steps->len, ==, 1);
  kiln_project_remove_setup (project, "Heat");
  text = kiln_project_to_data (project);
  g_assert_null (strstr (text, "[Step"));
  kiln_assert_contains (text, "Version=2");
}

static void
test_version_follows_setups (void)
{
  g_autoptr (KilnProject) project = kiln_project_new ("/p/p.kiln", "a.cl");
  g_autoptr (KilnSetup) setup = kiln_setup_new ();
  g_autofree char *raised = NULL;
  g_autofree char *lowered = NULL;

  setup->kernel = g_strdup ("k");
  setup->offset = g_strdup ("4");
  g_assert_true (kiln_project_set_setup (project, setup, NULL));
  raised = kiln_project_to_data (project);
  kiln_assert_contains (raised, "Version=2");

  g_clear_pointer (&setup->offset, g_free);
  g_assert_true (kiln_project_set_setup (project, setup, NULL));
  lowered = kiln_project_to_data (project);
  kiln_assert_contains (lowered, "Version=1");
}

static void
test_folder (void)
{
  static const char *const files[][2] = {
    { "a.cl", "#include \"parts.h\"\n#include \"whole.cl\"\n" KERNEL },
    { "parts.h", "#  include /* a helper */ <lib/helper.cl>\n" },
    { "deep/lib/helper.cl", "/* kernel void not_one () */ int helper (void) { return 1; }\n" },
    { "whole.cl", "kernel void whole (global int *p) { int k = 1; }\n" },
    { "b.cl", "#define T int\n#include \"by-macro.cl\"\ntypedef int U;\n#include \"by-type.cl\"\n"
              "int f (void);\n#include \"by-call.cl\"\nenum { ONE };\n#include \"by-enum.cl\"\n" },
    { "by-macro.cl", "kernel void m (global T *p) {}\n" },
    { "by-type.cl", "kernel void t (global U *p) {}\n" },
    { "by-call.cl", "kernel void c (global int *p) { *p = f (); }\n" },
    { "by-enum.cl", "kernel void e (global int *p) { *p = ONE; }\n" },
    { "self.CL",
      "// #include \"a.cl\"\n#ifndef AGAIN\n#define AGAIN\n#include \"self.CL\"\n#endif\n" },
    { "device.c", KERNEL },
    { "host.c", "int main (void) { int kernel = f (); }\n" },
    { "host.py", "SOURCE = 'kernel void k (global int *p) {}'\n" },
    { "other.py", "print ('the kernel is fine')\n" },
    { ".hidden/old.cl", KERNEL },
    { "a-cooked.cl", KERNEL },
    { "host.cooked.cl", KERNEL },
    { "half-cooked.cl", KERNEL },
  };
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    kiln_test_folder_write (folder, files[i][0], files[i][1]);
  g_assert_no_errno (symlink (".", kiln_test_folder_get (folder, "loop")));
  assert_programs (folder->path,
                   "a.cl, b.cl, device.c, half-cooked.cl, host.py, self.CL, whole.cl");
}

static void
test_folder_with_project (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  kiln_test_folder_write (folder, "a.cl", KERNEL);
  kiln_test_folder_write (folder, "b.cl", KERNEL);
  kiln_test_folder_write (folder, "repro.c", "const char *text = \"kernel void k (void) {}\";\n");
  assert_programs (kiln_test_folder_write (folder, "p.kiln",
                                           "[Kiln Project]\nVersion=1\nEntry=b.cl\nPrograms=x\n"
                                           "[Program notes]\nOptions=-D\n"),
                   "b.cl");
  assert_programs (folder->path, "b.cl");
  kiln_test_folder_write (folder, "p.kiln", HEAD "[Program j]\nSources=a.cl\n");
  assert_programs (folder->path, "j");
  kiln_test_folder_write (folder, "p.kiln", HEAD "IncludePaths=.\n");
  assert_programs (folder->path, "a.cl, b.cl, repro.c");
  kiln_test_folder_write (folder, "p.kiln", HEAD "Programs=a.cl\n");
  assert_programs (folder->path, "a.cl");
}

static void
test_patterns (void)
{
  static const char *const rows[][2] = {
    { "Programs=*.cl", "a.cl, b[1].cl, main.cl" },
    { "Programs=b[1].cl;part.cl;./part.cl", "b[1].cl, part.cl" },
    { "Programs=**/a.cl", "a.cl, x/a.cl, x/y/a.cl" },
    { "Programs=?/[a-c].cl; x/y", "x/a.cl, x/y/a.cl" },
    { "Programs=*.cl\n[Program j]\nSources=a.cl;main.cl", "b[1].cl, j" },
    { "Programs=a*\n[Program fast]\nSources=a.cl", "a.cl, fast" },
    { "Entry=a.cl\n[Program x/a.cl]\nOptions=-w", "a.cl, x/a.cl" },
  };
  static const char *const names[] = { "a.cl", "b[1].cl", "x/a.cl", "x/y/a.cl" };
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    kiln_test_folder_write (folder, names[i], KERNEL);
  kiln_test_folder_write (folder, "main.cl", "#include \"part.cl\"\n");
  kiln_test_folder_write (folder, "part.cl", "");

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *text = g_strconcat (HEAD, rows[i][0], NULL);

      assert_programs (kiln_test_folder_write (folder, "p.kiln", text), rows[i][1]);
    }
}

static void
test_refusals (void)
{
  static const char *const rows[][2] = {
    { HEAD, "no Entry file and no Programs" },
    { HEAD "Programs=a.cl;kernel/*.cl", "“kernel/*.cl” in Programs matches no source file" },
    { HEAD "Programs=.", "no OpenCL program" },
    { HEAD "Entry=a.cl\n[Program gem]\nOptions=-w", "[Program gem] has no Sources" },
    { HEAD "[Program g]\nSources=a.cl\nOptions=-D", "[Program g]: The option -D needs" },
    { "[Kiln Project]\nVersion=1\nPrograms=*.cl", "Programs needs Version=2" },
  };
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (
          kiln_project_load (kiln_test_folder_write (folder, "p.kiln", rows[i][0]), &error));
      kiln_assert_contains (error->message, rows[i][1]);
    }
}

/* Files without kernels include each other at random. Each must be a program, or a part of one. */
static void
test_no_file_is_lost (void)
{
  enum
  {
    N = 6
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (14);
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  for (guint round = 0; round < 100; round++)
    {
      g_autoptr (KilnProject) project = NULL;
      guint includes[N] = { 0 }, reached = 0;

      for (guint i = 0; i < N; i++)
        {
          g_autoptr (GString) text = g_string_new (NULL);

          for (guint j = 0; j < N; j++)
            if (g_rand_int_range (rand, 0, 5) == 0)
              {
                includes[i] |= 1u << j;
                g_string_append_printf (text, "#include \"%u.cl\"\n", j);
              }
          kiln_test_folder_write (folder, (char[]){ (char) ('0' + i), '.', 'c', 'l', 0 },
                                  text->str);
        }

      project = kiln_project_load (folder->path, NULL);
      for (guint i = 0; i < kiln_project_get_recipes (project)->len; i++)
        reached |=
            1u << (*((KilnRecipe *) kiln_project_get_recipes (project)->pdata[i])->name - '0');
      for (guint i = 0; i < N * N; i++)
        reached |= (reached >> i % N & 1) != 0 ? includes[i % N] : 0;
      g_assert_cmpuint (reached, ==, (1u << N) - 1);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/programs/version-2", test_version_2);
  g_test_add_func ("/programs/version-follows-setups", test_version_follows_setups);
  g_test_add_func ("/programs/folder", test_folder);
  g_test_add_func ("/programs/folder-with-project", test_folder_with_project);
  g_test_add_func ("/programs/patterns", test_patterns);
  g_test_add_func ("/programs/refusals", test_refusals);
  g_test_add_func ("/programs/no-file-is-lost", test_no_file_is_lost);
  return g_test_run ();
}
