#include "kiln-test-run.h"

#define LAUNCH " --global 16 --arg in=iota:16 --arg out=zeros:16"
#define TUNE "clkiln tune k.cl" LAUNCH
#define JSON " --format json"

/* Each MODE from 1 to 5 is a way to be quick and no good. */
#define SOURCE                                                                                     \
  "#ifndef MODE\n#define MODE 0\n#endif\n"                                                         \
  "kernel void k (global const int *in, global int *out) {\n"                                      \
  "  int i = get_global_id (0);\n"                                                                 \
  "#if MODE == 1\n  out[i] = in[i];\n"                                                             \
  "#elif MODE == 2\n"                                                                              \
  "#elif MODE == 3\n  out[i] = 2 * in[i]; out[16 + i] = 1;\n"                                      \
  "#elif MODE == 4\n  nope;\n"                                                                     \
  "#elif MODE == 5\n  out[i + (1L << 40)] = 1;\n"                                                  \
  "#elif MODE == -1\n  for (volatile int on = 1; on;);\n"                                          \
  "#else\n  out[i] = 2 * in[i];\n#endif\n}\n"

static KilnTestFolder *
set_up (const char *driver, const char *source)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  if (!kiln_test_register (folder, driver))
    return NULL;
  kiln_test_folder_write (folder, "k.cl", source);
  return g_steal_pointer (&folder);
}

/* Asserts the exit status, and what @path finds in the document. */
static void
expect (KilnTestFolder *folder, int status, const char *script, const char *path, const char *found)
{
  g_autofree char *whole = g_strconcat (script, JSON, NULL);
  g_autoptr (KilnTestRun) run = kiln_test_run (folder, status, whole);

  kiln_test_expect_json (run, path, found);
}

static void
test_failures_are_rows (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("quick", SOURCE);
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  run =
      kiln_test_run (folder, 0,
                     TUNE " --local WG -DWG=1 --try MODE=0..4 --try WG=4,5 -j 2 --where 'WG==4 || "
                          "MODE==0' --csv a.csv --t4 a.json" JSON);
  kiln_test_expect_json (run, "$.results[*].verdict",
                         "[\"ok\",\"wrong\",\"wrong\",\"faulty\",\"not-built\",\"refused\"]");
  kiln_test_expect_json (run, "$.best.values", "[{\"MODE\":\"0\",\"WG\":\"4\"}]");
  kiln_test_expect_json (run, "$.results[1].seconds", "[null]");
  kiln_test_expect_json (run, "$.final", "[true]");
  kiln_test_expect (folder, 0, "cat a.csv", "\n1,4,wrong,,0,");
  kiln_test_expect (folder, 0, "cat a.json", "\"invalidity\": \"compile\"");

  kiln_test_expect (folder, 1, TUNE " --local WG -DWG=1 --try MODE=1,2 --try WG=4", "No winner");
}

/* With one worker, the variant after the crash gets the next. */
static void
test_crash (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("pocl", SOURCE);

  if (folder != NULL)
    expect (folder, 0, TUNE " --try MODE=5,6 -j 1", "$.results[*].verdict", "[\"ok\",\"crashed\"]");
}

/* On a busy machine the build may be what times out, which gives the same verdict. */
static void
test_hang (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("quick", SOURCE);

  if (folder != NULL && kiln_test_need_driver ("oclgrind"))
    expect (folder, 1, TUNE " --try MODE=-1 --expect out=iota:16 --timeout 0.5",
            "$.results[*].verdict", "[\"timeout\"]");
}

static void
test_yardsticks (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("quick", SOURCE);

  if (folder == NULL)
    return;

  /* The untuned run is not what counts, if anything else says what is right. */
  expect (folder, 0, TUNE " --try MODE=0,1 --expect out=iota:16", "$.best.values.MODE", "[\"1\"]");
  kiln_test_folder_write (folder, "r.cl",
                          "kernel void k (global const int *in, global int *out)\n"
                          "{ out[get_global_id (0)] = in[get_global_id (0)]; }\n");
  expect (folder, 0, TUNE " --try MODE=0,1 --reference r.cl", "$.best.values.MODE", "[\"1\"]");

  /* Where the untuned run fails, a variant stands in, and needs more friends than foes. */
  expect (folder, 0, TUNE " -DMODE=4 --try MODE=0,1,6", "$.results[2].values.MODE", "[\"1\"]");
  expect (folder, 1, TUNE " -DMODE=3 --try MODE=1,0,6", "$.best", "[null]");
  kiln_test_expect (folder, 2, TUNE " -DMODE=2 --try MODE=0,6", "changes no buffer");

  /* Less work is no better way to do the same. */
  expect (folder, 0,
          "clkiln tune k.cl -DN=16 --global N --arg in=iota:N --arg out=zeros:N --try N=8,16",
          "$.results[*].verdict", "[\"ok\",\"wrong\"]");
}

