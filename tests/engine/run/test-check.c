#include <string.h>

#include "core/run/kiln-oclgrind-report.h"
#include "core/source/kiln-text.h"
#include "kiln-test-launch.h"

#define SEED 1

#define REDUCTION(first_barrier, second_barrier)                                                   \
  "kernel void sum (global const int *in, global int *out, local int *part)\n"                     \
  "{\n"                                                                                            \
  "  int i = get_local_id (0);\n"                                                                  \
  "  part[i] = in[get_global_id (0)];\n"                                                           \
  "  " first_barrier "\n"                                                                          \
  "  for (int step = get_local_size (0) / 2; step > 0; step /= 2) {\n"                             \
  "    if (i < step) part[i] += part[i + step];\n"                                                 \
  "    " second_barrier "\n"                                                                       \
  "  }\n"                                                                                          \
  "  if (i == 0) out[get_group_id (0)] = part[0];\n"                                               \
  "}\n"
#define BARRIER "barrier (CLK_LOCAL_MEM_FENCE);"

typedef struct
{
  const char *name;
  const char *source;
  const char *setup;
  const char *findings; /* a pattern; its number of lines counts too */
} Case;

static const Case cases[] = {
  { "clean", REDUCTION (BARRIER, BARRIER), "global=32 local=16 out=zeros:2 ?out=120,376", "" },
  { "no-first-barrier", REDUCTION ("", BARRIER), "global=32 local=16",
    "main.cl:7: error: data race: work-item * reads part[*], and work-item * writes it, with no "
    "barrier between them (16 times)\n"
    "main.cl:4: note: work-item * writes part[*] here\n" },
  { "no-second-barrier", REDUCTION (BARRIER, ""), "global=32 local=16",
    "main.cl:7: error: data race: * times)\nmain.cl:7: note: *\n" },
  { "no-barrier-at-all", REDUCTION ("", ""), "global=32 local=16",
    "main.cl:7: error: data race: * times)\nmain.cl:?: note: *\n" },
  { "through-a-header",
    "#include \"lib/my put.h\"\n"
    "kernel void k (global int *unused, global int *out) { put (out, get_global_id (0) / 48); }",
    "global=256 local=1 out=zeros:4",
    "my put.h:2: error: out of bounds: work-item 192 writes out[4], but out has 4 elements (2 times)\n" },
  { "one-line-three-buffers",
    "kernel void k (global float4 *a, constant float4 *b, global float4 *c)\n"
    "{ int i = get_global_id (0); c[i] += a[i] + b[i]; }",
    "global=3000 a=zeros:4 b=zeros:4 c=zeros:4",
    "main.cl:2: error: out of bounds: work-item 4 writes c[4], but c has 4 elements (2996 times)\n"
    "main.cl:2: note: work-item 4 reads a[4], but a has 4 elements\n"
    "main.cl:2: note: work-item 4 reads b[4], but b has 4 elements\n" },
  { "two-bugs",
    "kernel void k (global const int *in, global int *out) {\n"
    "  int x = get_global_id (0), y = get_global_id (1), left = in[y * 2 + x - 1];\n"
    "  out[y * 2 + x + 1] = left;\n}",
    "global=2,2 in=zeros:4 out=zeros:4",
    "main.cl:2: error: out of bounds: work-item (0, 0) reads in[-1], before the start of in\n"
    "main.cl:3: error: out of bounds: work-item (1, 1) writes out[4], but out has 4 elements\n" },
  { "local-and-private",
    "kernel void k (local int *given) { local int own[3]; int mine[2], i = get_local_id (0);\n"
    "  given[i] = 1;\n  own[i] = 1;\n  mine[i] = 1;\n}",
    "global=4 local=4 given=local:3",
    "main.cl:2: error: out of bounds: work-item 3 writes given[3], but given has 3 elements\n"
    "main.cl:3: error: out of bounds: work-item 3 writes own[3], but own has 3 elements\n"
    "main.cl:4: error: out of bounds: work-item 2 writes mine[2], but mine has 2 elements (2 times)\n" },
  { "two-dimensions",
    "kernel void k (void) { local int tile[2][2]; tile[0][get_local_id (0)] = 1; }",
    "global=3 local=3",
    "main.cl:1: error: out of bounds: work-item 2 uses index 2 in a dimension of tile whose last is 1\n" },
  { "on-the-marked-line", "kernel void k (void) { int mine[1]; mine[get_group_id (0)] = 1; }",
    "global=2 local=1",
    "main.cl:1: error: out of bounds: work-item 1 writes mine[1], but mine has 1 element\n" },
  { "between-groups", "kernel void k (global int *out)\n{ out[0] = get_global_id (0); }",
    "global=2 local=1",
    "main.cl:2: error: data race: work-item ? writes out[0], and so does work-item ? of another "
    "work-group*\nmain.cl:2: note: work-item ? writes out[0] here\n" },
  { "atomics-are-no-race", "kernel void k (global int *out) { atomic_inc (out); }",
    "global=128 out=zeros:1 ?out=fill:1:128", "" },
  { "barrier-for-some", "kernel void k (void)\n{ if (get_local_id (0) < 3) " BARRIER " }",
    "global=16 local=8",
    "main.cl:2: error: barrier divergence: only 3 of the 8 work-items in work-group 0 reach this "
    "barrier, but all must (2 times)\n" },
  { "two-barriers",
    "kernel void k (void) {\nif (get_local_id (0) < 3) " BARRIER "\nelse " BARRIER " }",
    "global=4 local=4",
    "main.cl:3: error: barrier divergence: work-item 3 waits at this barrier*\n"
    "main.cl:2: note: other work-items are here\n" },
  { "two-barriers-for-some",
    "kernel void k (void) {\nif (get_local_id (0) < 3) " BARRIER
    "\nelse if (get_local_id (0) == 3) " BARRIER " }",
    "global=8 local=8",
    "main.cl:3: error: barrier divergence: work-item 3 waits at this barrier, *different one\n"
    "main.cl:2: note: other work-items are here\n" },
  { "inline-function",
    "inline int next (int i) { return i + 1; }\n"
    "kernel void k (global int *out) { out[next (get_global_id (0))] = 1; }",
    "global=2",
    "main.cl:2: error: out of bounds: work-item 1 writes out[2], but out has 2 elements\n" },
  { "own-line-directive", "#line 70 \"made.cl\"\nkernel void k (global int *out) { out[1] = 1; }",
    "global=1", "made.cl:70: error: out of bounds: work-item 0 writes out[1]*\n" },
};

