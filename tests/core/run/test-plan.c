#include <string.h>

#include "core/data/kiln-array-file.h"
#include "core/run/kiln-defaults.h"
#include "core/run/kiln-outputs.h"
#include "kiln-test-judge.h"
#include "kiln-test-launch.h"

#define SEED 1

static const KilnLimits limits = {
  .group_size = 256,
  .group_sizes = { 256, 256, 16 },
  .local_memory = 4096,
  .global_memory = 3 << 20,
  .buffer_size = 2 << 20,
  .constant_size = 64 << 10,
  .file_size = 1 << 20,
  .alignment = 64,
  .has_images = TRUE,
  .image_sizes = { [KILN_IMAGE_1D] = { 8 },
                   [KILN_IMAGE_2D] = { 128, 128 },
                   [KILN_IMAGE_3D] = { 8, 8, 8 } },
};

static KilnOptions *macros;

/* From "KIND TYPE NAME,…". The kinds are v for a value, g for global, r for read-only, c for
 * constant and l for local. A type that is none of OpenCL's has eight bytes. */
static KilnSignature *
new_signature (const char *declarations)
{
  g_auto (GStrv) list = g_strsplit (declarations, ",", -1);
  KilnSignature *signature = kiln_signature_new ("k", g_strv_length (list));

  for (guint i = 0; list[i] != NULL; i++)
    {
      g_auto (GStrv) words = g_strsplit (list[i], " ", 3);
      char kind = *words[0];

      signature->parameters[i] = (KilnParameter){
        g_strdup (words[2]),
        g_strdup (words[1]),
        kind == 'v'   ? KILN_PARAMETER_VALUE
        : kind == 'l' ? KILN_PARAMETER_LOCAL
                      : KILN_PARAMETER_BUFFER,
        .is_constant = kind == 'c',
        .is_read_only = kind == 'c' || kind == 'r',
        .type = KILN_ELEMENT_TYPE (UCHAR, 1),
        .is_raw = TRUE,
        .size = 8,
      };
      kiln_parameter_take_type (&signature->parameters[i], words[1]);
    }
  return signature;
}

static KilnPlan *
plan (KilnSignature *signature, const char *words, GError **error)
{
  g_autoptr (KilnSetup) setup = kiln_test_setup_new (words);
  g_autoptr (KilnPlan) made =
      kiln_plan_new (setup, &(KilnPlanKernel){ signature, macros }, &limits, error);
  g_autoptr (KilnOutputs) outputs =
      made != NULL ? kiln_outputs_new (made, kiln_schedule_count_beats (&made->schedule)) : NULL;

  return made != NULL && kiln_outputs_read_expectations (outputs, made, &limits, error)
             ? g_steal_pointer (&made)
             : NULL;
}

static const KilnValue *
get_value (const KilnPlan *made, guint index)
{
  const KilnPlannedArgument *argument =
      &((const KilnPlannedLaunch *) made->launches->pdata[0])->arguments[index];

  return argument->memory != KILN_NO_MEMORY ? &kiln_plan_get_memory (made, argument->memory)->value
                                            : &argument->value;
}