/* A worker keeps large inputs, and an output that is known is not fetched again. */
static void
test_large_buffers (void)
{
  g_autoptr (KilnTestFolder) folder =
      set_up ("quick", "kernel void k (global int *in, global int *out)\n"
                       "{ out[299999] = in[299999] + (MODE == 1); in[299999] = 0; }\n");

  if (folder == NULL)
    return;

  expect (
      folder, 0,
      "clkiln tune k.cl -DMODE=0 -DV=7 --global 1 --arg in=fill:300000:V --arg out=zeros:300000 "
      "--try MODE=0,1 --try V=7,8 -j 1",
      "$.results[*].verdict", "[\"ok\",\"wrong\",\"wrong\",\"wrong\"]");
}

/* The kernel counts its launches in a buffer that is not reset, and errs in a late one. */
static void
test_rare_fault (void)
{
  g_autoptr (KilnTestFolder) folder =
      set_up ("quick", "kernel void k (global const int *count, global float *out)\n"
                       "{ *out = 1 + (++*(global int *) count == 13) * (float) ERROR; }\n");

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "p.kiln",
                          "[Kiln Project]\nVersion=2\nEntry=k.cl\n[Profile P]\nOptions=-DERROR=0\n"
                          "[Run R]\nGlobal=1\nArg.count=zeros:1\nArg.out=zeros:1\nRepeat=15\n");
  expect (folder, 1, "clkiln tune p.kiln --try ERROR=1", "$.results[*].verdict", "[\"wrong\"]");
  expect (folder, 0, "clkiln tune p.kiln --try ERROR=1e-6", "$.results[*].verdict", "[\"ok\"]");
}

static void
test_macros_without_effect (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("quick", "#define MODE 6\n" SOURCE);
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  run = kiln_test_run (folder, 0, TUNE " --try MODE=0,6 --try TIEL=1");
  kiln_assert_contains (run->out, "not started: k.cl:1 defines MODE anew");
  kiln_assert_contains (run->out, "Neither the source nor the set-up names TIEL");
  kiln_assert_contains (run->out, "Winner: MODE=6 TIEL=1");
}

static void
test_sequence (void)
{
  g_autoptr (KilnTestFolder) folder =
      set_up ("quick", "kernel void add (global const int *in, global int *out, int n) {\n"
                       "  for (int i = 0; i < n; i++)\n"
                       "    out[get_global_id (0)] += in[get_global_id (0) * n + i];\n}\n");
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  /* The partial sums differ in number, and 3 loses the last value. */
  kiln_test_folder_write (folder, "p.kiln",
                          "[Kiln Project]\nVersion=2\nEntry=k.cl\n[Profile P]\nOptions=-DRUN=2\n"
                          "[Run R]\nBuffer.parts=zeros:16/RUN\nTry.RUN=3,4\n"
                          "[Step R 1]\nGlobal=16/RUN\nArg.in=iota:16\nArg.out=&parts\nArg.n=RUN\n"
                          "[Step R 2]\nGlobal=1\nArg.in=&parts\nArg.out=zeros:1\nArg.n=16/RUN\n");
  run = kiln_test_run (folder, 0, "clkiln tune p.kiln" JSON);
  kiln_test_expect_json (run, "$.results[*].values.RUN", "[\"4\",\"3\"]");
  kiln_test_expect_json (run, "$.results[*].verdict", "[\"ok\",\"wrong\"]");
}

#define TUNE_HEADERS                                                                               \
  "clkiln tune k.cl --global 1 --arg out=@in.csv --try HEADER=\\\"a.h\\\",\\\"b.h\\\""

static void
test_resuming (void)
{
  g_autoptr (KilnTestFolder) folder =
      set_up ("quick", "#ifdef HEADER\n#include HEADER\n#else\n#define STEP 1\n#endif\n"
                       "kernel void k (global int *out) { *out += STEP; }\n");

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "a.h", "#define STEP 1\n");
  kiln_test_folder_write (folder, "b.h", "#define STEP 1\n");
  kiln_test_folder_write (folder, "in.csv", "5\n");
  expect (folder, 0, TUNE_HEADERS, "$.resumed", "[0]");

  /* This leaves the untuned run, one variant and half a line, as a kill would. */
  kiln_test_expect (
      folder, 0, "f=$(echo state/clkiln/sweeps/*); head -4 $f | head -c -50 >cut; mv cut $f", "");
  expect (folder, 0, TUNE_HEADERS, "$.resumed", "[1]");
  expect (folder, 0, TUNE_HEADERS, "$.resumed", "[2]");

  kiln_test_folder_write (folder, "b.h", "#define STEP 2\n");
  expect (folder, 0, TUNE_HEADERS, "$.results[*].verdict", "[\"ok\",\"wrong\"]");
  kiln_test_folder_write (folder, "in.csv", "66\n");
  expect (folder, 0, TUNE_HEADERS, "$.resumed", "[0]");
  expect (folder, 0, TUNE_HEADERS " --afresh", "$.resumed", "[0]");
}

