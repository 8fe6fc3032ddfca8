#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>

#include "kiln-test-rig.h"

static void
assert_hit (KilnTestRig *rig, const char *source)
{
  g_autoptr (KilnBuild) build = kiln_test_rig_build (rig, source);

  kiln_assert_status (build, "ok");
  g_assert_true (build->cached);
}

static void
assert_built (KilnTestRig *rig, const char *source, KilnCacheUse use, const char *note)
{
  g_autoptr (KilnBuild) build = kiln_test_rig_build (rig, source);

  g_assert_false (build->cached);
  g_assert_cmpint (build->cache_use, ==, use);
  kiln_assert_contains (build->cache_note, note);
}

static void
test_hit_has_everything (void)
{
  static const char source[] = "#warning mind this\n" KILN_TEST_KERNEL;
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("pocl");
  g_autoptr (KilnBuild) first = NULL;
  g_autoptr (KilnBuild) second = NULL;
  g_autoptr (GBytes) binary = NULL;
  g_autoptr (GBytes) cached_binary = NULL;
  g_autoptr (GPtrArray) kernels = NULL;

  if (rig == NULL)
    return;

  first = kiln_test_rig_build (rig, source);
  binary = kiln_test_rig_fetch_binary (rig, first, NULL);
  g_ptr_array_unref (kiln_test_rig_fetch_kernels (rig, first, NULL));

  /* With the workers stopped, only the cache can answer. */
  kiln_test_rig_restart (rig);
  kiln_test_stop (rig->engine);
  second = kiln_test_rig_build (rig, source);
  g_assert_true (second->cached);
  g_assert_cmpstr (second->log, ==, first->log);
  g_assert_cmpuint (kiln_test_find_first (second, KILN_SEVERITY_WARNING)->line, ==, 1);

  cached_binary = kiln_test_rig_fetch_binary (rig, second, NULL);
  g_assert_true (g_bytes_equal (cached_binary, binary));
  kernels = kiln_test_rig_fetch_kernels (rig, second, NULL);
  g_assert_cmpstr (((KilnKernel *) kernels->pdata[0])->name, ==, "fill");
}

/* PoCL's own cache would give the first log again. */
static void
test_warning_follows_its_line (void)
{
  static const char source[] = "\nkernel void k (global int *p) { *p = 1.5f; }\n";
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("pocl");
  g_autoptr (KilnBuild) first = NULL;
  g_autoptr (KilnBuild) second = NULL;

  if (rig == NULL)
    return;

  first = kiln_test_rig_build (rig, source + 1);
  second = kiln_test_rig_build (rig, source);
  g_assert_cmpuint (kiln_test_find_first (first, KILN_SEVERITY_WARNING)->line, ==, 1);
  g_assert_cmpuint (kiln_test_find_first (second, KILN_SEVERITY_WARNING)->line, ==, 2);
}

static void
test_header_edit_with_the_same_time (void)
{
  static const char source[] = "#include \"a.h\"\n";
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("quick");
  g_autoptr (KilnBuild) build = NULL;
  const char *header;
  struct stat before;

  if (rig == NULL)
    return;

  header = kiln_test_folder_write (rig->folder, "a.h", "constant int n = 1;\n");
  g_assert_no_errno (stat (header, &before));
  assert_built (rig, source, KILN_CACHE_MISS, "no entry");
  assert_hit (rig, source);

  kiln_test_folder_write (rig->folder, "a.h", "constant int n = x;\n");
  g_assert_no_errno (
      utimensat (AT_FDCWD, header, (struct timespec[]){ before.st_atim, before.st_mtim }, 0));
  build = kiln_test_rig_build (rig, source);
  kiln_assert_status (build, "failed");
  g_assert_cmpstr (build->cache_note, ==, "The cooked text has changed.");

  /* Failures are not kept. */
  assert_built (rig, source, KILN_CACHE_MISS, "text");
}

static void
test_environment_can_change_the_verdict (void)
{
  static const char source[] = "#ifdef BREAK\n#error broken\n#endif\n" KILN_TEST_KERNEL;
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("pocl");
  g_autoptr (KilnBuild) build = NULL;

  if (rig == NULL)
    return;

  assert_built (rig, source, KILN_CACHE_MISS, "no entry");
  g_setenv ("KILN_TEST_UNRELATED", "1", TRUE);
  kiln_test_rig_restart (rig);
  assert_hit (rig, source);

  g_setenv ("POCL_EXTRA_BUILD_FLAGS", "-DBREAK", TRUE);
  kiln_test_rig_restart (rig);
  build = kiln_test_rig_build (rig, source);
  g_unsetenv ("POCL_EXTRA_BUILD_FLAGS");
  kiln_assert_status (build, "failed");
  kiln_assert_contains (build->cache_note, "environment");
}

