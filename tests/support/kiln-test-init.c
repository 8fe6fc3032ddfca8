#include <stdlib.h>

#include "kiln-test-drivers.h"

static KilnTestFolder *cache_home;

static void
remove_cache_home (void)
{
  kiln_test_folder_free (cache_home);
}

void
kiln_test_init (int *argc, char ***argv)
{
  g_setenv ("RUSTICL_ENABLE", "llvmpipe", TRUE);
  g_setenv ("LP_CL", "1", TRUE);
  g_unsetenv ("POCL_CACHE_DIR");
  g_unsetenv ("POCL_KERNEL_CACHE");
  g_test_init (argc, argv, NULL);

  /* G_TEST_OPTION_ISOLATE_DIRS would do, but that it leaks on purpose. */
  cache_home = kiln_test_folder_new ();
  g_setenv ("XDG_CACHE_HOME", cache_home->path, TRUE);
  g_setenv ("XDG_STATE_HOME", kiln_test_folder_get (cache_home, "state"), TRUE);
  g_assert_cmpint (atexit (remove_cache_home), ==, 0);
}
