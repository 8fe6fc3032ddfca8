/* Gives the same command line to the window's models and to clkiln, and compares what the drivers
 * get and what the user is told. The two share a cache, as they do for a user. */

#include <glib/gstdio.h>
#include <json-glib/json-glib.h>

#include "core/source/kiln-text.h"
#include "kiln-test-bench.h"
#include "ui/app/kiln-workspace.h"
#include "workbench/builds/kiln-matrix.h"
#include "workbench/logs/kiln-log-reading.h"

#define PROJECT "[Kiln Project]\nVersion=1\nEntry=main.cl\n"
#define DUMP "CLI_0000_0A1B2C3D_"

typedef struct
{
  KilnTestBench *bench;
  GString *warnings; /* the window's, as clkiln prints them */
  char *errors;      /* clkiln's standard error */
} Fixture;

static void
note_warning (Fixture *self, const char *message)
{
  g_string_append_printf (self->warnings, "clkiln: %s\n", message);
}

static void
set_up (Fixture *self, gconstpointer data)
{
  self->bench = kiln_test_bench_new ();
  self->warnings = g_string_new (NULL);
  kiln_test_bench_use_devices (self->bench, "");
  g_signal_connect_swapped (self->bench->opener, "warned", G_CALLBACK (note_warning), self);
  g_assert_no_errno (g_chdir (self->bench->folder->path));
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_assert_no_errno (g_chdir ("/"));
  kiln_test_bench_free (self->bench);
  g_string_free (self->warnings, TRUE);
  g_free (self->errors);
}

static void
write_file (Fixture *self, const char *name, const char *text)
{
  kiln_test_folder_write (self->bench->folder, name, text);
}

static void
open_in_window (Fixture *self, const char *line)
{
  g_auto (GStrv) words = NULL;

  g_assert_true (g_shell_parse_argv (line, NULL, &words, NULL));
  kiln_opener_open_arguments (self->bench->opener,
                              kiln_arguments_parse ((const char *const *) words, NULL));
  kiln_test_bench_settle (self->bench);
}

/* Returns the JSON that clkiln prints, or NULL. */
static JsonNode *
run_command (Fixture *self, const char *command, const char *line)
{
  g_autofree char *program =
      g_shell_quote (g_test_get_filename (G_TEST_BUILT, "..", "src", "cli", "clkiln", NULL));
  g_autofree char *whole = g_strjoin (" ", program, command, line, NULL);
  g_autofree char *output = NULL;

  g_clear_pointer (&self->errors, g_free);
  g_assert_true (g_spawn_command_line_sync (whole, &output, &self->errors, NULL, NULL));
  return json_from_string (output, NULL);
}

static JsonArray *
get_array (JsonNode *node, const char *name)
{
  return json_object_get_array_member (json_node_get_object (node), name);
}

/* Returns the first value that the JSONPath @path finds, as text, or "-". */
static char *
query (JsonNode *node, const char *path)
{
  g_autoptr (JsonNode) found = json_path_query (path, node, NULL);
  JsonArray *values = json_node_get_array (found);
  JsonNode *value = json_array_get_length (values) > 0 ? json_array_get_element (values, 0) : NULL;

  if (value == NULL || JSON_NODE_HOLDS_NULL (value))
    return g_strdup ("-");
  return json_node_get_value_type (value) == G_TYPE_STRING ? json_node_dup_string (value)
                                                           : json_to_string (value, FALSE);
}

static char *
join_sorted (GPtrArray *lines)
{
  g_ptr_array_sort (lines, kiln_compare_strings);
  g_ptr_array_add (lines, NULL);
  return g_strjoinv ("\n", (GStrv) lines->pdata);
}

/* Returns a line for each element of @array, with the values at the JSONPaths in @paths. */
static char *
tabulate (JsonArray *array, const char *paths)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < json_array_get_length (array); i++)
    {
      g_auto (GStrv) fields = g_strsplit (paths, " ", -1);

      for (char **field = fields; *field != NULL; field++)
        {
          g_autofree char *path = *field;

          *field = query (json_array_get_element (array, i), path);
        }
      g_ptr_array_add (lines, g_strjoinv (" | ", fields));
    }
  return join_sorted (lines);
}

static char *
tabulate_matrix (KilnMatrix *matrix)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  for (guint column = 0; column < kiln_matrix_get_n_columns (matrix); column++)
    for (guint row = 0; row < kiln_matrix_get_n_rows (matrix); row++)
      {
        const KilnBuild *build =
            kiln_result_get_build (kiln_matrix_get_result (matrix, row, column));
        const char *profile = kiln_matrix_get_profile (matrix, column);

        g_ptr_array_add (lines,
                         g_strjoin (" | ", kiln_device_get_id (build->device),
                                    profile != NULL ? profile : "-", build->options,
                                    kiln_build_status_to_string (build->status),
                                    build->cache_path != NULL ? build->cache_path : "-", NULL));
      }
  return join_sorted (lines);
}

/* Compares the window's matrix with the builds of @line. The name of the cache's file is a hash of
 * all that the driver gets. */
