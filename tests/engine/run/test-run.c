#include <string.h>
#include <unistd.h>

#include "kiln-test-launch.h"
#include "protocol/kiln-launch-wire.h"

/* PoCL renames "step" and "rotate", as it does the built-in functions. */
static const char program[] =
    "typedef float real;\n"
    "typedef real number;\n"
    "typedef uint2 Two;\n"
    "typedef struct { int whole; float part; } Pair;\n"
    "kernel void mix_all (global const number *a, constant unsigned char *b, global Two *out,\n"
    "                     global float3 *points, float3 step, local int *shared, short n,\n"
    "                     global Pair *pairs)\n"
    "{\n"
    "  int i = get_global_id (0);\n"
    "  shared[i] = b[i];\n"
    "  barrier (CLK_LOCAL_MEM_FENCE);\n"
    "  out[i] += (Two) ((uint) a[i] * n, shared[1 - i] + pairs[i].whole);\n"
    "  points[i] += step * (i + 1);\n"
    "}\n"
    "kernel void rotate (global int *out)\n"
    "{\n"
    "  int x = get_global_id (0), y = get_global_id (1), z = get_global_id (2);\n"
    "  out[(z * get_global_size (1) + y) * get_global_size (0) + x] = 100 * z + 10 * y + x;\n"
    "}\n"
    "kernel void copy (global const int *in, global int *out, int shift)\n"
    "{\n"
    "  out[(int) get_global_id (0) + shift] = in[(int) get_global_id (0) + shift];\n"
    "}\n";

static KilnRun *
run (KilnTestRig *rig, const char *source, const char *words)
{
  return kiln_test_rig_run (rig, source, words, KILN_RUN_FLAGS_NONE);
}

static void
expect (KilnTestRig *rig,
        const char *source,
        const char *words,
        const char *status,
        const char *text)
{
  g_autoptr (KilnRun) result = run (rig, source, words);
  g_autofree char *diagnostics = kiln_test_run_describe (result, status);

  kiln_assert_contains (diagnostics, text);
}

static GPtrArray *
fetch_signatures (KilnTestRig *rig, const char *source)
{
  g_autoptr (KilnCooked) cooked = kiln_test_rig_cook (rig, source);
  const KilnRunTarget target = { rig->device, cooked, rig->options, rig->timeout };
  g_autoptr (GAsyncResult) result = NULL;
  GPtrArray *signatures;

  kiln_engine_fetch_signatures_async (rig->engine, &target, NULL, kiln_test_store_result, &result);
  signatures =
      kiln_engine_fetch_signatures_finish (rig->engine, kiln_test_await_result (&result), NULL);
  g_assert_nonnull (signatures);
  return signatures;
}

static void
assert_parameters (const KilnSignature *signature, const char *wanted)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &signature->parameters[i];
      g_autofree char *type = kiln_element_type_to_string (parameter->type);

      g_string_append_printf (text, "%s:%s%s/%zu ", parameter->name,
                              parameter->is_read_only ? "const " : "",
                              parameter->is_raw ? "raw" : type, parameter->size);
    }
  g_assert_cmpstr (text->str, ==, wanted);
}

static void
check_signatures (KilnTestRig *rig)
{
  g_autoptr (GPtrArray) signatures = fetch_signatures (rig, program);

  g_assert_cmpuint (signatures->len, ==, 3);
  g_assert_cmpuint (kiln_signature_choose (signatures, "rotate", NULL)->n_dimensions, ==, 3);
  assert_parameters (kiln_signature_choose (signatures, "mix_all", NULL),
                     "a:const float/4 b:const uchar/1 out:uint2/8 points:float3/16 step:float3/16 "
                     "shared:int/4 n:short/2 pairs:raw/8 ");
}