static void
test_values (void)
{
  static const char *const rows[][3] = {
    { "v int x", "x=-N*2", "-6" },
    { "v int x", "0=SUM*3", "4" },
    { "v ulong x", "x=18446744073709551615", "18446744073709551615" },
    { "v uint x", "x=1<<N+1", "16" },
    { "v float x", "x=GAIN", "1.5" },
    { "v float x", "x=1/2", "0.5" },
    { "v half x", "x=0.25", "0.25" },
    { "v float3 x", "x=1,2,N", "1 2 3" },
    { "v float3 x", "x=(float3)(1.5f,2,N)", "1.5 2 3" },
    { "v int2 x", "x=((1+2)*2,(N))", "6 3" },
    { "g int2 x", "x=[(1,2),(3,4)]", "1 2 3 4" },
    { "g float x", "x={0.5,1}", "0.5 1" },
    { "v short2 x", "x=7", "7 7" },
    { "g float3 x", "x=iota:2", "0 1 2 3 4 5" },
    { "g int2 x", "x=fill:2:4,5", "4 5 4 5" },
    { "g float x", "x=fill:N:-1", "-1 -1 -1" },
    { "c int x", "x=3,1,2", "3 1 2" },
    { "g int x", "x=iota global=3", "0 1 2" },
    { "g int x", "x=zeros:2x2", "0 0 0 0" },
    /* The top bytes of SplitMix64's published first numbers for the seed 0. */
    { "g int x", "x=random:3:0", "226 110 6" },
    { "g Pair x", "x=zeros:1", "0 0 0 0 0 0 0 0" },
    { "v Pair x", "x=bytes:01020304050607ff", "1 2 3 4 5 6 7 255" },
    { "v Pair x", "x:int=8,9", "8 9" },
    { "g Pair x", "x:float=iota:2", "0 1" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (KilnSignature) signature = new_signature (rows[i][0]);
      g_autoptr (GError) error = NULL;
      g_autoptr (KilnPlan) made = plan (signature, rows[i][1], &error);

      g_assert_no_error (error);
      kiln_test_array_assert_values (get_value (made, 0)->array, rows[i][2]);
    }
}

static void
test_home (gconstpointer home)
{
  g_autoptr (KilnSignature) signature = new_signature ("g int a");
  g_autoptr (KilnPlan) planned = NULL;

  kiln_test_folder_write ((KilnTestFolder *) home, "in.csv", "4\n5\n");
  planned = plan (signature, "a=@~/in.csv", NULL);
  g_assert_nonnull (planned);
  kiln_test_array_assert_values (get_value (planned, 0)->array, "4 5");
}

static void
test_channels_of_arrays (gconstpointer home)
{
  static const struct
  {
    KilnShape stored;
    const char *binding;
    guint width;
    KilnShape image;
  } rows[] = {
    { { 8, 3, 1 }, "a=@~/a.npy", 1, { 8, 3, 1 } },
    { { 8, 3, 1 }, "a:float4=@~/a.npy", 4, { 2, 3, 1 } },
    { { 2, 5, 3 }, "a=@~/a.npy", 2, { 5, 3, 1 } },
    { { 4, 5, 3 }, "a=@~/a.npy", 4, { 5, 3, 1 } },
  };
  g_autoptr (KilnSignature) signature = new_signature ("r image2d_t a");

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (KilnArray) array =
          kiln_array_new_zeroed (KILN_ELEMENT_TYPE (FLOAT, 1), rows[i].stored, NULL, NULL);
      g_autoptr (GBytes) file = kiln_array_encode (array, KILN_ARRAY_FORMAT_NPY, NULL);
      g_autoptr (KilnPlan) made = NULL;

      g_assert_true (g_file_set_contents (kiln_test_folder_get ((KilnTestFolder *) home, "a.npy"),
                                          g_bytes_get_data (file, NULL), g_bytes_get_size (file),
                                          NULL));
      made = plan (signature, rows[i].binding, NULL);
      g_assert_cmpuint (get_value (made, 0)->array->type.width, ==, rows[i].width);
      g_assert_cmpmem (&get_value (made, 0)->shape, sizeof (KilnShape), &rows[i].image,
                       sizeof (KilnShape));
    }
}

