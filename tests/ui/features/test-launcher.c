#include <glib/gstdio.h>

#include "kiln-test-bench.h"
#include "workbench/runs/kiln-launcher.h"

#define SOURCE                                                                                     \
  "kernel void scale(global int *out, int by) { out[get_global_id(0)] = 2 * by; }\n"               \
  "kernel void zero(global int *out) { out[0] = 0; }\n"
#define RACE                                                                                       \
  "#include \"swap.h\"\n"                                                                          \
  "kernel void k(global int *out) { local int s[4]; out[get_local_id(0)] = swap(s); }\n"
#define SWAP                                                                                       \
  "int swap(local int *s) {\n  int i = get_local_id(0);\n  s[i] = i;\n  /* gap */\n"               \
  "  return s[3 - i];\n}\n"

typedef struct
{
  KilnTestBench *bench;
  KilnLauncher *launcher;
  KilnSetupForm *form;
  KilnRunList *runs;
  KilnDocument *document;
  guint n_finished;
} Fixture;

static void
on_finished (Fixture *self)
{
  self->n_finished++;
}

static void
fixture_set_up (Fixture *self, gconstpointer devices)
{
  self->bench = kiln_test_bench_new ();
  kiln_test_bench_use_devices (self->bench, devices);
  self->launcher =
      kiln_launcher_new (self->bench->scheduler, self->bench->devices, self->bench->problems);
  self->form = kiln_launcher_get_form (self->launcher);
  self->runs = kiln_launcher_get_runs (self->launcher);
  kiln_launcher_set_watched (self->launcher, TRUE);
  g_signal_connect_swapped (self->launcher, "finished", G_CALLBACK (on_finished), self);
}

static void
fixture_tear_down (Fixture *self, gconstpointer devices)
{
  g_assert_finalize_object (self->launcher);
  kiln_test_bench_free (self->bench);
}

static void
open_source (Fixture *self, const char *name, const char *text)
{
  kiln_test_folder_write (self->bench->folder, name, text);
  self->document = kiln_test_bench_open (self->bench, name);
  kiln_wait_until (kiln_setup_form_get_signature (self->form) != NULL);
}

static KilnVerdict
await_verdict (Fixture *self)
{
  guint before = self->n_finished;

  kiln_wait_until (self->n_finished > before);
  return kiln_launcher_get_verdict (self->launcher);
}

static KilnVerdict
run (Fixture *self)
{
  kiln_launcher_run (self->launcher);
  return await_verdict (self);
}

/* Any of them may be NULL. */
static void
edit (Fixture *self, const char *global, const char *argument, const char *expectation)
{
  g_autoptr (KilnSetup) setup = kiln_setup_copy (kiln_setup_form_get_setup (self->form));

  if (global != NULL)
    kiln_setup_set_text (&setup->global, global);
  g_assert_true (argument == NULL || kiln_bindings_parse (setup->arguments, argument, NULL));
  g_assert_true (expectation == NULL ||
                 kiln_bindings_parse (setup->expectations, expectation, NULL));
  kiln_setup_form_edit (self->form, setup);
}

static double
get_first_value (Fixture *self)
{
  const KilnRun *shown = kiln_run_list_get_selected (self->runs)->run;

  return kiln_array_get_double (kiln_run_find_buffer (shown, "out")->array, 0);
}

static void
assert_details (Fixture *self, const char *part)
{
  g_autofree char *details = kiln_run_entry_dup_details (kiln_run_list_get_selected (self->runs));

  kiln_assert_contains (details, part);
}

static gboolean
is_doing (Fixture *self, const char *expected)
{
  g_autofree char *activity = NULL;

  g_object_get (self->launcher, "activity", &activity, NULL);
  return g_strcmp0 (activity, expected) == 0;
}

/* A run would be under way by the time that the form has a kernel which only the new text has. */
static void
assert_edit_runs_nothing (Fixture *self)
{
  static guint n_added;
  g_autofree char *name = g_strdup_printf ("zz%u", n_added++);
  g_autofree char *kernel = g_strdup_printf ("kernel void %s(global int *p) { }\n", name);
  guint before = self->n_finished;

  kiln_test_replace (self->document, "", kernel);
  kiln_wait_until (g_strv_contains (kiln_setup_form_get_choices (self->form), name));
  g_assert_false (kiln_launcher_is_busy (self->launcher));
  g_assert_cmpuint (self->n_finished, ==, before);
}

