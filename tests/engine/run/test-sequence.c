#include <string.h>

#include "core/run/kiln-setup-keys.h"
#include "kiln-test-cook.h"
#include "kiln-test-launch.h"

static const char kernels[] =
    "#define I get_global_id (0)\n"
    "kernel void scan (global const int *in, global int *out, int stride)\n"
    "{ out[I] = in[I] + (I >= stride ? in[I - stride] : 0); }\n"
    "kernel void add (global const int *in, global int *out, int more)\n"
    "{ out[I] = (in ? in[I] : 100) + more; }\n"
    "kernel void grow (global int *scratch, global int *out)\n"
    "{ out[I] += ++scratch[I]; }\n"
    "kernel void late (global int *x) { if (++x[0] == 70) x[1] = x[3]; }\n";

#define SCAN                                                                                       \
  "Kernel=scan\nGlobal=8\nBuffer.a=fill:8:1\nBuffer.b=zeros:8\nRounds=3\nSwap=a,b\n"               \
  "Arg.in=&a\nArg.out=&b\nArg.stride=1<<ROUND\n"

#define ADD "Kernel=add\nGlobal=4\nBuffer.a=zeros:4\nArg.in=&a\nArg.out=&a\nArg.more=1\n"

/* @keys are those of the group [Run R], and may go on with groups [Step R N]. @target has only what
 * is to differ from the rig's. */
static KilnRun *
run_with (KilnTestRig *rig,
          const char *source,
          const char *keys,
          KilnRunTarget target,
          KilnRunFlags flags)
{
  g_autoptr (KilnCooked) cooked = kiln_test_rig_cook (rig, source);
  g_autofree char *text = g_strconcat ("[Run R]\n", keys, NULL);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (KilnSetup) setup = NULL;
  g_autoptr (GHashTable) steps = NULL;

  g_assert_true (g_key_file_load_from_data (file, text, strlen (text), 0, NULL));
  steps = kiln_setup_index_steps (file);
  setup = kiln_setup_read_keys (file, steps, "Run R", NULL);
  setup->folder = g_strdup (rig->folder->path);
  target.device = rig->device;
  target.cooked = cooked;
  target.options = rig->options;
  target.timeout = rig->timeout;
  kiln_engine_run_async (rig->engine, &target, setup, flags, NULL, NULL, kiln_test_store_result,
                         &result);
  return kiln_engine_run_finish (rig->engine, kiln_test_await_result (&result));
}

static void
assert_gives (KilnTestRig *rig,
              const char *source,
              const char *keys,
              const char *name,
              const char *values)
{
  g_autoptr (KilnRun) run = run_with (rig, source, keys, (KilnRunTarget){ 0 }, KILN_RUN_FLAGS_NONE);

  kiln_test_run_assert_values (run, name, values);
}

static void
assert_says (KilnRun *finished, const char *status, const char *words)
{
  g_autoptr (KilnRun) run = finished;
  g_autofree char *diagnostics = kiln_test_run_describe (run, status);

  kiln_assert_contains (diagnostics, words);
}

static void
assert_fails (KilnTestRig *rig,
              const char *source,
              const char *keys,
              const char *status,
              const char *words)
{
  assert_says (run_with (rig, source, keys, (KilnRunTarget){ 0 }, KILN_RUN_FLAGS_NONE), status,
               words);
}