static void
test_refusals (void)
{
  static const char *const rows[][3] = {
    { "", "global=1000 local=128", "local size 128 does not divide global size 1000" },
    { "", "global=8,8 local=8", "number of dimensions" },
    { "", "global=0", "at least 1" },
    { "", "global=1,2,3,4", "three sizes" },
    { "", "global=M*2", "“M” is not a number" },
    { "", "global=N/0", "divides by zero" },
    { "", "global=1<<40,1<<40", "too large" },
    { "", "tolerance=-1", "no tolerance" },
    { "", "tolerance=0,001", "decimal comma" },
    { "v int n", "n=(1", "not closed" },
    { "v int n", "m=1", "no parameter “m”; it has: n" },
    { "v int n", "n=1.5", "n=1.5: " },
    { "v uchar n", "n=N*100", "300" },
    { "v int n", "n=zeros:1", "takes a number" },
    { "v int n", "n:double=1", "8 bytes, but one int has 4" },
    { "v int n", "n:thing=1", "not a scalar or vector type" },
    { "v int n", "?n=1", "not a buffer or an image" },
    { "v float4 x", "x=1,2,3", "3 numbers" },
    { "v Pair p", "p=1", "raw bytes" },
    { "g Pair p", "p=bytes:0102", "2 bytes do not make whole elements" },
    { "g int a", "a=5", "zeros:N" },
    { "g int a", "a=ones:5", "zeros:N" },
    { "g int a", "a=zeros:1<<20", "too large" },
    { "g int a", "a=zeros:1<<62", "too large" },
    { "g int a", "a=@absent.npy", "absent.npy" },
    { "g int a", "?a=@absent.npy", "expected a=@absent.npy" },
    { "c int a", "a=zeros:1<<15", "too large" },
    { "g int a,g int b", "a=zeros:1<<19 b=zeros:1<<19", "too large together" },
    { "l int t", "t=zeros:4", "local:N" },
    { "l int t", "t=local:1025", "too much local memory" },
    { "l int t,l int u", "t=local:1000 u=local:1000", "of local memory, but the device allows" },
    { "r image2d_t a", "a=zeros:129,2", "allows 128 × 128" },
    { "r image2d_t a", "a:float3=zeros:2,2", "channels" },
    { "r image2d_depth_t a", "", "no value to give a" },
    { "r image2d_t a", "a=zeros:2,2,2", "an image2d_t has 2 dimensions" },
    { "r image2d_t a", "a:uchar4:rgb=zeros:2,2", "there are: bgra, argb, srgba" },
    { "r image2d_t a", "a:uint4=zeros:2,2", "write “uint4:int”" },
    { "r image2d_t a", "a:int:norm=zeros:2,2", "int cannot be normalized" },
    { "g int a", "a:int:bgra=zeros:2", "not a scalar or vector type" },
    { "g int a", "a=svm:zeros:2", "the device has none" },
    { "g int a", "a=zeros:2 ?a=1,2 ?0=1,2", "a is given twice" },
    { "g int a", "a=null ?a=1,2", "not a buffer or an image" },
    { "g int a", "a=&b", "no buffer named “b”" },
    { "v sampler_t s", "s=repeat", "normalized" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (KilnSignature) signature = new_signature (rows[i][0]);
      g_autoptr (GError) error = NULL;

      g_assert_null (plan (signature, rows[i][1], &error));
      kiln_assert_contains (error->message, rows[i][2]);
    }
}

/* A driver may launch more than it reports, so the limits only explain its refusal. */
static void
test_large_groups (void)
{
  static const char *const rows[][2] = {
    { "global=1024 local=512", "the device allows 256" },
    { "global=64,64 local=32,32", "work-groups of 1024" },
    { "global=1,1,32 local=1,1,32", "dimension 2, where the device allows 16" },
  };
  g_autoptr (KilnSignature) signature = new_signature ("");

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (KilnPlan) made = plan (signature, rows[i][0], &error);

      g_assert_no_error (error);
      g_assert_false (kiln_planned_launch_check_group (made->launches->pdata[0], &limits, &error));
      kiln_assert_contains (error->message, rows[i][1]);
    }
}

static void
test_required_size (void)
{
  g_autoptr (KilnSignature) signature = new_signature ("");
  g_autoptr (KilnPlan) made = NULL;
  g_autoptr (GError) error = NULL;

  memcpy (signature->required_size, (guint64[]){ 10, 3, 1 }, sizeof signature->required_size);
  made = plan (signature, "", NULL);
  g_assert_cmpstr (made->setup->global, ==, "60,63");
  g_assert_cmpstr (made->setup->local, ==, "10,3");

  g_assert_null (plan (signature, "global=20,6 local=5,3", &error));
  kiln_assert_contains (error->message, "reqd_work_group_size, which is 10,3,1");
}