static void
assert_same_builds (Fixture *self, const char *line)
{
  g_autoptr (KilnMatrix) matrix = kiln_matrix_new (self->bench->scheduler);
  g_autoptr (JsonNode) json = NULL;
  g_autofree char *window = NULL;
  g_autofree char *command = NULL;

  kiln_matrix_set_wanted (matrix, TRUE);
  kiln_wait_until (!kiln_matrix_is_busy (matrix));
  window = tabulate_matrix (matrix);
  json = run_command (self, "build --format json", line);
  command = tabulate (get_array (json, "builds"),
                      "$.device.id $.profile $.options $.status $.cache.file");
  g_assert_cmpstr (window, !=, "");
  g_assert_cmpstr (window, ==, command);
}

static const char *
get_options (Fixture *self)
{
  return kiln_test_bench_get_build (self->bench)->options;
}

static void
test_order_of_options (Fixture *self, gconstpointer data)
{
  const char *line = "p.kiln -d pocl:0 -w -DLAST";
  KilnProgram *program;
  g_autoptr (GAsyncResult) saved = NULL;

  write_file (self, "p.kiln",
              PROJECT "[Profile A]\nOptions=-cl-mad-enable -DB=1 -cl-std=CL1.2 -DA\n");
  open_in_window (self, line);
  g_assert_cmpstr (get_options (self), ==, "-cl-mad-enable -DB=1 -cl-std=CL1.2 -DA -w -DLAST");
  assert_same_builds (self, line);

  program = kiln_scheduler_get_program (self->bench->scheduler);
  kiln_option_form_set_standard (kiln_program_get_form (program), "CL1.1");
  kiln_open_project_save_async (kiln_program_get_owner (program), NULL, KILN_SAVE_CHECKED,
                                kiln_test_store_result, &saved);
  kiln_wait_until (saved != NULL);
  kiln_test_bench_settle (self->bench);
  g_assert_cmpstr (get_options (self), ==, "-cl-mad-enable -DB=1 -cl-std=CL1.1 -DA -w -DLAST");
  assert_same_builds (self, "p.kiln -d pocl:0");
}

static void
test_define_replaces_in_every_profile (Fixture *self, gconstpointer data)
{
  write_file (
      self, "p.kiln",
      PROJECT
      "Devices=pocl:0;\n[Profile A]\nOptions=-DN=1 -DNN -Werror\n[Profile B]\nOptions=-DN(x)=x\n");
  open_in_window (self, "p.kiln -DN=2");
  g_assert_cmpstr (get_options (self), ==, "-DNN -Werror -DN=2");
  g_assert_cmpint (kiln_test_bench_get_build (self->bench)->status, ==, KILN_BUILD_OK);
  assert_same_builds (self, "p.kiln -DN=2 --profile all");
}

static void
test_two_profiles (Fixture *self, gconstpointer data)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (kiln_arguments_parse (
      (const char *[]){ "p.kiln", "--profile=A", "--profile=B", NULL }, &error));
  g_assert_null (run_command (self, "cook", "p.kiln --profile=A --profile=B"));
  kiln_assert_contains (self->errors, error->message);
}

static void
test_devices (Fixture *self, gconstpointer line)
{
  write_file (self, "p.kiln", PROJECT "Devices=elsewhere;\n");
  open_in_window (self, line);
  assert_same_builds (self, line);
}

static void
test_absent_device (Fixture *self, gconstpointer data)
{
  const char *line = "main.cl -d elsewhere";
  g_autoptr (JsonNode) json = run_command (self, "build --format json", line);
  g_autofree char *builds = tabulate (get_array (json, "builds"), "$.status");
  g_auto (GStrv) absent = NULL;

  open_in_window (self, line);
  absent = kiln_device_selection_dup_absent (self->bench->devices);
  g_assert_cmpstr (builds, ==, "unavailable");
  g_assert_false (kiln_scheduler_has_build (self->bench->scheduler));
  g_assert_cmpstrv (absent, ((const char *[]){ "elsewhere", NULL }));
}

static void
test_trust (Fixture *self, gconstpointer data)
{
  const char *line = "p.kiln -d pocl:0 --options -mine";
  g_autoptr (JsonNode) json = NULL;
  g_autofree char *held_back = NULL;

  write_file (self, "p.kiln", PROJECT "[Profile A]\nOptions=-frob -DA\n");
  open_in_window (self, line);
  held_back = kiln_program_dup_held_back (kiln_scheduler_get_program (self->bench->scheduler));
  g_assert_cmpstr (held_back, ==, "-frob");
  g_assert_cmpstr (get_options (self), ==, "-DA -mine");

  json = run_command (self, "build --format json", line);
  g_assert_cmpuint (json_array_get_length (get_array (json, "builds")), ==, 0);
  kiln_assert_contains (self->errors, ": -frob\n");

  kiln_program_trust (kiln_scheduler_get_program (self->bench->scheduler));
  kiln_test_bench_settle (self->bench);
  assert_same_builds (self, "p.kiln -d pocl:0 --options -mine --trust");
}