static void
test_parameters (gconstpointer driver)
{
  KilnTestRig *rig = kiln_test_rig_borrow (driver);
  g_autoptr (KilnRun) mixed = NULL;
  g_autoptr (KilnRun) cells = NULL;

  if (rig == NULL)
    return;

  check_signatures (rig);

  /* Repeats would show in the sums, if they were not on fresh inputs or came first. */
  mixed = run (rig, program,
               "kernel=mix_all global=2 repeat=4 a=2,3 b=10,20 out=fill:2:1 points=iota:2 "
               "step=1,10,100 5=local:2 n=7 pairs:int=1,0,2,0");
  kiln_test_run_assert_values (mixed, "out", "15 22 22 13");
  kiln_test_run_assert_values (mixed, "points", "1 11 102 5 24 205");
  g_assert_false (kiln_run_find_buffer (mixed, "a")->is_output);
  g_assert_false (kiln_run_find_buffer (mixed, "pairs")->changed);
  g_assert_true (kiln_run_find_buffer (mixed, "2")->changed);
  g_assert_cmpuint (mixed->timing.n_launches, ==, 4);
  g_assert_false (mixed->timing.is_cold);
  g_assert_cmpfloat (mixed->timing.least, <=, mixed->timing.median);
  g_assert_cmpfloat (mixed->timing.median, <=, mixed->timing.most);

  cells = run (rig, program, "kernel=rotate global=3,2,2 repeat=1");
  kiln_test_run_assert_values (cells, "out", "0 1 2 10 11 12 100 101 102 110 111 112");
  g_assert_cmpuint (kiln_run_find_buffer (cells, "out")->picture.x, ==, 3);

  expect (rig, program, "kernel=copy global=6 in=iota:4 out=zeros:4 shift=0", "faulty",
          "writes out[4], but out has 4 elements");
}

static void
test_images (gconstpointer driver)
{
  static const char source[] =
      "kernel void shift (read_only image2d_t in, write_only image2d_t out, sampler_t sampler)\n"
      "{\n"
      "  int2 at = (int2) (get_global_id (0), get_global_id (1));\n"
      "  write_imageui (out, at, convert_uint4 (255 * read_imagef (in, sampler, at + (int2) (1, 0)) + .5f));\n"
      "}\n";
  KilnTestRig *rig = kiln_test_rig_borrow (driver);
  g_autoptr (KilnRun) edge = NULL;
  g_autoptr (KilnRun) border = NULL;

  if (rig == NULL)
    return;

  edge = run (rig, source, "in:uchar4=iota:2,2 repeat=1");
  kiln_test_run_assert_values (edge, "out", "4 5 6 7 4 5 6 7 12 13 14 15 12 13 14 15");
  border = run (rig, source, "global=2,2 in=fill:4:1 sampler=clamp repeat=1");
  kiln_test_run_assert_values (border, "out", "255 255 255 255 0 0 0 0 255 255 255 255 0 0 0 0");
}

static void
test_output (gconstpointer driver)
{
  KilnTestRig *rig = kiln_test_rig_borrow (driver);
  g_autoptr (KilnRun) result = NULL;

  if (rig == NULL)
    return;

  result =
      run (rig, "kernel void k (int n) { printf (\"n is %d\\n\", n); }", "global=2 n=5 repeat=3");
  g_assert_cmpstr (result->output, ==, "n is 5\nn is 5\n");
  g_assert_false (result->output_was_cut);
}

static void
test_halves (void)
{
  KilnTestRig *rig = kiln_test_rig_borrow ("quick");
  g_autoptr (KilnRun) result = NULL;

  if (rig == NULL)
    return;

  result =
      run (rig, "kernel void k (global half *h) { vstore_half (vload_half (0, h) * 3, 1, h); }",
           "global=1 h=0.5,0");
  kiln_test_run_assert_values (result, "h", "0.5 1.5");
}

static void
test_output_is_capped (void)
{
  KilnTestRig *rig = kiln_test_rig_borrow ("pocl");
  g_autoptr (KilnRun) result = NULL;

  if (rig == NULL)
    return;

  result = run (rig, "kernel void k (void) { printf (\"%99d\\n\", 1); }",
                "global=20000 local=100 repeat=1");
  g_assert_cmpuint (strlen (result->output), ==, KILN_WIRE_MAX_OUTPUT);
  g_assert_true (result->output_was_cut);
}

