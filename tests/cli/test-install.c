/* Kiln finds its own files from where its programs lie. With PRINT_DATA set, this program stands in
 * for the window. */

#include "core/kiln-paths.h"
#include "engine/processes/kiln-install.h"
#include "kiln-test-run.h"

static void
copy_built (KilnTestFolder *folder, const char *built, const char *target_folder, const char *name)
{
  g_autofree char *target = g_build_filename (folder->path, target_folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname (target);
  g_autofree char *bytes = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (g_test_get_filename (G_TEST_BUILT, "..", built, NULL), &bytes,
                                      &size, NULL));
  g_assert_no_errno (g_mkdir_with_parents (parent, 0700));
  g_assert_true (
      g_file_set_contents_full (target, bytes, size, G_FILE_SET_CONTENTS_NONE, 0700, NULL));
}

static void
test_build_tree (void)
{
  g_autofree char *found = kiln_install_find_data ("examples/blur/blur.cl");
  g_autofree char *expected = kiln_path_normalize (
      g_test_get_filename (G_TEST_DIST, "..", "data", "examples", "blur", "blur.cl", NULL), NULL);
  g_autofree char *normalized = kiln_path_normalize (found, NULL);

  g_assert_cmpstr (normalized, ==, expected);
}

static void
test_copied_build_tree (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  kiln_test_register (folder, "fake");
  copy_built (folder, "src/cli/clkiln", "copy/src/cli", "clkiln");
  kiln_test_expect (folder, 3, "copy/src/cli/clkiln devices", "worker cannot be started");
  copy_built (folder, "src/helpers/worker/clkiln-worker", "copy/src/helpers/worker",
              "clkiln-worker");
  kiln_test_expect (folder, 0, "copy/src/cli/clkiln devices", "fake:0");
  kiln_test_expect (folder, 2, "copy/src/cli/clkiln a.cl", "without its window");
}

static void
test_moved_prefix (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  kiln_test_register (folder, "fake");
  copy_built (folder, "src/cli/clkiln", "my prefix/" BINDIR, "clkiln");
  copy_built (folder, "src/helpers/worker/clkiln-worker", "my prefix/" PKGLIBEXECDIR,
              "clkiln-worker");
  copy_built (folder, "tests/cli/test-install", "my prefix/" PKGLIBEXECDIR, "clkiln-window");

  kiln_test_expect (folder, 0, "ln -s 'my prefix/" BINDIR "/clkiln' link; ./link devices",
                    "fake:0");
  kiln_test_expect (folder, 0, "PRINT_DATA=examples/a.cl ./link -DX='a b' -d all new.cl",
                    "/my prefix/" PKGDATADIR "/examples/a.cl|-DX=a b|-d|all|new.cl\n");
}

int
main (int argc, char **argv)
{
  if (g_getenv ("PRINT_DATA") != NULL)
    {
      g_autofree char *path = kiln_install_find_data (g_getenv ("PRINT_DATA"));
      g_autofree char *words = g_strjoinv ("|", argv + 1);

      g_print ("%s|%s\n", path, words);
      return 0;
    }

  kiln_test_init (&argc, &argv);
  g_test_add_func ("/install/build-tree", test_build_tree);
  g_test_add_func ("/install/copied-build-tree", test_copied_build_tree);
  g_test_add_func ("/install/moved-prefix", test_moved_prefix);
  return g_test_run ();
}