static void
test_following (Fixture *self, gconstpointer devices)
{
  open_source (self, "a.cl", SOURCE);
  edit (self, "4", "by=3", NULL);
  assert_edit_runs_nothing (self);

  g_assert_cmpint (run (self), ==, KILN_VERDICT_RAN);
  g_assert_cmpfloat (get_first_value (self), ==, 6);

  kiln_test_replace (self->document, "2 *", "5 * *");
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_NOT_BUILT);
  g_assert_cmpfloat (get_first_value (self), ==, 6);

  kiln_test_replace (self->document, "* *", "*");
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_RAN);
  g_assert_cmpfloat (get_first_value (self), ==, 15);

  edit (self, NULL, "by=4", NULL);
  await_verdict (self);
  g_assert_cmpfloat (get_first_value (self), ==, 20);

  g_assert_false (kiln_launcher_is_outdated (self->launcher));

  kiln_launcher_set_follows (self->launcher, FALSE);
  assert_edit_runs_nothing (self);
  g_assert_true (kiln_launcher_is_outdated (self->launcher));
}

static void
test_follows_one_setup (Fixture *self, gconstpointer devices)
{
  open_source (self, "a.cl", SOURCE);
  run (self);
  kiln_setup_form_choose (self->form, "zero");
  g_assert_cmpuint (kiln_run_list_get_length (self->runs), ==, 0);
  assert_edit_runs_nothing (self);

  run (self);
  open_source (self, "b.cl", SOURCE);
  assert_edit_runs_nothing (self);

  kiln_launcher_run (self->launcher);
  kiln_program_list_activate (
      kiln_workspace_get_programs (self->bench->workspace),
      kiln_program_list_ensure (kiln_workspace_get_programs (self->bench->workspace),
                                kiln_test_bench_path (self->bench, "a.cl")));
  kiln_wait_until (kiln_setup_form_get_signature (self->form) != NULL);
  g_assert_false (kiln_launcher_is_busy (self->launcher));
  g_assert_cmpint (kiln_launcher_get_verdict (self->launcher), ==, KILN_VERDICT_NONE);
}

static void
test_broken_at_first (Fixture *self, gconstpointer devices)
{
  kiln_launcher_set_watched (self->launcher, FALSE);
  kiln_launcher_set_follows (self->launcher, FALSE);
  kiln_test_folder_write (self->bench->folder, "a.cl", "oops " SOURCE);
  self->document = kiln_test_bench_open (self->bench, "a.cl");
  g_assert_cmpint (run (self), ==, KILN_VERDICT_NOT_BUILT);
  g_assert_false (kiln_launcher_is_outdated (self->launcher));

  kiln_launcher_set_follows (self->launcher, TRUE);
  kiln_test_replace (self->document, "oops ", "");
  kiln_wait_until (kiln_launcher_get_verdict (self->launcher) == KILN_VERDICT_RAN);
}

static void
test_verdicts (Fixture *self, gconstpointer devices)
{
  open_source (self, "a.cl", SOURCE);
  kiln_test_folder_write (self->bench->folder, "want.csv", "6\n6\n6\n");
  edit (self, "3", "by=3", "out=@want.csv");
  g_assert_cmpint (run (self), ==, KILN_VERDICT_RIGHT);
  g_assert_cmpuint (kiln_run_list_get_length (self->runs), ==, 2);

  edit (self, NULL, "by=4", NULL);
  g_assert_cmpint (run (self), ==, KILN_VERDICT_WRONG);
  assert_details (self, "out[0] is 8, but 6 was expected");

  edit (self, NULL, "by=lots", NULL);
  g_assert_cmpint (run (self), ==, KILN_VERDICT_FAILED);
  assert_details (self, "lots");

  kiln_setup_form_remove (self->form);
  kiln_test_replace (self->document, "2 * by;",
                     "\n#ifdef POCL_DEVICE_ADDRESS_BITS\n1 +\n#endif\n1;");
  g_assert_cmpint (run (self), ==, KILN_VERDICT_DISAGREE);
  assert_details (self, "out[0] is 2 here, but 1 on ");
  g_assert_cmpstr (kiln_run_list_get (self->runs, 0)->status, ==, "devices disagree");
  g_assert_cmpstr (kiln_run_list_get (self->runs, 1)->status, ==, "devices disagree");
}