static void
test_defaults (void)
{
  static const char *const rows[][3] = {
    { "g float a,g float b,g float c,v int n", "", "1024 - iota:1024 iota:1024 zeros:1024 1024" },
    { "g int out,r int in,v float x,v char count", "global=N*100",
      "N*100 - zeros:300 iota:300 1 127" },
    { "g int a,v int width,v int height", "global=6,4", "6,4 - iota:24 6 4" },
    { "g int a,g int b", "a=iota:5", "5 - iota:5 zeros:5" },
    { "l int t", "global=100", "100 50 local:50" },
    { "g image3d_t a,g image1d_t b", "global=4,3,2", "4,3,2 - zeros:4,3,2 zeros:4" },
    { "l int t", "local=100", "1000 100 local:100" },
    { "r image2d_t a,g image2d_t b", "global=3,2", "3,2 - random:3,2 zeros:3,2" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (KilnSignature) signature = new_signature (rows[i][0]);
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (KilnPlan) made = NULL;

      signature->uses_groups = signature->parameters[0].kind == KILN_PARAMETER_LOCAL;
      made = plan (signature, rows[i][1], NULL);
      g_string_printf (text, "%s %s", made->setup->global,
                       made->setup->local ? made->setup->local : "-");
      for (guint j = 0; j < made->setup->arguments->len; j++)
        g_string_append_printf (text, " %s",
                                ((KilnBinding *) made->setup->arguments->pdata[j])->value);
      g_assert_cmpstr (text->str, ==, rows[i][2]);
    }
}

/* Whatever is typed, there is either a plan that holds together or a message. */
static void
test_any_text (void)
{
  static const char *const pieces[] = {
    "zeros:", "fill:", "iota:", "random:", "local:", "bytes:", "N", "2",    "8",
    "0",      "ff",    ",",     ":",       "(",      ")",      "*", "-",    "/",
    "<<",     "x",     ".",     "'",       "/*",     "\\",     "é", "\xff",
  };
  static const char *const names[] = { "a", "?a", "b", "t", "p", "i", "s", "global", "local" };
  g_autoptr (KilnSignature) signature =
      new_signature ("g float3 a,v int2 b,l int t,g Pair p,r image2d_t i,v sampler_t s");
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  guint n_plans = 0;

  for (int i = 0; i < 2000; i++)
    {
      g_autoptr (GString) words = g_string_new ("global=4 ");
      g_autoptr (GError) error = NULL;
      g_autoptr (KilnPlan) made = NULL;

      g_string_append_printf (words,
                              "%s=", names[g_rand_int_range (random, 0, G_N_ELEMENTS (names))]);
      for (int n = g_rand_int_range (random, 1, 4); n > 0; n--)
        g_string_append (words, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);

      made = plan (signature, words->str, &error);
      g_assert_true ((made == NULL) == (error != NULL));
      if (made == NULL)
        continue;

      n_plans++;
      g_assert_cmpuint (get_value (made, 0)->size, ==, get_value (made, 0)->array->length * 16);
      g_assert_cmpuint (get_value (made, 1)->size, ==, 8);
      g_assert_cmpuint (get_value (made, 3)->size % 8, ==, 0);
    }
  g_assert_cmpuint (n_plans, >, 20);
}

/* A step has a launch for each round only if it names ROUND itself, perhaps through a macro. */
static void
test_use_of_round (void)
{
  static const struct
  {
    const char *words;
    guint n_launches;
  } rows[] = { { "n=ROUNDS", 1 }, { "n=ROUND", 3 }, { "n=NEXT", 3 } };
  g_autoptr (KilnOptions) scope = kiln_test_options_new ("-DROUNDS=3 -DROUND=9 -DNEXT=ROUND+1");
  g_autoptr (KilnSignature) signature = new_signature ("v int n");

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (KilnSetup) setup = kiln_test_setup_new (rows[i].words);
      g_autoptr (KilnPlan) made = NULL;

      kiln_setup_set_text (&setup->rounds, "ROUNDS");
      made = kiln_plan_new (setup, &(KilnPlanKernel){ signature, scope }, &limits, NULL);
      g_assert_cmpuint (made->launches->len, ==, rows[i].n_launches);
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (KilnTestFolder) home = NULL;
  g_autoptr (KilnOptions) options = kiln_test_options_new ("-DN=3 -DGAIN=1.5f -DSUM=1+1");

  macros = options;
  g_test_init (&argc, &argv, NULL);
  home = kiln_test_folder_new ();
  g_setenv ("HOME", home->path, TRUE);

  g_test_add_func ("/plan/values", test_values);
  g_test_add_data_func ("/plan/home", home, test_home);
  g_test_add_data_func ("/plan/channels-of-arrays", home, test_channels_of_arrays);
  g_test_add_func ("/plan/refusals", test_refusals);
  g_test_add_func ("/plan/large-groups", test_large_groups);
  g_test_add_func ("/plan/required-size", test_required_size);
  g_test_add_func ("/plan/defaults", test_defaults);
  g_test_add_func ("/plan/use-of-round", test_use_of_round);
  g_test_add_func ("/plan/any-text", test_any_text);
  return g_test_run ();
}