/* @line opens a file that may deserve a warning. */
static void
test_warnings (Fixture *self, gconstpointer line)
{
  write_file (self, "p.kiln", PROJECT "Devics=pocl;\n");
  write_file (self, DUMP "source.cl", "kernel void k (global int *p) { *p = N; }\n");
  write_file (self, DUMP "0000_11111111_options.txt", "-w -DN=3 -odd -DM");
  open_in_window (self, line);
  assert_same_builds (self, line);
  g_assert_cmpstr (self->warnings->str, ==, self->errors);
  g_assert_cmpint (self->warnings->len == 0, ==, strstr (line, "--trust") != NULL);
}

static char *
tabulate_problems (Fixture *self)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < kiln_test_bench_count_problems (self->bench); i++)
    {
      KilnProblem *problem = kiln_test_bench_get_problem (self->bench, i);
      GPtrArray *devices = kiln_problem_get_devices (problem);

      g_ptr_array_add (
          lines, g_strdup_printf ("%s | %u | %u | %s | %s",
                                  kiln_severity_to_string (kiln_problem_get_severity (problem)),
                                  kiln_problem_get_position (problem).line,
                                  kiln_problem_get_position (problem).character,
                                  kiln_problem_get_diagnostic (problem)->message,
                                  kiln_device_get_id (devices->pdata[devices->len - 1])));
    }
  return join_sorted (lines);
}

static void
test_problems (Fixture *self, gconstpointer data)
{
  const char *line = "bad.cl -d all";
  g_autoptr (JsonNode) json = NULL;
  g_autofree char *window = NULL;
  g_autofree char *command = NULL;

  /* The header gives its warning twice, and the error is not where a driver says. */
  write_file (self, "twice.h", "#warning twice\n");
  write_file (self, "bad.cl",
              "#include \"twice.h\"\n#include \"twice.h\"\n#line 70 \"other.cl\"\n"
              "kernel void k (global int *p) { /* größe */ *p = missing; }\n");
  open_in_window (self, line);
  window = tabulate_problems (self);
  json = run_command (self, "build --format sarif", line);
  command =
      tabulate (get_array (json_array_get_element (get_array (json, "runs"), 0), "results"),
                "$.level $..startLine $..startColumn $.message.text $.properties.devices[-1:]");
  kiln_assert_contains (window, "error | 4 | 50 | ");
  g_assert_cmpstr (window, ==, command);
}

static void
test_original_files (Fixture *self, gconstpointer data)
{
  g_autoptr (GBytes) log = NULL;
  g_autoptr (GBytes) source = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (KilnExplanation) explanation = NULL;
  g_autoptr (JsonNode) json = NULL;
  g_autofree char *original = NULL;
  const char *dump = kiln_test_bench_path (self->bench, "app/dump.cl");

  write_file (self, "app/lib/w.h", "// weights\nint w = FACTOR;\n");
  write_file (self, "app/dump.cl", "#line 2 \"lib/w.h\"\nint w = FACTOR;\n");
  write_file (self, "log.txt", "<kernel>:2:9: error: use of undeclared identifier 'FACTOR'\n");
  log = kiln_disk_read ("log.txt", NULL);
  source = kiln_disk_read (dump, NULL);
  kiln_log_read_async (&(KilnLogCase){ log, NULL, source, dump },
                       kiln_scheduler_get_texts (self->bench->scheduler), NULL,
                       kiln_test_store_result, &result);
  kiln_wait_until (result != NULL);
  explanation = kiln_log_read_finish (result);

  json = run_command (self, "explain --format json", "log.txt --source app/dump.cl");
  original = query (json, "$.diagnostics[0].original");
  g_assert_cmpstr (original, ==, "app/lib/w.h");
  g_assert_cmpstr (((KilnDiagnostic *) explanation->diagnostics->pdata[0])->original.path, ==,
                   kiln_test_bench_path (self->bench, original));
}

static void
add_case (const char *name, void (*func) (Fixture *, gconstpointer), const char *line)
{
  g_autofree char *path = g_strconcat ("/front-ends/", name, NULL);

  g_test_add (path, Fixture, line, set_up, func, tear_down);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  add_case ("order-of-options", test_order_of_options, NULL);
  add_case ("define-replaces-in-every-profile", test_define_replaces_in_every_profile, NULL);
  add_case ("two-profiles", test_two_profiles, NULL);
  add_case ("devices/default", test_devices, "p.kiln");
  add_case ("devices/requested", test_devices, "p.kiln -d all -d pocl");
  add_case ("devices/absent", test_absent_device, NULL);
  add_case ("trust", test_trust, NULL);
  add_case ("dump", test_warnings, DUMP "source.cl -d pocl:0 -DN=4");
  add_case ("trusted-dump", test_warnings, DUMP "source.cl -d pocl:0 --trust");
  add_case ("misspelt-project", test_warnings, "p.kiln -d pocl:0");
  add_case ("problems", test_problems, NULL);
  add_case ("original-files", test_original_files, NULL);
  return g_test_run ();
}