static void
test_sequences (gconstpointer driver)
{
  KilnTestRig *rig = kiln_test_rig_borrow (driver);

  if (rig == NULL)
    return;

  assert_gives (rig, kernels, SCAN, "a", "1 2 3 4 5 6 7 8");
  assert_gives (rig, kernels, SCAN, "out", "1 2 3 4 5 6 7 8");
  assert_gives (rig, kernels, ADD "Rounds=4", "a", "4 4 4 4");

  /* Before the loop ROUND is 0, and after it the number of rounds. */
  assert_gives (rig, kernels,
                ADD
                "Rounds=3\nLoop=2\n[Step R 1]\nArg.more=ROUND+1000\n[Step R 2]\nArg.more=ROUND\n"
                "[Step R 10]\nArg.more=ROUND*100\nGlobal=2\nOffset=1",
                "a", "1003 1303 1303 1003");

  assert_gives (rig, kernels,
                "Kernel=grow\nGlobal=2\nBuffer.a=zeros:2\nArg.scratch=5,6\nArg.out=&a\nRounds=3",
                "a", "18 21");
  assert_gives (
      rig, kernels,
      "Kernel=add\nGlobal=2\nBuffer.a=iota:2048\nArg.in=&a+1024:2\nArg.out=zeros:2\nArg.more=1",
      "out", "1025 1026");
  assert_gives (rig, kernels,
                "Kernel=add\nGlobal=2\nBuffer.a=zeros:2048\nArg.in=&a+1024\nArg.out=&a+1024:2\n"
                "Arg.more=1\n[Step R 1]\n[Step R 2]\nArg.in=7,8\n[Step R 3]\nArg.out=zeros",
                "out", "9 10");
  assert_gives (
      rig, kernels,
      "Kernel=add\nBuffer.b=zeros\nBuffer.a=1,2,3\nArg.in=&a\nArg.out=&b\nArg.more=1\nSwap=a,b",
      "a", "2 3 4");
  assert_gives (rig, kernels, "Kernel=add\nGlobal=2\nArg.in=null\nArg.more=1", "out", "101 101");
}

static void
test_refusals (void)
{
  static const char *const rows[][2] = {
    { ADD "Rounds=0", "1 to 1000000 rounds" },
    { ADD "Rounds=2\nLoop=2-3", "the loop names step 2" },
    { ADD "Rounds=2\nLoop=all", "“all” is no loop" },
    { ADD "Loop=1", "how many rounds" },
    { ADD "Swap=a,b", "“b” cannot be swapped" },
    { ADD "Swap=a", "name two buffers" },
    { ADD "Buffer.b=zeros:4", "no parameter gets the buffer b" },
    { ADD "Buffer.b:float=zeros:4\nSwap=a,b", "their types differ" },
    { ADD "Arg.moer=1\n[Step R 1]", "no step’s kernel has a parameter “moer”" },
    { ADD "[Step R 1]\n[Step R 2]\nKernel=sub", "step 2: " },
    { ADD "[Step R 1]\nArg.in=&c", "step 1 (add): in=&c: the run has no buffer named “c”" },
    { ADD "[Step R 1]\nArg.in=&a+1", "cannot align" },
    { ADD "[Step R 1]\nArg.in=&a:5", "outside a, which has 4 elements" },
    { ADD "[Step R 1]\nArg.more=&a", "does not suit" },
    { ADD "Rounds=9\n[Step R 1]\nGlobal=4-ROUND", "step 1 (add): round 4: global size" },
    { ADD "Expect.b=1,2", "no buffer or image “b”; it has: a" },
    { ADD "Expect.a=1,1,1,1\nExpect.out=1,1,1,1", "a is given twice" },
    { ADD "Tolerance.b=1", "no buffer or image “b”" },
    { ADD "Offset=1,1", "number of dimensions" },
    { ADD "TimeLimit=0,5", "not a time limit" },
    { "Kernel=add\nArg.in=zeros:1<<40", "too large" },
  };
  KilnTestRig *rig = kiln_test_rig_borrow ("quick");

  for (gsize i = 0; rig != NULL && i < G_N_ELEMENTS (rows); i++)
    assert_fails (rig, kernels, rows[i][0], "refused", rows[i][1]);
}

static void
test_verdicts (void)
{
  KilnTestRig *rig = kiln_test_rig_borrow ("quick");

  if (rig == NULL)
    return;

  assert_fails (rig, kernels, SCAN "Expect.a=iota:8\nExpect.b=iota:8\nTolerance.a=0,1.0", "wrong",
                "error: b[0] is 1, but 0 was expected");
  assert_gives (rig, kernels, SCAN "Expect.a=iota:8\nTolerance.a=0,1.0\nTimeLimit=1000", "a",
                "1 2 3 4 5 6 7 8");
  assert_gives (rig, kernels, "Kernel=add\nGlobal=1\nArg.more=5\nExpect.out=2+3", "out", "5");
  assert_fails (rig, kernels, SCAN "TimeLimit=0.001us", "slow", "its time limit is");
}