static void
test_comparisons (void)
{
  KilnTestRig *rig = kiln_test_rig_borrow ("quick");
  const char *source = "kernel void k (global float *a, float b) { a[get_global_id (0)] += b; }";
  g_autoptr (KilnRun) one = NULL;

  if (rig == NULL)
    return;

  kiln_test_folder_write (rig->folder, "want.csv", "1\n2\n3.01\n");
  expect (rig, source, "a=iota:3 b=1 ?a=@want.csv", "wrong", "a[2] is 3, but 3.01 was expected");
  expect (rig, source, "a=iota:3 b=1 ?a=1,2", "wrong", "3 values instead of 2");

  one = run (rig, source, "a=iota:3 b=1 ?a=@want.csv tolerance=0.01");
  kiln_test_run_assert_values (one, "a", "1 2 3");
}

static void
test_every_end_is_a_result (void)
{
  static const char source[] = "kernel void poke (global volatile int *a, long at)\n"
                               "{\n"
                               "  while (a[0] == 1) {}\n"
                               "  a[at] = 7;\n"
                               "}\n"
                               "kernel void idle (void) {}\n";
  KilnTestRig *rig = kiln_test_rig_borrow ("pocl");
  g_autoptr (KilnRun) broken = NULL;
  g_autoptr (KilnRun) fine = NULL;

  if (rig == NULL)
    return;

  expect (rig, source, "", "refused", "choose one of: idle, poke");
  expect (rig, source, "kernel=poke global=1 a=zeros:2 at=-3", "faulty", "a[-3], before the start");
  expect (rig, source, "kernel=poke global=1 a=zeros:2 at=1<<58", "crashed", "SIG");

  fine = run (rig, source, "kernel=poke global=1 a=zeros:2 at=1");
  kiln_test_run_assert_values (fine, "a", "0 7");
  kiln_test_rig_assert_times_out (rig, source, "kernel=poke global=1 a=1,0 at=1",
                                  KILN_RUN_FLAGS_NONE, "endless loop");

  broken = run (rig, "kernel void k (void)\n{ oops; }", "");
  g_assert_cmpint (broken->status, ==, KILN_RUN_NOT_BUILT);
  g_assert_cmpuint (kiln_test_find_first (broken->build, KILN_SEVERITY_ERROR)->line, ==, 2);
  g_assert_cmpstr (broken->build->options, ==, "");
}

/* PoCL 6 does not tell how much local memory a kernel declares. */
static void
test_too_much_local_memory (void)
{
  KilnTestRig *rig = kiln_test_rig_borrow ("quick");

  if (rig != NULL)
    expect (
        rig,
        "\nkernel void k (global int *a) { volatile local int big[1 << 20]; big[*a] = 1; *a = big[1]; }\n",
        "", "not-built", "main.cl:2: error: the kernel needs 4.0");
}

static void
test_workers_are_apart_and_warm (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("quick");
  g_autoptr (KilnBuild) build = NULL;
  g_autoptr (GArray) first = NULL;
  g_autoptr (GArray) second = NULL;
  g_autoptr (GArray) third = NULL;

  if (rig == NULL)
    return;

  expect (rig, KILN_TEST_KERNEL, "global=1", "ok", "");
  first = kiln_test_list_descendants (getpid ());
  expect (rig, "/* edited */" KILN_TEST_KERNEL, "global=1", "ok", "");
  second = kiln_test_list_descendants (getpid ());
  g_assert_cmpmem (first->data, first->len * sizeof (GPid), second->data,
                   second->len * sizeof (GPid));

  build = kiln_test_rig_build (rig, KILN_TEST_KERNEL);
  third = kiln_test_list_descendants (getpid ());
  g_assert_cmpuint (third->len, ==, 4); /* two workers, each with its keeper */
}