static void
test_odd_one_out (Fixture *self, gconstpointer devices)
{
  const KilnRunEntry *shown;

  if (!kiln_test_need_driver ("oclgrind"))
    return;

  open_source (self, "a.cl",
               "kernel void k(global int *out) {\n#ifdef POCL_DEVICE_ADDRESS_BITS\n"
               "  *out = 2;\n#else\n  *out = 1;\n#endif\n}\n");
  edit (self, "1", NULL, NULL);
  g_assert_cmpint (run (self), ==, KILN_VERDICT_DISAGREE);
  shown = kiln_run_list_get_selected (self->runs);
  g_assert_cmpstr (kiln_device_get_label (shown->run->device), ==, "PoCL");
  g_assert_cmpstr (shown->status, ==, "the odd one out");
  g_assert_cmpstr (shown->odd_one->name, ==, "out");
  for (guint i = 0; i < 3; i++)
    if (kiln_run_list_get (self->runs, i) != shown)
      g_assert_cmpstr (kiln_run_list_get (self->runs, i)->status, ==, "ok");
}

static void
test_misspelt_key (Fixture *self, gconstpointer devices)
{
  kiln_test_folder_write (self->bench->folder, "a.cl", SOURCE);
  kiln_test_folder_write (self->bench->folder, "p.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=a.cl\n"
                          "[Run zero]\nKernel=zero\nExpcet.out=iota:1024\n");
  kiln_test_bench_open (self->bench, "p.kiln");
  kiln_wait_until (kiln_setup_form_get_signature (self->form) != NULL);

  g_assert_cmpint (run (self), ==, KILN_VERDICT_NOT_BUILT);
  kiln_assert_contains (kiln_launcher_get_reason (self->launcher), "line 6");

  if (!kiln_test_need_driver ("oclgrind"))
    return;

  kiln_launcher_check (self->launcher);
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_NOT_BUILT);
  g_assert_cmpuint (kiln_run_list_get_length (self->runs), ==, 0);
}

static void
test_data_files (Fixture *self, gconstpointer devices)
{
  KilnTestFolder *folder = self->bench->folder;

  open_source (self, "a.cl", "kernel void k(global int *in, global int *out) { *out = *in; }\n");
  kiln_test_folder_write (folder, "in.csv", "6\n");
  kiln_test_folder_write (folder, "want.csv", "6\n");
  edit (self, "1", "in=@in.csv", "out=@want.csv");
  g_assert_cmpint (run (self), ==, KILN_VERDICT_RIGHT);
  g_assert_false (kiln_launcher_is_outdated (self->launcher));

  kiln_test_folder_write (folder, "want.csv", "7\n");
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_WRONG);
  kiln_test_folder_write (folder, "in.csv", "7\n");
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_RIGHT);
  g_assert_no_errno (g_unlink (kiln_test_folder_get (folder, "want.csv")));
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_FAILED);
  kiln_test_folder_write (folder, "want.csv", "7\n");
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_RIGHT);

  kiln_launcher_set_follows (self->launcher, FALSE);
  kiln_test_folder_write (folder, "want.csv", "8\n");
  kiln_wait_until (kiln_launcher_is_outdated (self->launcher));
  g_assert_false (kiln_launcher_is_renewing (self->launcher));

  /* The system has had no time to announce this one. */
  kiln_test_folder_write (folder, "in.csv", "8\n");
  g_assert_cmpint (run (self), ==, KILN_VERDICT_RIGHT);
  g_assert_false (kiln_launcher_is_outdated (self->launcher));
}

static void
test_outdated_at_once (Fixture *self, gconstpointer devices)
{
  KilnOptionForm *options;

  open_source (self, "a.cl", SOURCE);
  options = kiln_program_get_form (kiln_test_bench_get_program (self->bench));
  edit (self, "4", NULL, NULL);
  run (self);

  edit (self, "2", NULL, NULL);
  g_assert_true (kiln_launcher_is_outdated (self->launcher));
  await_verdict (self);
  g_assert_false (kiln_launcher_is_outdated (self->launcher));

  kiln_test_replace (self->document, "2 *", "3 *");
  g_assert_true (kiln_launcher_is_outdated (self->launcher));
  await_verdict (self);
  g_assert_false (kiln_launcher_is_outdated (self->launcher));

  kiln_option_form_add_item (options, KILN_OPTION_DEFINE, "A");
  g_assert_true (kiln_launcher_is_outdated (self->launcher));
  await_verdict (self);
  g_assert_false (kiln_launcher_is_outdated (self->launcher));

  kiln_launcher_set_follows (self->launcher, FALSE);
  kiln_test_bench_use_devices (self->bench, "pocl");
  g_assert_true (kiln_launcher_is_outdated (self->launcher));
}