static void
test_options_and_library_are_in_the_key (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("fake");
  const char *library = kiln_test_folder_get (rig->folder, "fake");
  g_autofree char *bytes = NULL;
  gsize size;

  assert_built (rig, KILN_TEST_KERNEL, KILN_CACHE_MISS, "no entry");
  kiln_test_rig_set_options (rig, "-DX", NULL);
  assert_built (rig, KILN_TEST_KERNEL, KILN_CACHE_MISS, "options");

  g_assert_true (g_file_get_contents (library, &bytes, &size, NULL));
  g_assert_no_errno (g_unlink (library));
  kiln_test_folder_write_bytes (rig->folder, "fake", bytes, size);
  kiln_test_rig_restart (rig);
  assert_built (rig, KILN_TEST_KERNEL, KILN_CACHE_MISS, "libraries");
}

static void
test_bypass (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("fake");

  rig->flags = KILN_BUILD_FLAGS_NO_CACHE;
  assert_built (rig, KILN_TEST_KERNEL, KILN_CACHE_BYPASSED, "fresh");
  rig->flags = KILN_BUILD_FLAGS_NONE;
  assert_built (rig, KILN_TEST_KERNEL, KILN_CACHE_MISS, "no entry");
  rig->flags = KILN_BUILD_FLAGS_NO_CACHE;
  assert_built (rig, KILN_TEST_KERNEL, KILN_CACHE_BYPASSED, "fresh");

  rig->flags = KILN_BUILD_FLAGS_NONE;
  kiln_test_rig_set_options (rig, "", "-DX");
  assert_built (rig, KILN_TEST_KERNEL, KILN_CACHE_BYPASSED, "Verbatim");
  kiln_test_rig_set_options (rig, "-imacros /some/file.h", NULL);
  assert_built (rig, KILN_TEST_KERNEL, KILN_CACHE_BYPASSED, "file");
}

static void
test_damaged_entry_is_named_and_rebuilt (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("fake");
  g_autoptr (KilnBuild) build = kiln_test_rig_build (rig, KILN_TEST_KERNEL);

  g_assert_true (g_file_set_contents (build->cache_path, "junk", -1, NULL));
  assert_built (rig, KILN_TEST_KERNEL, KILN_CACHE_DAMAGED, build->cache_path);
  assert_hit (rig, KILN_TEST_KERNEL);
}

/* Permissions do not bind root, but a file in the folder's place does. */
static void
test_unwritable_folder_only_loses_the_cache (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("fake");
  g_autofree char *obstacle = g_build_filename (g_get_user_cache_dir (), "clkiln", "builds", NULL);
  g_autoptr (KilnBuild) build = NULL;

  g_assert_no_errno (g_mkdir_with_parents (obstacle, 0700));
  g_assert_no_errno (g_rmdir (obstacle));
  g_assert_true (g_file_set_contents (obstacle, "", 0, NULL));
  build = kiln_test_rig_build (rig, KILN_TEST_KERNEL);
  kiln_assert_status (build, "ok");
  kiln_assert_contains (build->cache_note, "could not be stored");
  g_assert_no_errno (g_unlink (obstacle));
}

static void
test_clear (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("fake");
  g_autoptr (GAsyncResult) result = NULL;

  assert_built (rig, KILN_TEST_KERNEL, KILN_CACHE_MISS, "no entry");
  kiln_engine_clear_cache_async (rig->engine, NULL, kiln_test_store_result, &result);
  g_assert_true (
      kiln_engine_clear_cache_finish (rig->engine, kiln_test_await_result (&result), NULL));
  assert_built (rig, KILN_TEST_KERNEL, KILN_CACHE_MISS, "no entry");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/build-cache/hit", test_hit_has_everything);
  g_test_add_func ("/build-cache/moved-warning", test_warning_follows_its_line);
  g_test_add_func ("/build-cache/header-edit", test_header_edit_with_the_same_time);
  g_test_add_func ("/build-cache/environment", test_environment_can_change_the_verdict);
  g_test_add_func ("/build-cache/key", test_options_and_library_are_in_the_key);
  g_test_add_func ("/build-cache/bypass", test_bypass);
  g_test_add_func ("/build-cache/damaged", test_damaged_entry_is_named_and_rebuilt);
  g_test_add_func ("/build-cache/unwritable", test_unwritable_folder_only_loses_the_cache);
  g_test_add_func ("/build-cache/clear", test_clear);
  return g_test_run ();
}