static void
test_moments_and_films (void)
{
  static const struct
  {
    KilnMoment moment;
    const char *name;
    const char *values;
  } rows[] = {
    { { 0, 0 }, "a", "1 1 1 1 1 1 1 1" },
    { { 1, 0 }, "a", "1 2 2 2 2 2 2 2" },
    { { 1, 1 }, "b", "1 2 3 4 4 4 4 4" },
    { { 2, 0 }, "a", "1 2 3 4 4 4 4 4" },
  };
  KilnTestRig *rig = kiln_test_rig_borrow ("pocl");
  g_autoptr (KilnRun) film = NULL;
  char name[] = "a";

  if (rig == NULL)
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (KilnRun) run =
          run_with (rig, kernels, SCAN "Expect.a=zeros:8",
                    (KilnRunTarget){ .look = { .stops = TRUE, .moment = rows[i].moment } }, 0);

      kiln_test_run_assert_values (run, rows[i].name, rows[i].values);
    }

  assert_gives (rig, kernels, ADD "Rounds=1001", "a", "1001 1001 1001 1001");
  film = run_with (rig, kernels, ADD "Rounds=1001", (KilnRunTarget){ .look.film = name }, 0);
  g_assert_cmpuint (film->frames->len, ==, 502);
  for (guint i = 0; i < film->frames->len; i++)
    {
      const KilnRunFrame *frame = film->frames->pdata[i];

      g_assert_cmpuint (frame->rounds, ==, MIN (2 * i, 1001));
      g_assert_cmpfloat (kiln_array_get_double (frame->array, 3), ==, frame->rounds);
    }
}

static KilnRun *
run_against (KilnTestRig *rig, const char *keys, const char *reference)
{
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autoptr (KilnCooked) cooked = kiln_test_cook_file (
      cooker, kiln_test_folder_write (rig->folder, "plain.cl", reference), rig->options, NULL);

  return run_with (rig, kernels, keys, (KilnRunTarget){ .reference = cooked }, 0);
}

static void
test_reference (void)
{
  static const char keys[] = "Kernel=add\nGlobal=4\nArg.in=random:4\nArg.more=0";
  KilnTestRig *rig = kiln_test_rig_borrow ("quick");
  g_autoptr (KilnRun) right = NULL;

  if (rig == NULL)
    return;

  /* The inputs are the same although the parameters have other places, and with them other seeds.
   */
  right = run_against (rig, keys,
                       "kernel void plain (global int *out, global const int *in)\n"
                       "{ out[get_global_id (0)] = in[get_global_id (0)]; }");
  g_assert_true (right->status == KILN_RUN_OK && right->has_expectation);

  assert_says (
      run_against (rig, keys, "kernel void add (global const int *in, global int *out) {}"),
      "wrong", "but 0 was expected");
  assert_says (run_against (rig, keys, "kernel void add (global const int *in) {}"), "refused",
               "nothing to compare with");
  assert_says (run_against (rig, keys, "kernel void add (global float *out) {}"), "refused",
               "in the reference of type float");
  assert_says (run_against (rig, keys, "kernel void add (global int *out) { out[4] = 1; }"),
               "faulty", "plain.cl:1: error: in the reference: out of bounds");
}

static void
test_other_programs (void)
{
  KilnTestRig *rig = kiln_test_rig_borrow ("quick");
  g_autoptr (KilnCooked) cooked = NULL;
  char name[] = "other";

  if (rig == NULL)
    return;

  cooked = kiln_test_rig_cook (
      rig, "kernel void add (global int *out) { out[get_global_id (0)] *= 10; }");

  /* The second run finds both programs in the warm worker. */
  for (int i = 0; i < 2; i++)
    {
      g_autoptr (KilnRun) run = run_with (
          rig, kernels, ADD "Rounds=2\n[Step R 1]\n[Step R 2]\nProgram=other",
          (KilnRunTarget){ .others = &(KilnRunSource){ name, cooked, rig->options }, 1 }, 0);

      kiln_test_run_assert_values (run, "a", "110 110 110 110");
      g_assert_cmpuint (run->steps->len, ==, 2);
      g_assert_cmpfloat (((KilnRunStep *) run->steps->pdata[1])->seconds, >, 0);
    }
}