#define LARGE " --try MODE=6..200 --try A=1..200 --try B=1..200 -j 1"

static void
test_budget (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("quick", SOURCE);

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 2, TUNE LARGE, "Give the sweep a time budget");
  expect (folder, 0, TUNE LARGE " --max-time 0.000001", "$.results[*].verdict", "[\"ok\"]");
  expect (folder, 0, TUNE LARGE " --max-time 0.000001", "$.results[*].verdict", "[\"ok\",\"ok\"]");
}

static void
test_keeping (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("quick", SOURCE);

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 0, TUNE " --try MODE=1,6 --keep Tuned && cat k.kiln",
                    "Version=1\nEntry=k.cl\n");
  kiln_test_expect (folder, 0, "cat k.kiln", "[Profile Tuned]\nOptions=-DMODE=6");
  kiln_test_expect (folder, 2, TUNE " --try MODE=1,6 --keep Tuned", "already a project");

  kiln_test_expect (folder, 0,
                    "clkiln tune k.kiln" LAUNCH " --try MODE=1,7 --keep Tuned --save-setup Fast",
                    "Saved");
  kiln_test_expect (folder, 0, "cat k.kiln", "Version=2\n");
  kiln_test_expect (folder, 0, "cat k.kiln", "[Profile Tuned]\nOptions=-DMODE=7");
  expect (folder, 0, "clkiln tune k.kiln", "$.resumed", "[2]");
  kiln_test_expect (folder, 0, "clkiln run k.kiln --profile Default", "1 of 1");

  kiln_test_expect (folder, 2, "sed -i s/-DMODE=7/-DOWN/ k.kiln; clkiln tune k.kiln --keep Tuned",
                    "already a profile “Tuned” with other options");
}

static void
test_misuse (void)
{
  static const char *const cases[][2] = {
    { TUNE, "nothing to try" },
    { TUNE " --try MODE=0 --where MODE", "No combination" },
    { TUNE " --try MODE=0 --where 'MOED < 2'", "MOED" },
    { TUNE " --try MODE=0 --csv k.cl", "k.cl" },
    { TUNE " --try MODE=0 --csv -" JSON, "the same place" },
  };
  g_autoptr (KilnTestFolder) folder = set_up ("fake", SOURCE);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    kiln_test_expect (folder, 2, cases[i][0], cases[i][1]);
}

/* The edit makes the kernel many thousand times as slow, so no load can hide it. */
static void
test_history (void)
{
  g_autoptr (KilnTestFolder) folder =
      set_up ("pocl", "kernel void k (global uint *out)\n"
                      "{ for (uint i = 0; i < COUNT; i++) *out = *out * *out + i; }\n");

  if (folder == NULL)
    return;

  expect (folder, 0, "clkiln run k.cl --repeat 1 --global 1 --arg out=zeros:1 -DCOUNT=1",
          "$.runs[0].history[*].trend", "[null]");
  kiln_test_expect (folder, 0,
                    "clkiln run k.cl --repeat 1 --global 1 --arg out=zeros:1 -DCOUNT=100000000",
                    "Slower: ");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/tune-command/failures-are-rows", test_failures_are_rows);
  g_test_add_func ("/tune-command/crash", test_crash);
  g_test_add_func ("/tune-command/hang", test_hang);
  g_test_add_func ("/tune-command/yardsticks", test_yardsticks);
  g_test_add_func ("/tune-command/large-buffers", test_large_buffers);
  g_test_add_func ("/tune-command/rare-fault", test_rare_fault);
  g_test_add_func ("/tune-command/macros-without-effect", test_macros_without_effect);
  g_test_add_func ("/tune-command/sequence", test_sequence);
  g_test_add_func ("/tune-command/resuming", test_resuming);
  g_test_add_func ("/tune-command/budget", test_budget);
  g_test_add_func ("/tune-command/keeping", test_keeping);
  g_test_add_func ("/tune-command/misuse", test_misuse);
  g_test_add_func ("/tune-command/history", test_history);
  return g_test_run ();
}
