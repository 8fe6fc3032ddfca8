#include "kiln-test-bench.h"
#include "workbench/files/kiln-includers.h"
#include "workbench/projects/kiln-example.h"

static void
assert_entry (KilnTestBench *bench, const char *name)
{
  g_assert_cmpstr (kiln_program_get_entry (kiln_test_bench_get_program (bench)), ==,
                   kiln_test_bench_path (bench, name));
}

static void
close_document (KilnTestBench *bench, KilnDocument *document)
{
  kiln_document_list_remove (kiln_workspace_get_documents (bench->workspace), document);
}

static void
test_active_program (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  KilnDocument *header = kiln_test_bench_open (bench, "lib/inner.h");
  KilnDocument *entry, *other;

  g_assert_null (kiln_test_bench_get_program (bench));
  entry = kiln_test_bench_open (bench, "main.cl");
  kiln_option_form_add_item (kiln_program_get_form (kiln_test_bench_get_program (bench)),
                             KILN_OPTION_DEFINE, "N=1");
  g_assert_true (kiln_test_bench_open (bench, "lib/inner.h") == header);
  assert_entry (bench, "main.cl");

  kiln_test_folder_write (bench->folder, "other.cl", "kernel void k(void) {}\n");
  other = kiln_test_bench_open (bench, "other.cl");
  assert_entry (bench, "other.cl");
  g_assert_cmpstr (kiln_test_bench_get_build (bench)->options, ==, "-DN=1");

  close_document (bench, other);
  kiln_test_bench_settle (bench);
  close_document (bench, entry);
  assert_entry (bench, "main.cl");
  close_document (bench, header);
  g_assert_null (kiln_test_bench_get_program (bench));
}

static void
test_included_source_keeps_program (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();

  kiln_test_folder_write (bench->folder, "top.cl", "#include \"main.cl\"\n");
  kiln_test_bench_open (bench, "top.cl");
  kiln_test_bench_open (bench, "main.cl");
  assert_entry (bench, "top.cl");
}

static void
test_preferred_devices (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  g_auto (GStrv) absent = NULL;

  kiln_test_folder_write (bench->folder, "p.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=main.cl\nDevices=elsewhere:0;pocl;\n");
  kiln_test_bench_open (bench, "p.kiln");
  absent = kiln_device_selection_dup_absent (bench->devices);
  g_assert_cmpstrv (absent, ((const char *[]){ "elsewhere:0", NULL }));
  g_assert_false (
      kiln_open_project_is_modified (kiln_program_get_owner (kiln_test_bench_get_program (bench))));

  kiln_device_selection_set_chosen (bench->devices, kiln_test_bench_get_build (bench)->device,
                                    FALSE);
  g_assert_cmpuint (kiln_device_selection_get_devices (bench->devices)->len, ==, 0);
  g_assert_cmpstrv (
      kiln_open_project_get_devices (kiln_program_get_owner (kiln_test_bench_get_program (bench))),
      absent);
  g_assert_true (
      kiln_open_project_is_modified (kiln_program_get_owner (kiln_test_bench_get_program (bench))));
}

static void
test_arguments (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  const char *project = kiln_test_folder_write (
      bench->folder, "p.kiln",
      "[Kiln Project]\nVersion=1\nEntry=main.cl\nDevices=elsewhere;\n[Profile A]\n[Profile B]\nOptions=-frob\n");
  const char *words[] = { project, "--profile=B", "--trust", "-DX", "-d", "pocl", NULL };

  kiln_opener_open_arguments (bench->opener, kiln_arguments_parse (words, NULL));
  kiln_test_bench_settle (bench);
  g_assert_cmpstr (kiln_test_bench_get_build (bench)->options, ==, "-frob -DX");
  g_assert_cmpstrv (kiln_device_selection_get_patterns (bench->devices),
                    ((const char *[]){ "pocl", NULL }));
  g_assert_false (
      kiln_open_project_is_modified (kiln_program_get_owner (kiln_test_bench_get_program (bench))));
}

static void
test_includers (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  const char *computed =
      kiln_test_folder_write (bench->folder, "src/computed.cl", "#  include M2S(PATH/inner.h)\n");
  g_autoptr (GAsyncResult) result = NULL;
  g_auto (GStrv) found = NULL;

  kiln_test_folder_write (bench->folder, "unrelated.cl", "#include \"spinner.h\" // inner.h\n");
  kiln_includers_find_async (kiln_test_bench_path (bench, "lib/inner.h"), NULL,
                             kiln_test_store_result, &result);
  kiln_wait_until (result != NULL);
  found = kiln_includers_find_finish (result, NULL);

  g_assert_true (
      g_strv_contains ((const char *const *) found, kiln_test_bench_path (bench, "main.cl")));
  g_assert_true (g_strv_contains ((const char *const *) found, computed));
  g_assert_false (
      g_strv_contains ((const char *const *) found, kiln_test_bench_path (bench, "unrelated.cl")));
}

static char *
copy_example (void)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_example_copy_async (kiln_test_store_result, &result);
  kiln_wait_until (result != NULL);
  return kiln_example_copy_finish (result, NULL);
}

static void
test_example (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  g_autofree char *path = copy_example ();
  g_autofree char *again = NULL;
  g_autofree char *kept = NULL;
  g_auto (GStrv) profiles = NULL;

  g_assert_true (g_str_has_prefix (path, g_get_user_data_dir ()));
  kiln_opener_open (bench->opener, (const char *[]){ path, NULL });
  kiln_test_bench_use_devices (bench, "all");

  profiles =
      kiln_project_dup_profiles (kiln_program_get_project (kiln_test_bench_get_program (bench)));
  g_assert_cmpuint (g_strv_length (profiles), ==, 2);
  for (guint i = 0; profiles[i] != NULL; i++)
    {
      g_assert_true (kiln_open_project_set_profile (
          kiln_program_get_owner (kiln_test_bench_get_program (bench)), profiles[i], NULL));
      kiln_test_bench_settle (bench);
      g_assert_cmpint (kiln_test_bench_get_build (bench)->status, ==, KILN_BUILD_OK);
      g_assert_cmpuint (kiln_test_bench_count_problems (bench), ==, 0);
    }

  g_assert_true (g_file_set_contents (path, "mine", -1, NULL));
  again = copy_example ();
  kept = kiln_test_dup_file (again);
  g_assert_cmpstr (kept, ==, "mine");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/workspace/active-program", test_active_program);
  g_test_add_func ("/workspace/included-source-keeps-program", test_included_source_keeps_program);
  g_test_add_func ("/workspace/preferred-devices", test_preferred_devices);
  g_test_add_func ("/workspace/arguments", test_arguments);
  g_test_add_func ("/workspace/includers", test_includers);
  g_test_add_func ("/workspace/example", test_example);
  return g_test_run ();
}