static void
test_case (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("oclgrind");

  if (rig == NULL)
    return;

  kiln_test_folder_write (
      rig->folder, "lib/my put.h",
      "void put (global int *p, int i)\n{ if (get_global_id (0) % 48 == 0) p[i] = 1; }");

  /* A warm worker hands out other addresses, and must not count on. */
  for (int round = 0; round < 2; round++)
    {
      g_autoptr (KilnRun) run =
          kiln_test_rig_run (rig, row->source, row->setup, KILN_RUN_FLAGS_CHECK);
      g_autofree char *findings = kiln_test_run_describe (run, *row->findings ? "faulty" : "ok");

      if (!g_pattern_match_simple (row->findings, findings))
        g_assert_cmpstr (findings, ==, row->findings);
      g_assert_cmpuint (kiln_text_count_lines (findings, strlen (findings)), ==,
                        kiln_text_count_lines (row->findings, strlen (row->findings)));
      g_assert_cmpstr (run->output, ==, "");
    }
}

static void
test_undefined_function (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("oclgrind");
  g_autoptr (KilnRun) run = NULL;
  g_autofree char *findings = NULL;

  if (rig == NULL)
    return;

  run = kiln_test_rig_run (rig, "int lost (void);\nkernel void k (global int *a) { *a = lost (); }",
                           "", KILN_RUN_FLAGS_CHECK);
  findings = kiln_test_run_describe (run, "not-built");
  kiln_assert_contains (findings, "“lost” is called, but not defined");
}

typedef struct
{
  GCancellable *cancellable;
  GAsyncResult *result;
  double fraction;
} Watch;

static void
on_progress (double fraction, gpointer data)
{
  Watch *watch = data;

  g_assert_false (g_cancellable_is_cancelled (watch->cancellable));
  g_assert_cmpfloat (fraction, >=, watch->fraction);
  watch->fraction = fraction;
  if (fraction >= 0.75)
    g_cancellable_cancel (watch->cancellable);
}