static void
test_check_during_a_rerun (Fixture *self, gconstpointer devices)
{
  if (!kiln_test_need_driver ("oclgrind"))
    return;

  open_source (self, "a.cl",
               "kernel void k(global int *out) {\n#ifdef POCL_DEVICE_ADDRESS_BITS\n"
               "  *out = 1 + 0;\n#else\n  *out = 1;\n#endif\n}\n");
  edit (self, "1", NULL, "out=fill:1:1");
  g_assert_cmpint (run (self), ==, KILN_VERDICT_RIGHT);

  kiln_test_replace (self->document, "1 + 0", "1 + 1");
  kiln_wait_until (is_doing (self, "Running on PoCL…"));
  kiln_launcher_check (self->launcher);
  g_assert_true (kiln_launcher_is_outdated (self->launcher));
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_WRONG);
  g_assert_cmpfloat (get_first_value (self), ==, 2);
  g_assert_true (kiln_run_list_has_check (self->runs));

  /* A run that nothing repeats has no part in the verdict of another text. */
  kiln_launcher_set_follows (self->launcher, FALSE);
  kiln_test_replace (self->document, "1 + 1", "1 + 2");
  kiln_launcher_run (self->launcher);
  kiln_wait_until (is_doing (self, "Running on PoCL…"));
  kiln_launcher_check (self->launcher);
  await_verdict (self);
  g_assert_cmpuint (kiln_run_list_get_length (self->runs), ==, 1);
}

static void
test_mended_kernel_loops (Fixture *self, gconstpointer devices)
{
  open_source (self, "a.cl", "kernel void k(global volatile int *out) { while (0) out[0]++; }\n");
  edit (self, "1", NULL, NULL);
  run (self);
  kiln_test_replace (self->document, "(0)", "()");
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_NOT_BUILT);

  kiln_test_replace (self->document, "()", "(1)");
  kiln_wait_until (is_doing (self, "Running on PoCL…"));
  g_assert_cmpint (kiln_launcher_get_verdict (self->launcher), ==, KILN_VERDICT_NONE);
  g_assert_null (kiln_launcher_get_obstacle (self->launcher));
  g_assert_true (kiln_launcher_has_old_runs (self->launcher));
}

static void
test_bad_ends (Fixture *self, gconstpointer devices)
{
  open_source (self, "a.cl",
               "kernel void k(global volatile int *out, int how) {\n"
               "  if (how == 1) *(global volatile int *) (size_t) 8 = 1;\n"
               "  while (how == 2) out[0]++;\n}\n");
  edit (self, "1", "how=1", NULL);
  g_assert_cmpint (run (self), ==, KILN_VERDICT_FAILED);
  g_assert_cmpint (kiln_run_list_get_selected (self->runs)->run->status, ==, KILN_RUN_CRASHED);

  edit (self, NULL, "how=2", NULL);
  kiln_launcher_run (self->launcher);
  kiln_wait_until (is_doing (self, "Running on PoCL…"));
  kiln_launcher_cancel (self->launcher);
  assert_edit_runs_nothing (self);

  edit (self, NULL, "how=0", NULL);
  g_assert_cmpint (run (self), ==, KILN_VERDICT_RAN);
}

static void
test_time_out (Fixture *self, gconstpointer devices)
{
  open_source (self, "a.cl",
               "kernel void k(global volatile int *out, int how) { while (how == 2) out[0]++; }\n");
  kiln_launcher_set_follows (self->launcher, FALSE);
  edit (self, "1", "how=0", NULL);
  g_assert_cmpint (run (self), ==, KILN_VERDICT_RAN);

  /* The worker holds the program by now, so the short limit can only end the launch. */
  kiln_scheduler_set_limits (self->bench->scheduler, 1, KILN_BUILD_FLAGS_NONE);
  kiln_scheduler_build (self->bench->scheduler, KILN_BUILD_FLAGS_NONE);
  edit (self, NULL, "how=2", NULL);
  g_assert_cmpint (run (self), ==, KILN_VERDICT_FAILED);
  g_assert_cmpint (kiln_run_list_get_selected (self->runs)->run->status, ==, KILN_RUN_TIMEOUT);
}