static void
test_faults_name_their_step (void)
{
  static const char late[] = ADD "Rounds=40\n[Step R 1]\n[Step R 2]\nGlobal=4+(ROUND>=30)";
  KilnTestRig *rig = kiln_test_rig_borrow ("oclgrind");
  g_autoptr (KilnRun) check = NULL;
  g_autofree char *findings = NULL;

  if (rig == NULL)
    return;

  check = run_with (rig, kernels, late, (KilnRunTarget){ 0 }, KILN_RUN_FLAGS_CHECK);
  findings = kiln_test_run_describe (check, "faulty");
  kiln_assert_contains (findings, "main.cl:5: error: step 2 (add), round 30: out of bounds: "
                                  "work-item 4 writes out[4], but out has 4 elements");
  g_assert_null (strstr (findings, "round 31"));

  assert_says (
      run_with (rig, kernels,
                "Kernel=add\nGlobal=5\nBuffer.a=zeros:2048\nArg.in=&a:5\nArg.out=&a+1024:4",
                (KilnRunTarget){ 0 }, KILN_RUN_FLAGS_CHECK),
      "faulty", "work-item 4 writes outside out");
}

static void
test_margins (void)
{
  KilnTestRig *rig = kiln_test_rig_borrow ("pocl");

  if (rig == NULL)
    return;

  assert_fails (rig, kernels, ADD "[Step R 1]\n[Step R 2]\nOffset=1\n[Step R 3]", "faulty",
                "step 2 (add): out of bounds: the kernel writes a[4]");
  assert_fails (rig, kernels, "Kernel=late\nGlobal=1\nBuffer.a=zeros:3\nArg.x=&a\nRounds=100",
                "faulty", "a[1] depends on what the kernel reads outside a");
  assert_fails (rig, kernels, "Kernel=add\nGlobal=1<<20\nArg.in=iota:(1<<20)-1\nArg.more=0",
                "faulty", "out[1048575] depends on what the kernel reads outside in");
}

static void
test_shared_memory (void)
{
  static const char source[] =
      "kernel void keep (global const int *data, global ulong *place) { *place = (ulong) data; }\n"
      "kernel void use (global ulong *place) { *(global int *) *place = 7; }\n";
  KilnTestRig *rig = kiln_test_rig_borrow ("pocl");

  if (rig != NULL)
    assert_gives (rig, source,
                  "Global=1\nBuffer.data=svm:iota:4\nBuffer.place=svm:zeros:1\nArg.place=&place\n"
                  "[Step R 1]\nKernel=keep\nArg.data=&data+1\n[Step R 2]\nKernel=use",
                  "data", "0 7 2 3");
}