/* Clover tells no types, and the text does not tell which branch it took. */
static void
test_types_are_not_guessed (void)
{
  static const char source[] = "kernel void same (global float *a) { *a = 1; }\n"
                               "#ifdef WIDE\n"
                               "kernel void k (global long *a) { *a = 1; }\n"
                               "#else\n"
                               "kernel void k (global float *a) { *a = 1; }\n"
                               "/* kernel void same (global int *a) { } */\n"
                               "#endif\n";
  KilnTestRig *rig = kiln_test_rig_borrow ("mesa");

  if (rig == NULL)
    return;
  expect (rig, source, "kernel=k a=iota:1", "refused", "cannot tell its type");
  expect (rig, source, "kernel=k a:float=iota:1 ?a=fill:1:1", "ok", "");
  expect (rig, source, "kernel=same a=iota:1 ?a=fill:1:1", "ok", "");
}

static void
test_attributes (gconstpointer driver)
{
  static const char source[] =
      "\nkernel void k (global float *__attribute__ ((aligned (8), unused)) a,\n"
      "               int n __attribute__ ((unused)))\n"
      "  __attribute__ ((vec_type_hint (float))) __attribute__ ((work_group_size_hint (1, 1, 1)))\n"
      "{\n"
      "  a[get_global_id (1)] = n;\n"
      "}\n";
  KilnTestRig *rig = kiln_test_rig_borrow (driver);
  g_autoptr (GPtrArray) signatures = NULL;
  const KilnSignature *signature;

  if (rig == NULL)
    return;

  signatures = fetch_signatures (rig, source);
  signature = kiln_signature_choose (signatures, "k", NULL);
  assert_parameters (signature, "a:float/4 n:int/4 ");
  g_assert_cmpuint (signature->n_dimensions, ==, 2);
  expect (rig, source, "global=1,2 a=zeros:2 n=3 ?a=fill:2:4", "wrong",
          "main.cl:2: error: a[0] is 3");
}

/* NVIDIA fails under -cl-kernel-arg-info if any kernel has no parameters. */
static void
test_without_argument_info (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("fake");
  g_autoptr (GPtrArray) signatures = fetch_signatures (
      rig, "kernel void NO_ARG_INFO (void) {}\n"
           "kernel void k (global const float *in, local int *tile, uint2 size) {}\n");
  const KilnSignature *signature = kiln_signature_choose (signatures, "k", NULL);

  assert_parameters (signature, "in:const float/4 tile:int/4 size:uint2/8 ");
  g_assert_cmpint (signature->parameters[0].kind, ==, KILN_PARAMETER_BUFFER);
  g_assert_cmpint (signature->parameters[1].kind, ==, KILN_PARAMETER_LOCAL);
  g_assert_cmpint (signature->parameters[2].kind, ==, KILN_PARAMETER_VALUE);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_add_for_each_driver ("/run/parameters", test_parameters);
  kiln_test_add_for_each_driver ("/run/attributes", test_attributes);

  /* Clover crashes on images, and has no printf. */
  for (gsize i = 0; i < G_N_ELEMENTS (kiln_test_drivers); i++)
    if (!g_str_equal (kiln_test_drivers[i], "mesa"))
      {
        g_autofree char *images = g_strconcat ("/run/images/", kiln_test_drivers[i], NULL);
        g_autofree char *output = g_strconcat ("/run/output/", kiln_test_drivers[i], NULL);

        g_test_add_data_func (images, kiln_test_drivers[i], test_images);
        g_test_add_data_func (output, kiln_test_drivers[i], test_output);
      }

  g_test_add_func ("/run/workers-are-apart-and-warm", test_workers_are_apart_and_warm);
  g_test_add_func ("/run/without-argument-info", test_without_argument_info);
  g_test_add_func ("/run/every-end-is-a-result", test_every_end_is_a_result);
  g_test_add_func ("/run/types-are-not-guessed", test_types_are_not_guessed);
  g_test_add_func ("/run/halves", test_halves);
  g_test_add_func ("/run/output-is-capped", test_output_is_capped);
  g_test_add_func ("/run/comparisons", test_comparisons);
  g_test_add_func ("/run/too-much-local-memory", test_too_much_local_memory);
  return g_test_run ();
}