static void
test_stale_argument (Fixture *self, gconstpointer devices)
{
  open_source (self, "a.cl", SOURCE);
  edit (self, "4", "by=3", NULL);
  run (self);

  kiln_test_replace (self->document, "int by) {", "int times) { int by = times;");
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_FAILED);
  assert_details (self, "no parameter “by”");
  g_assert_cmpstr (kiln_setup_form_get_remedy (self->form), ==, "Remove Argument by=3");

  /* The argument stays until the user gives it up. */
  kiln_test_replace (self->document, "int times) { int by = times;", "int by) {");
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_RAN);
  g_assert_cmpfloat (get_first_value (self), ==, 6);
  g_assert_null (kiln_setup_form_get_remedy (self->form));

  kiln_test_replace (self->document, ", int by) {", ") { int by = 1;");
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_FAILED);
  kiln_setup_form_apply_remedy (self->form);
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_RAN);
  g_assert_cmpfloat (get_first_value (self), ==, 2);
}

static void
test_renamed_kernel (Fixture *self, gconstpointer devices)
{
  open_source (self, "a.cl", SOURCE "kernel void twin(global int *out, int by) { }\n");
  edit (self, "4", "by=3", NULL);
  kiln_test_replace (self->document, "scale", "grow");
  g_assert_cmpint (run (self), ==, KILN_VERDICT_NOT_BUILT);
  g_assert_cmpstr (kiln_setup_form_get_remedy (self->form), ==, "Keep Set-up for “grow”");

  kiln_setup_form_apply_remedy (self->form);
  g_assert_cmpstrv (kiln_setup_form_get_choices (self->form),
                    ((const char *[]){ "grow", "twin", "zero", NULL }));
  g_assert_cmpint (run (self), ==, KILN_VERDICT_RAN);
  g_assert_cmpfloat (get_first_value (self), ==, 6);

  /* A kernel that was there all along is no renamed one. */
  kiln_test_replace (self->document, "kernel void grow", "void grow");
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_NOT_BUILT);
  g_assert_null (kiln_setup_form_get_remedy (self->form));
}

static void
test_renamed_in_a_project (Fixture *self, gconstpointer devices)
{
  kiln_test_folder_write (self->bench->folder, "a.cl", SOURCE);
  kiln_test_folder_write (self->bench->folder, "p.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=a.cl\n"
                          "[Run old]\nKernel=old\nGlobal=1\nArg.by=3\nExpect.out=fill:1:6\n");
  kiln_test_bench_open (self->bench, "p.kiln");
  kiln_wait_until (kiln_setup_form_get_remedy (self->form) != NULL);

  kiln_setup_form_apply_remedy (self->form);
  g_assert_cmpstr (kiln_setup_form_get_setup (self->form)->name, ==, "old");
  g_assert_cmpint (run (self), ==, KILN_VERDICT_RIGHT);
}

static const char *
get_kernel (Fixture *self)
{
  return kiln_setup_form_get_signature (self->form)->name;
}

static void
test_kernel_at_cursor (Fixture *self, gconstpointer devices)
{
  open_source (self, "a.cl", SOURCE);
  kiln_setup_form_set_nearby_function (self->form, "zero");
  g_assert_cmpstr (get_kernel (self), ==, "zero");
  run (self);

  /* Once a kernel has run, the cursor only makes an offer. */
  kiln_setup_form_set_nearby_function (self->form, "scale");
  g_assert_cmpstr (get_kernel (self), ==, "zero");
  g_assert_cmpstr (kiln_setup_form_get_offered_kernel (self->form), ==, "scale");
  kiln_setup_form_set_nearby_function (self->form, "no_kernel");
  g_assert_null (kiln_setup_form_get_offered_kernel (self->form));

  kiln_test_replace (self->document, "", "kernel void young(global int *out) { *out = 7; }\n");
  kiln_launcher_run_kernel (self->launcher, "young");
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_RAN);
  g_assert_cmpfloat (get_first_value (self), ==, 7);
}

