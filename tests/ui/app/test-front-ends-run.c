/* Gives the same projects to the window's launcher and to "clkiln run", and compares what the user
 * is told. */

#include <json-glib/json-glib.h>
#include <sys/wait.h>

#include "kiln-test-bench.h"
#include "workbench/runs/kiln-launcher.h"

#define SOURCE                                                                                     \
  "kernel void scale(global int *out, int by) { out[get_global_id(0)] = TWO * by; }\n"             \
  "kernel void stray(global int *out) { out[get_global_id(0) + 1] = 1; }\n"                        \
  "kernel void split(global int *out) {\n#ifdef POCL_DEVICE_ADDRESS_BITS\n*out = 2;\n#else\n*out = 1;\n#endif\n}\n"

#define PROJECT                                                                                    \
  "[Kiln Project]\nVersion=2\nEntry=a.cl\nDevices=%s\n[Profile Default]\nOptions=-DTWO=2\n[Run It]\nRepeat=1\n%s"

typedef struct
{
  const char *name;
  const char *devices; /* NULL stands for the quick driver. */
  const char *setup;
  KilnVerdict verdict;
  int exit_status;
} Case;

static const Case cases[] = {
  { "defaults", NULL, "Kernel=scale\n", KILN_VERDICT_RAN, 0 },
  { "right", "pocl:0;rusticl:0;", "Kernel=scale\nGlobal=TWO\nArg.by=3\nExpect.out=@want.csv\n",
    KILN_VERDICT_RIGHT, 0 },
  { "wrong", NULL, "Kernel=scale\nGlobal=2\nArg.by=4\nExpect.out=@want.csv\n", KILN_VERDICT_WRONG,
    1 },
  { "disagreement", "pocl:0;rusticl:0;", "Kernel=split\nGlobal=1\n", KILN_VERDICT_DISAGREE, 1 },
  { "stray-write", "pocl:0;", "Kernel=stray\nGlobal=4\n", KILN_VERDICT_FAULTY, 1 },
  { "sequence", NULL,
    "Kernel=scale\nGlobal=2\nBuffer.a=zeros:2\nBuffer.b=zeros:2\nRounds=3\nSwap=a,b\nExpect.a=@want.csv\n[Step It 1]\nArg.out=&b\nArg.by=ROUND+1\n",
    KILN_VERDICT_RIGHT, 0 },
  { "reference", NULL, "Kernel=scale\nReference=a.cl\n", KILN_VERDICT_RIGHT, 0 },
  { "stale-argument", NULL, "Kernel=scale\nArg.times=3\n", KILN_VERDICT_FAILED, 2 },
  { "stale-expectation", NULL, "Kernel=scale\nExpect.gone=zeros:4\n", KILN_VERDICT_FAILED, 2 },
  { "stale-kernel", NULL, "Kernel=grow\n", KILN_VERDICT_NOT_BUILT, 2 },
  { "misspelt-key", NULL, "Kernel=scale\nExpcet.out=zeros:4\n", KILN_VERDICT_NOT_BUILT, 2 },
};

static void
assert_same_diagnostics (const KilnRunEntry *entry, JsonArray *told)
{
  g_autofree char *details = kiln_run_entry_dup_details (entry);

  g_assert_cmpuint (json_array_get_length (told), ==,
                    entry->run->build->diagnostics->len + entry->run->diagnostics->len +
                        (entry->differences != NULL ? entry->differences->len : 0));
  for (guint i = 0; i < json_array_get_length (told); i++)
    {
      JsonObject *diagnostic = json_array_get_object_element (told, i);

      if (g_str_equal (json_object_get_string_member (diagnostic, "severity"), "error"))
        kiln_assert_contains (details, json_object_get_string_member (diagnostic, "message"));
    }
}

static void
assert_same_launch (const KilnRun *run, JsonObject *told)
{
  JsonArray *arguments = json_object_get_array_member (told, "arguments");
  const KilnSetup *launch =
      run->steps->len > 0 ? ((const KilnRunStep *) run->steps->pdata[0])->setup : run->setup;

  g_assert_cmpstr (
      json_object_get_string_member (json_object_get_object_member (told, "device"), "id"), ==,
      kiln_device_get_id (run->device));
  g_assert_cmpuint (json_array_get_length (arguments), ==, run->signature->n_parameters);
  for (guint i = 0; i < run->signature->n_parameters; i++)
    g_assert_cmpstr (
        json_object_get_string_member (json_array_get_object_element (arguments, i), "value"), ==,
        kiln_bindings_find (launch->arguments, run->signature->parameters[i].name, i)->value);
  for (guint i = 0; i < run->n_dimensions; i++)
    g_assert_cmpint (json_array_get_int_element (json_object_get_array_member (told, "global"), i),
                     ==, run->global[i]);
}

static void
assert_same_runs (KilnRunList *runs, JsonArray *told)
{
  g_assert_cmpuint (json_array_get_length (told), ==, kiln_run_list_get_length (runs));
  for (guint i = 0; i < kiln_run_list_get_length (runs); i++)
    {
      const KilnRunEntry *entry = kiln_run_list_get (runs, i);
      JsonObject *run = json_array_get_object_element (told, i);

      g_assert_cmpstr (json_object_get_string_member (run, "verdict"), ==,
                       entry->opponent != NULL ? "wrong"
                                               : kiln_run_status_to_string (entry->run->status));
      assert_same_launch (entry->run, run);
      assert_same_diagnostics (entry, json_object_get_array_member (run, "diagnostics"));
    }
}

static JsonNode *
run_command (const char *project, int exit_status, char **errors)
{
  const char *argv[] = { g_test_get_filename (G_TEST_BUILT, "..", "src", "cli", "clkiln", NULL),
                         "run", project, "--format=json", NULL };
  g_autofree char *output = NULL;
  int status;

  g_assert_true (g_spawn_sync (NULL, (GStrv) argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output,
                               errors, &status, NULL));
  g_assert_true (WIFEXITED (status));
  g_assert_cmpint (WEXITSTATUS (status), ==, exit_status);
  return json_from_string (output, NULL);
}

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  g_autoptr (KilnLauncher) launcher =
      kiln_launcher_new (bench->scheduler, bench->devices, bench->problems);
  g_autofree char *quick = g_strconcat (kiln_test_get_quick_driver (), ":0;", NULL);
  g_autofree char *project =
      g_strdup_printf (PROJECT, self->devices != NULL ? self->devices : quick, self->setup);
  g_autofree char *errors = NULL;
  g_autoptr (JsonNode) told = NULL;

  kiln_test_folder_write (bench->folder, "a.cl", SOURCE);
  kiln_test_folder_write (bench->folder, "want.csv", "6\n6\n");
  kiln_test_folder_write (bench->folder, "p.kiln", project);

  kiln_test_bench_open (bench, "p.kiln");
  kiln_launcher_run (launcher);
  kiln_wait_until (!kiln_launcher_is_busy (launcher));
  g_assert_cmpint (kiln_launcher_get_verdict (launcher), ==, self->verdict);

  told = run_command (kiln_test_bench_path (bench, "p.kiln"), self->exit_status, &errors);
  if (self->verdict == KILN_VERDICT_NOT_BUILT)
    kiln_assert_contains (errors, kiln_launcher_get_reason (launcher));
  else
    assert_same_runs (kiln_launcher_get_runs (launcher),
                      json_object_get_array_member (json_node_get_object (told), "runs"));
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("pocl rusticl oclgrind");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/front-ends-run/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  return g_test_run ();
}