static void
test_images (gconstpointer driver)
{
  static const char source[] =
      "#define X (int) get_global_id (0)\n"
      "#define Y (int) get_global_id (1)\n"
      "#define Z (int) get_global_id (2)\n"
      "#define READ(name, type, place) kernel void name (read_only type in, global float *out) \\\n"
      "  { out[X + 2 * Y + 4 * Z] = read_imagef (in, place).x; }\n"
      "READ (line, image1d_t, X)\n"
      "READ (backed, image1d_buffer_t, X)\n"
      "READ (lines, image1d_array_t, (int2) (X, Y))\n"
      "READ (planes, image2d_array_t, (int4) (X, Y, Z, 0))\n"
      "READ (volume, image3d_t, (int4) (X, Y, Z, 0))\n"
      "kernel void twice (read_only image2d_t in, write_only image2d_t out)\n"
      "{ write_imagef (out, (int2) (X, Y), 2 * read_imagef (in, (int2) (X, Y))); }\n";
  static const char *const rows[][2] = {
    { "Kernel=line\nGlobal=2\nArg.in=iota:2", "0 4" },
    { "Kernel=line\nGlobal=2\nArg.in:uchar4:bgra=0,0,255,0,255,0,0,0", "1 0" },
    { "Kernel=backed\nGlobal=2\nArg.in=iota:2", "0 4" },
    { "Kernel=lines\nGlobal=2,2\nArg.in=iota:4", "0 4 8 12" },
    { "Kernel=planes\nGlobal=2,2,2\nArg.in=iota:2,2,2", "0 4 8 12 16 20 24 28" },
    { "Kernel=volume\nGlobal=2,2,2\nArg.in:float=iota:8", "0 1 2 3 4 5 6 7" },
    { "Kernel=twice\nGlobal=2,1\nBuffer.a:float=1,2\nBuffer.b:float=zeros:2\nArg.in=&a\nArg.out=&b\n"
      "Rounds=3\nSwap=a,b",
      "8 16" },
  };
  KilnTestRig *rig = kiln_test_rig_borrow (driver);

  for (gsize i = 0; rig != NULL && i < G_N_ELEMENTS (rows); i++)
    assert_gives (rig, source, rows[i][0], "out", rows[i][1]);
}

/* PoCL itself answers with CL_INVALID_OPERATION. */
static void
test_missing_image_format (void)
{
  KilnTestRig *rig = kiln_test_rig_borrow ("pocl");

  if (rig != NULL)
    assert_fails (rig, "kernel void k (read_only image2d_t in) {}\n",
                  "Global=2,2\nArg.in:uint:101010=zeros:2,2", "refused",
                  "CL_IMAGE_FORMAT_NOT_SUPPORTED");
}

/* The buffers are larger than a head, a chunk and a message. */
static void
test_large_buffers (void)
{
  static const gsize length = 2500001;
  KilnTestRig *rig = kiln_test_rig_borrow ("pocl");
  g_autofree gint32 *values = g_new (gint32, length);
  g_autoptr (KilnRun) glance = NULL;
  const KilnRunBuffer *out;

  if (rig == NULL)
    return;

  for (gsize i = 0; i < length; i++)
    values[i] = (gint32) (i == length - 1 ? 0 : i);
  g_assert_true (g_file_set_contents (kiln_test_folder_get (rig->folder, "in.bin"),
                                      (const char *) values, length * sizeof *values, NULL));

  glance = run_with (rig, kernels, "Kernel=add\nArg.in=iota:2500001\nArg.more=0",
                     (KilnRunTarget){ 0 }, 0);
  out = kiln_run_find_buffer (glance, "out");
  g_assert_true (out->is_partial && out->changed);
  g_assert_cmpuint (out->length, ==, length);
  g_assert_cmpmem (g_bytes_get_data (out->array->bytes, NULL), g_bytes_get_size (out->array->bytes),
                   values, 1 << 20);

  assert_fails (rig, kernels,
                "Kernel=add\nArg.in=@in.bin\nArg.out=@in.bin\nArg.more=0\nExpect.out=iota:2500001",
                "wrong", "out[2500000] is 0, but 2500000 was expected; 1 of 2500001");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_add_for_each_driver ("/sequence/rounds", test_sequences);
  g_test_add_func ("/sequence/refusals", test_refusals);
  g_test_add_func ("/sequence/verdicts", test_verdicts);
  g_test_add_func ("/sequence/moments-and-films", test_moments_and_films);
  g_test_add_func ("/sequence/reference", test_reference);
  g_test_add_func ("/sequence/other-programs", test_other_programs);
  g_test_add_func ("/sequence/faults-name-their-step", test_faults_name_their_step);
  g_test_add_func ("/sequence/margins", test_margins);
  g_test_add_func ("/sequence/shared-memory", test_shared_memory);
  g_test_add_data_func ("/sequence/images/pocl", "pocl", test_images);
  g_test_add_data_func ("/sequence/images/oclgrind", "oclgrind", test_images);
  g_test_add_func ("/sequence/images/missing-format", test_missing_image_format);
  g_test_add_func ("/sequence/large-buffers", test_large_buffers);
  return g_test_run ();
}