static void
on_ended (GObject *source, GAsyncResult *result, gpointer data)
{
  ((Watch *) data)->result = g_object_ref (result);
}

static void
test_progress_and_cancel (void)
{
  static const char source[] = "kernel void k (global volatile int *a, int last)\n"
                               "{\n"
                               "  if (get_global_id (0) == 0) a[4] = 1;\n"
                               "  while (get_global_id (0) == last && a[0] == 0) {}\n"
                               "}\n";
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("oclgrind");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (KilnSetup) setup = kiln_test_setup_new ("global=4 local=1 a=zeros:4 last=3");
  g_autoptr (KilnCooked) cooked = NULL;
  g_autoptr (KilnRun) cancelled = NULL;
  g_autoptr (KilnRun) ended = NULL;
  Watch watch = { cancellable };

  if (rig == NULL)
    return;

  cooked = kiln_test_rig_cook (rig, source);
  kiln_engine_run_async (rig->engine,
                         &(KilnRunTarget){ rig->device, cooked, rig->options, rig->timeout }, setup,
                         KILN_RUN_FLAGS_CHECK, on_progress, cancellable, on_ended, &watch);
  cancelled = kiln_engine_run_finish (rig->engine, kiln_test_await_result (&watch.result));
  g_object_unref (watch.result);
  g_assert_cmpint (cancelled->status, ==, KILN_RUN_CANCELLED);
  g_assert_cmpfloat (watch.fraction, ==, 0.75);

  ended = kiln_test_rig_run (rig, source, "global=1 a=zeros:4 last=9", KILN_RUN_FLAGS_CHECK);
  g_assert_cmpint (ended->status, ==, KILN_RUN_FAULTY);

  /* What it has found by then is kept. */
  kiln_test_rig_assert_times_out (rig, "kernel void k (global int *a) { for (;;) a[4] = 1; }",
                                  "global=1", KILN_RUN_FLAGS_CHECK,
                                  "writes a[4], but a has 1 element");
}

static void
test_damaged_reports (void)
{
  static const char race[] = "Read-write data race at local memory address 0x1000000000004\n"
                             "\tKernel: k\n\t\n"
                             "\tFirst entity:  Global(1,2,3) Local(1,0,0) Group(0,2,3)\n"
                             "\t  store i32 %0, i32 addrspace(3)* %arrayidx, align 4, !dbg !39\n"
                             "\tAt line 12 (column 7) of a of b.cl:\n"
                             "\t  At line 1 (column 1) of quoted.cl:\n\t\n"
                             "\tSecond entity: Global(0,2,3) Local(0,0,0) Group(0,2,3)\n"
                             "\t  %3 = load i32, i32 addrspace(3)* %arrayidx2, align 4, !dbg !43\n"
                             "\tDebugging information not available.\n";
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  KilnOclgrindReport *report = kiln_oclgrind_report_parse (race, 1);

  g_assert_cmpint (report->kind, ==, KILN_SYMPTOM_RACE);
  g_assert_cmpuint (report->n_accesses, ==, 2);
  g_assert_null (report->accesses[0].position.file);
  g_assert_false (report->accesses[0].writes);
  g_assert_cmpstr (report->accesses[1].position.file, ==, "a of b.cl");
  g_assert_cmpuint (report->accesses[1].item[0], ==, 1);
  kiln_oclgrind_report_free (report);

  for (int i = 0; i < 2000; i++)
    {
      g_autoptr (GString) text = g_string_new (race);
      int start = g_rand_int_range (random, 0, (int) text->len);

      g_string_erase (text, start, g_rand_int_range (random, 0, (int) text->len - start + 1));
      report = kiln_oclgrind_report_parse (text->str, 1);
      if (report == NULL)
        continue;
      g_assert_cmpuint (report->n_accesses, <=, 2);
      kiln_oclgrind_report_free (report);
    }
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/check/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/check/undefined-function", test_undefined_function);
  g_test_add_func ("/check/progress-and-cancel", test_progress_and_cancel);
  g_test_add_func ("/check/damaged-reports", test_damaged_reports);
  return g_test_run ();
}