static void
test_check (Fixture *self, gconstpointer devices)
{
  KilnDocument *header;
  const char *path;

  if (!kiln_test_need_driver ("oclgrind"))
    return;

  path = kiln_test_folder_write (self->bench->folder, "swap.h", SWAP);
  kiln_test_folder_write (self->bench->folder, "a.cl", RACE);
  kiln_test_folder_write (self->bench->folder, "p.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=a.cl\nDevices=rusticl;\n"
                          "[Run k]\nGlobal=4\nLocal=4\n");
  kiln_test_bench_open (self->bench, "p.kiln");
  header = kiln_test_bench_open (self->bench, "swap.h");

  kiln_launcher_check (self->launcher);
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_FAULTY);
  g_assert_cmpuint (kiln_problem_list_count (self->bench->problems, path, KILN_SEVERITY_ERROR), ==,
                    1);
  assert_details (self, "race");

  edit (self, "4 +", NULL, NULL);
  g_assert_cmpint (await_verdict (self), !=, KILN_VERDICT_FAULTY);
  edit (self, "4", NULL, NULL);
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_FAULTY);

  /* A warning is shown and followed too, but is no fault. */
  kiln_test_replace (header, "/* gap */", "barrier(CLK_LOCAL_MEM_FENCE); s[1] = 1; return 3;");
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_RAN);
  g_assert_cmpuint (kiln_problem_list_count (self->bench->problems, path, KILN_SEVERITY_WARNING),
                    ==, 1);
  assert_details (self, "Let one work-item write");

  kiln_test_replace (header, " s[1] = 1; return 3;", "");
  g_assert_cmpint (await_verdict (self), ==, KILN_VERDICT_RAN);
  g_assert_cmpuint (kiln_test_bench_count_problems (self->bench), ==, 0);
  g_assert_cmpfloat (get_first_value (self), ==, 3);

  self->document = header;
  assert_edit_runs_nothing (self);
}

static void
test_stored_setups (Fixture *self, gconstpointer devices)
{
  const char *path = kiln_test_folder_write (self->bench->folder, "lib/p.kiln", "");
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (KilnProject) project = NULL;
  g_autoptr (KilnSetup) stored = NULL;
  KilnProgram *program;

  open_source (self, "a.cl", SOURCE);
  program = kiln_test_bench_get_program (self->bench);
  edit (self, "8", "out=@in.npy", NULL);
  g_assert_false (kiln_setup_form_duplicate (self->form, "zero", NULL));
  g_assert_true (kiln_setup_form_duplicate (self->form, "Large", NULL));
  edit (self, "4096", NULL, NULL);
  g_assert_cmpstrv (kiln_setup_form_get_choices (self->form),
                    ((const char *[]){ "scale", "Large", "zero", NULL }));

  kiln_open_project_save_async (kiln_program_get_owner (program), path, KILN_SAVE_CHECKED,
                                kiln_test_store_result, &result);
  kiln_wait_until (result != NULL);
  g_assert_true (kiln_open_project_save_finish (kiln_program_get_owner (program), result, NULL));
  project = kiln_project_load (path, NULL);
  stored = kiln_project_dup_setup (project, "Large", NULL);
  g_assert_cmpstr (stored->kernel, ==, "scale");
  g_assert_cmpstr (stored->global, ==, "4096");
  g_assert_cmpstr (kiln_bindings_find (stored->arguments, "out", 0)->value, ==, "@../in.npy");

  kiln_setup_form_choose (self->form, "zero");
  g_assert_false (kiln_open_project_is_modified (kiln_program_get_owner (program)));
  edit (self, "2", NULL, NULL);
  g_assert_true (kiln_open_project_is_modified (kiln_program_get_owner (program)));
}

static void
add (const char *path, const char *devices, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, devices, fixture_set_up, test, fixture_tear_down);
}

int
main (int argc, char **argv)
{
  const char *quick = kiln_test_get_quick_driver ();

  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("pocl rusticl oclgrind");
  add ("/launcher/following", quick, test_following);
  add ("/launcher/follows-one-setup", quick, test_follows_one_setup);
  add ("/launcher/broken-at-first", quick, test_broken_at_first);
  add ("/launcher/verdicts", "pocl rusticl", test_verdicts);
  add ("/launcher/odd-one-out", "pocl rusticl oclgrind", test_odd_one_out);
  add ("/launcher/misspelt-key", quick, test_misspelt_key);
  add ("/launcher/data-files", quick, test_data_files);
  add ("/launcher/outdated-at-once", quick, test_outdated_at_once);
  add ("/launcher/check-during-a-rerun", "pocl", test_check_during_a_rerun);
  add ("/launcher/mended-kernel-loops", "pocl", test_mended_kernel_loops);
  add ("/launcher/bad-ends", "pocl", test_bad_ends);
  add ("/launcher/time-out", "pocl", test_time_out);
  add ("/launcher/check", "rusticl", test_check);
  add ("/launcher/stale-argument", quick, test_stale_argument);
  add ("/launcher/renamed-kernel", quick, test_renamed_kernel);
  add ("/launcher/renamed-in-a-project", quick, test_renamed_in_a_project);
  add ("/launcher/kernel-at-cursor", quick, test_kernel_at_cursor);
  add ("/launcher/stored-setups", quick, test_stored_setups);
  return g_test_run ();
}
