#include "engine/assist/kiln-clang-arguments.h"
#include "kiln-test-asker.h"

static void
test_fix (void)
{
  g_autoptr (KilnTestAsker) asker = kiln_test_asker_new ("");
  g_autoptr (KilnAnswer) answer =
      kiln_test_asker_ask (asker, KILN_QUESTION_DIAGNOSE,
                           "kernel void k (global int *pixel)\n{\n\t/* é */ *pixl = 1;\n}");
  const KilnFix *fix = &g_array_index (answer->fixes, KilnFix, 0);
  const KilnChange *change;

  g_assert_cmpuint (answer->fixes->len, ==, 1);
  g_assert_cmpint (fix->diagnostic->severity, ==, KILN_SEVERITY_ERROR);
  g_assert_cmpuint (fix->diagnostic->place.line, ==, 3);
  g_assert_cmpuint (fix->diagnostic->place.character, ==, 11);

  change = &g_array_index (fix->changes, KilnChange, 0);
  g_assert_cmpstr (change->text, ==, "pixel");
  g_assert_cmpuint (change->start.character, ==, 11);
  g_assert_cmpuint (change->end.character, ==, 15);
}

static void
test_error_after_many_warnings (void)
{
  g_autoptr (KilnTestAsker) asker = kiln_test_asker_new ("");
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (KilnAnswer) answer = NULL;
  const KilnDiagnostic *last;

  for (guint i = 0; i < 300; i++)
    g_string_append (text, "#warning early\n");
  g_string_append (text, "#error late\n");
  answer = kiln_test_asker_ask (asker, KILN_QUESTION_DIAGNOSE, text->str);
  g_assert_cmpuint (answer->diagnostics->len, ==, 201);
  last = answer->diagnostics->pdata[200];
  g_assert_cmpstr (last->message, ==, "late");
}

static void
test_header (void)
{
  g_autoptr (KilnTestAsker) asker = kiln_test_asker_new ("");
  const char *header =
      kiln_test_folder_write (asker->folder, "a.h", "\nint f (void) { return x; }");
  g_autoptr (KilnAnswer) broken = NULL;
  g_autoptr (KilnAnswer) typed = NULL;
  g_autoptr (KilnAnswer) saved = NULL;
  const KilnDiagnostic *error;

  kiln_test_folder_write (asker->folder, "lib/b.h", "#include \"../a.h\"\n");
  broken = kiln_test_asker_ask (asker, KILN_QUESTION_DIAGNOSE, "\n\n#include \"lib/b.h\"\n");
  g_assert_cmpuint (broken->diagnostics->len, ==, 1);
  error = broken->diagnostics->pdata[0];
  g_assert_cmpstr (error->place.path, ==, header);
  g_assert_cmpuint (error->place.line, ==, 2);
  g_assert_cmpuint (error->included_from->len, ==, 2);
  g_assert_cmpuint (g_array_index (error->included_from, KilnPlace, 1).line, ==, 3);

  kiln_test_asker_type (asker, "a.h", "int f (int x) { return x; }");
  typed = kiln_test_asker_ask (asker, KILN_QUESTION_DIAGNOSE, NULL);
  g_assert_cmpuint (typed->diagnostics->len, ==, 0);

  g_hash_table_remove (asker->subject.unsaved, header);
  kiln_test_folder_write (asker->folder, "a.h", "#warning changed\n");
  saved = kiln_test_asker_ask (asker, KILN_QUESTION_DIAGNOSE, NULL);
  g_assert_cmpuint (saved->diagnostics->len, ==, 1);
  g_assert_cmpstr (((KilnDiagnostic *) saved->diagnostics->pdata[0])->message, ==, "changed");
}

/* The driver is the judge of which of these macros clang should see. */
static void
test_device (gconstpointer data)
{
  static const char *const macros[] = {
    "cl_khr_fp16",
    "cl_khr_fp64",
    "cl_khr_int64_base_atomics",
    "cl_khr_subgroup_ballot",
    "cl_amd_media_ops",
    "__opencl_c_pipes",
    "__opencl_c_generic_address_space",
  };
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("pocl");
  g_autoptr (KilnTestAsker) asker = kiln_test_asker_new (data);
  g_autoptr (GString) source = g_string_new ("kernel void k (void) {}\n");
  g_autoptr (KilnAnswer) answer = NULL;
  g_autoptr (KilnBuild) build = NULL;

  if (rig == NULL)
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (macros); i++)
    g_string_append_printf (source, "#ifdef %s\n#error has %s\n#else\n#error lacks %s\n#endif\n",
                            macros[i], macros[i], macros[i]);
  g_string_append (source,
                   "#if __OPENCL_C_VERSION__ >= 200\n#error new\n#else\n#error old\n#endif\n"
                   "#if __OPENCL_VERSION__ >= 300\n#error new device\n#endif\n");
  kiln_test_rig_set_options (rig, data, NULL);
  build = kiln_test_rig_build (rig, source->str);
  asker->subject.device = rig->device;
  answer = kiln_test_asker_ask (asker, KILN_QUESTION_DIAGNOSE, source->str);

  g_assert_cmpuint (answer->diagnostics->len, >, G_N_ELEMENTS (macros));
  for (guint i = 0; i < answer->diagnostics->len; i++)
    kiln_assert_contains (build->log, ((KilnDiagnostic *) answer->diagnostics->pdata[i])->message);
}

static void
test_newest_standard (void)
{
  g_autoptr (KilnTestAsker) asker = kiln_test_asker_new ("-cl-std=CL3.1");
  g_autoptr (KilnAnswer) answer =
      kiln_test_asker_ask (asker, KILN_QUESTION_DIAGNOSE,
                           "#if __OPENCL_C_VERSION__ == 310 && CL_VERSION_3_1 == 310\n"
                           "kernel void k (global uint *x) { *x = ctz (*x) + missing; }\n"
                           "#endif\n");

  g_assert_cmpuint (answer->diagnostics->len, ==, 1);
  kiln_assert_contains (((KilnDiagnostic *) answer->diagnostics->pdata[0])->message, "'missing'");
}

static void
test_unknown_options (void)
{
  const char *expected[] = { "-DA=1", "-w", "-DB", NULL };
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_auto (GStrv) arguments = NULL;

  g_assert_true (kiln_options_parse (
      options, "-DA=1 -Xclang -load -Xclang x.so -w -cl-nv-verbose -fplugin=x.so @x", NULL, NULL));
  g_assert_true (kiln_options_add (options, KILN_OPTION_VERBATIM, "-dependency-file x -DB", NULL));
  arguments = kiln_clang_arguments_for_program (options);
  g_assert_cmpstrv (arguments, expected);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/diagnose/fix", test_fix);
  g_test_add_func ("/diagnose/error-after-many-warnings", test_error_after_many_warnings);
  g_test_add_func ("/diagnose/header", test_header);
  g_test_add_data_func ("/diagnose/device/default", "", test_device);
  g_test_add_data_func ("/diagnose/device/1.2", "-cl-std=CL1.2", test_device);
  g_test_add_data_func ("/diagnose/device/3.0", "-cl-std=CL3.0", test_device);
  g_test_add_func ("/diagnose/3.1", test_newest_standard);
  g_test_add_func ("/diagnose/unknown-options", test_unknown_options);
  return g_test_run ();
}
