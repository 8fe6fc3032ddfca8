/* Each log in data/logs has a .json that lists its diagnostics. Those of NVIDIA 580 are recorded;
 * the others are written after public reports, and model-labelled. */

#include <json-glib/json-glib.h>
#include <string.h>

#include "core/log/kiln-explanation.h"
#include "core/log/kiln-log.h"
#include "kiln-test-judge.h"

/* What pastes have around each line. */
static const char *const decorations[][2] = {
  { "", "" },
  { "", "\r" },
  { "", "\r\r" },
  { "> > ", "" },
  { "2024-03-01T09:14:02.1234567Z ", "" },
  { "[ 12.345678] [gpu 0] ", " " },
  { "Mar  1 09:14:02 box app[77]: ", "" },
  { "\033[0;31m", "\033[0m" },
  { "solver-1  | ", "" },
  { "12: ", "" },
  { "E       ", "" },
  { "2024-03-01T09:14:02.1234567Z ##[error]", "" },
  { "03-01 09:14:02.123  4711  4712 E OpenCL  : ", "" },
  { "E/solver  ( 4711): ", "" },
};

static KilnExplanation *
explain (const char *log, const char *source)
{
  g_autoptr (GBytes) log_bytes = g_bytes_new (log, strlen (log));
  g_autoptr (GBytes) source_bytes = source != NULL ? g_bytes_new (source, strlen (source)) : NULL;

  return kiln_explanation_new (log_bytes, source_bytes, "dump.cl", NULL);
}

static char *
read_beside (const char *stem, const char *extension)
{
  g_autofree char *path = g_strconcat (stem, extension, NULL);
  char *text = NULL;

  g_file_get_contents (path, &text, NULL, NULL);
  return text;
}

static void
assert_expected (GPtrArray *diagnostics, JsonArray *expected)
{
  for (guint i = 0; i < diagnostics->len; i++)
    g_test_message ("%s", ((KilnDiagnostic *) diagnostics->pdata[i])->message);
  g_assert_cmpuint (diagnostics->len, ==, json_array_get_length (expected));

  for (guint i = 0; i < diagnostics->len; i++)
    {
      const KilnDiagnostic *got = g_ptr_array_index (diagnostics, i);
      JsonObject *wanted = json_array_get_object_element (expected, i);

      g_assert_cmpstr (kiln_severity_to_string (got->severity), ==,
                       json_object_get_string_member (wanted, "severity"));
      g_assert_cmpstr (got->file, ==, json_object_get_string_member (wanted, "file"));
      g_assert_cmpint (got->line, ==, json_object_get_int_member (wanted, "line"));
      g_assert_cmpint (got->column, ==, json_object_get_int_member (wanted, "column"));
      kiln_assert_contains (got->message, json_object_get_string_member (wanted, "contains"));
    }
}

static void
assert_no_break_spaces_are_read (const char *log, const char *source, JsonArray *expected)
{
  g_autoptr (GString) paste = g_string_new (log);
  g_autoptr (KilnExplanation) explanation = NULL;

  g_string_replace (paste, " ", "\u00a0", 0);
  explanation = explain (paste->str, source);
  g_assert_null (explanation->mismatch);
  assert_expected (explanation->diagnostics, expected);
}

static void
test_log (gconstpointer stem)
{
  g_autofree char *log = read_beside (stem, ".log");
  g_autofree char *source = read_beside (stem, ".cl");
  g_autofree char *json = read_beside (stem, ".json");
  g_autoptr (JsonNode) root = json_from_string (json, NULL);
  JsonArray *expected = json_object_get_array_member (json_node_get_object (root), "diagnostics");
  g_auto (GStrv) lines = g_regex_split_simple ("\r?\n", log, 0, 0);

  for (gsize i = 0; i < G_N_ELEMENTS (decorations); i++)
    {
      g_autoptr (GString) paste = g_string_new (NULL);
      g_autoptr (KilnExplanation) explanation = NULL;

      for (char **line = lines; *line != NULL; line++)
        g_string_append_printf (paste, "%s%s%s\n", decorations[i][0], *line, decorations[i][1]);
      g_test_message ("Decoration %" G_GSIZE_FORMAT, i);
      explanation = explain (paste->str, source);
      g_assert_null (explanation->mismatch);
      assert_expected (explanation->diagnostics, expected);
    }

  assert_no_break_spaces_are_read (log, source, expected);

  /* A build of Kiln's own takes another way to the same places. */
  if (source != NULL)
    {
      g_autofree char *path = g_strconcat (stem, ".cl", NULL);
      g_autoptr (KilnCooked) cooked = kiln_test_cook (path, "");
      g_autoptr (GPtrArray) diagnostics = kiln_log_map (log, cooked);

      assert_expected (diagnostics, expected);
    }
}

static void
test_driver_and_options (void)
{
  static const char *const rows[][3] = {
    { "pyopencl-nvidia", "NVIDIA", "-I /opt/venv/lib/python3.11/site-packages/pyopencl/cl" },
    { "mali-builtin-macro-clash", "Arm Mali", "-D LANES=4 -D depth=6" },
    { "apple-invalid-options", "Apple", "-I cl  -DLANES=4" },
    { "amd-edg-catastrophic", "AMD" },
    { "intel-neo-numeric-file", "Intel" },
    { "ansi-clang" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *log =
          read_beside (g_test_get_filename (G_TEST_DIST, "data", "logs", rows[i][0], NULL), ".log");
      g_autoptr (KilnExplanation) explanation = explain (log, NULL);

      g_assert_cmpstr (explanation->driver, ==, rows[i][1]);
      g_assert_cmpstr (explanation->options, ==, rows[i][2]);
    }
}

static void
test_signs_of_drivers (void)
{
  static const char *const rows[][2] = {
    { "program_source:3:14: error: e", "Apple" },
    { "platform Intel(R) OpenCL Graphics\nerror: e", "Intel" },
    { "Using Intel(R) HD Graphics 5500\n:12:26: error: e", "Intel" },
    { "Device: Radeon RX 580\nPlatform: rusticl\nerror: e", "Mesa" },
    { "Using Intel(R) HD Graphics 5500\n<kernel>:12:26: error: e", "NVIDIA" },
    { ":12:26: error: e", "NVIDIA" },
    { "0: GeForce GTX 970\n1: Radeon RX 580\nerror: e" },
    { "CPU: Intel(R) Core(TM) i7\nerror: e" },
    { "CPU: AMD Ryzen 7 with Radeon Graphics\nerror: e" },
    { "0: GeForce GTX 970\n1: Intel(R) HD Graphics\n:12:26: error: e" },
    { "On my ATI card\n:12:26: error: e" },
    { "Device: Radeon RX 580\n<source>:1:1: error: e" },
    { "Built with Apple clang 12\n/home/me/pocl/OCLKernels.c:1:1: error: e" },
    { "Platform: Clover\ninput.cl:1:1: error: e\nx\n^", "Mesa" },
    { "Device: Radeon RX 580\ninput.cl:1:1: error: e", "Mesa" },
    { "AMD Radeon Pro 560 Compute Engine\nerror: e", "Apple" },
    { "0: 'NVIDIA T4'\nBuild on <pyopencl.Device 'gfx900' on 'AMD Accelerated'>:\nerror: e",
      "AMD" },
    { "Device 1: AMD TONGA (DRM 3.1.0, LLVM 3.9.0)\nerror: e", "Mesa" },
    { "Target: amdgcn-amd-amdhsa-opencl\nerror: e", "AMD" },
    { "stringInput.cl:1:1: error: e", "Intel Beignet" },
    { "error: IGC: e", "Intel" },
    { "1: HD Graphics 4000\n2: GeForce GT 650M\nerror: e" },
    { "GeForce GT 650M\nLoading /Applications/blur/a.cl\nerror: e", "Apple" },
    { "GeForce GT 650M\nLoading C:/Users/me/a.cl\nerror: e", "NVIDIA" },
    { "PoCL on macOS\nerror: e", "PoCL" },

    /* These drivers give their input the same name, and only one of them quotes it. */
    { "input.cl:2:5: error: e\nint x = y;\n    ^\n", "Oclgrind" },
    { "> input.cl:2:5: error: e\r\n> int x = y;\r\n> ~~~ ^\r\n", "Oclgrind" },
    { "input.cl:2:5: error: e\ninput.cl:1:1: note: n\n", "Mesa" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (KilnExplanation) explanation = explain (rows[i][0], NULL);

      g_assert_cmpstr (explanation->driver, ==, rows[i][1]);
    }
}

/* Each paste has one message, and the rest of it stays in view. */
static void
test_message_and_rest (void)
{
  static const char *const rows[][4] = {
    { "Cannot select: 0x10: i32 = ctpop\nIn function: f\n", "Cannot select: 0x10: i32 = ctpop",
      "In function: f\n" },
    { "<unknown>:0:0: in function f void (%struct.P\naddrspace(1)*,\ni32): unsupported call\n",
      "unsupported call", "" },
    { "Error: no blur filter\na.cl:6:14: error: e\n", "e", "Error: no blur filter\n" },
    { "Error: no blur filter\n", "no blur filter", "" },
    { "results:\n[0.5 1.5]\n2.500\na.cl:6:14: warning: w\n", "w", "results:\n[0.5 1.5]\n2.500\n" },
    { "[1.0] a.cl:6:14: warning: w\n[1.1] \n", "w", "" },
    { "with option: -DA -DB\na.cl:6:14: error: e\n", "e", "with option: -DA -DB\n", "-DA -DB" },
    { "using flags '-DA'\na.cl:6:14: error: e\n", "e", "using flags '-DA'\n", "-DA" },
    { "Invalid build option: -x\n", "Invalid build option: -x", "" },
    { "ERROR: no blur filter:\nerror: e\nWarning: slow\n", "e",
      "ERROR: no blur filter:\nWarning: slow\n" },
    { "viewer: error: no filter\na.cl:6:14: error: e\nerror: test failed\n", "e",
      "viewer: error: no filter\nerror: test failed\n" },
    { "gpu.cpp:80: error: no filter\na.cl:6:14: error: e\n", "e",
      "gpu.cpp:80: error: no filter\n" },
    { "[1 2] [3 4]\n[[1, 2],\n0.125 s\n1.000 2.000\nerror: e\n", "e",
      "[1 2] [3 4]\n[[1, 2],\n0.125 s\n1.000 2.000\n" },
    { "a.cl:6:14: error: e\nerror: Clang front-end compilation failed!\n", "e",
      "error: Clang front-end compilation failed!\n" },
    { "error: e\nError: BRIG finalization to ISA failed.\nclang: error: linker command failed with exit code 1 (use -v)\n",
      "e",
      "Error: BRIG finalization to ISA failed.\nclang: error: linker command failed with exit code 1 (use -v)\n" },
    { "Testing: Invalid bitcast\nBroken module found, compilation aborted!\n", "Invalid bitcast",
      "Broken module found, compilation aborted!\n" },
    { "Frontend phase failed.\nERROR: blur compilation error\n", "Frontend phase failed.",
      "Frontend phase failed.\nERROR: blur compilation error\n" },
    { "Please wait...3 errors generated.\n", "3 errors generated.",
      "Please wait...3 errors generated.\n" },
    { "Building... error: e\n", "e", "" },
    { "Log:\nunsupported initializer for address space in blur\n",
      "unsupported initializer for address space in blur", "Log:\n" },
    { "Alloca is odd!\n  %3 = alloca i32\nDone!\n", "Alloca is odd!",
      "  %3 = alloca i32\nDone!\n" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (KilnExplanation) explanation = explain (rows[i][0], NULL);

      g_assert_cmpuint (explanation->diagnostics->len, ==, 1);
      g_assert_cmpstr (((KilnDiagnostic *) explanation->diagnostics->pdata[0])->message, ==,
                       rows[i][1]);
      g_assert_cmpstr (explanation->unread, ==, rows[i][2]);
      g_assert_cmpstr (explanation->options, ==, rows[i][3]);
    }
}

static void
test_options (void)
{
  static const char *const rows[][2] = {
    { "=== Build options: -DA -DB=2 ===", "-DA -DB=2" },
    { "*** options = -DA= *** ", "-DA=" },
    { "=====Options: -DA=====", "-DA" },
    { "Building blur.cl with -DA -cl-mad-enable ...", "-DA -cl-mad-enable" },
    { "failed (build flags: -DF(x)=x)", "-DF(x)=x" },
    { "buildOptions=[-DA -DB]", "-DA -DB" },
    { "options: ['-DA', '-I', 'cl']", "-DA -I cl" },
    { "Options for the GPU: \" -DA\"", "-DA" },
    { "Options: -DA\nfine\nOptions: -DB\na.cl:1:1: error: e\nOptions: -DC", "-DB" },
    { "OpenCL args \"-DA -I.\"", "-DA -I." },
    { "Options used: -DA -I cl ./cl/blur.cl", "-DA -I cl" },
    { "Options: -g -s  blur.cl", "-g -s  blur.cl" },
    { "Options: -D FILE=blur.cl", "-D FILE=blur.cl" },
    { "CFLAGS=-O2\nCXX flags: -O3" },
    { "Command line options: --gpu 1" },
    { "a.cl:1:1: error: e\n-f * x;\n^" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (KilnExplanation) explanation = explain (rows[i][0], NULL);

      g_assert_cmpstr (explanation->options, ==, rows[i][1]);
    }
}

static void
test_glued_names (void)
{
  static const char *const rows[][2] = {
    { "Build failure<source>:2:26: error: e", "<source>" },
    { "CL_BUILD_PROGRAM_FAILURE<program source>:2:26: error: e", "<program source>" },
    { "infoBC-src-code:2:26: error: e", "BC-src-code" },
    { "build failedinput.cl:2:26: error: e", "input.cl" },
    { "log:1:2:26: error: e", "1" },
    { "Log:/work/k.cl:2:26: error: e", "/work/k.cl" },
    { "The build log/tmp/OCL1.cl:2:26: error: e", "/tmp/OCL1.cl" },
    { "failureC:\\My Files\\k.cl:2:26: error: e", "C:\\My Files\\k.cl" },
    { "failure\"/tmp/OCL1.cl\", line 2: error: e", "/tmp/OCL1.cl" },
    { "failureerror: /tmp/k.cl:2:26: e", "/tmp/k.cl" },
    { "myinput.cl:2:26: error: e", "myinput.cl" },
    { "kernels/tmp/k.cl:2:26: error: e", "kernels/tmp/k.cl" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (KilnExplanation) explanation = explain (rows[i][0], NULL);
      const KilnDiagnostic *diagnostic;

      g_assert_cmpuint (explanation->diagnostics->len, ==, 1);
      diagnostic = explanation->diagnostics->pdata[0];
      g_assert_cmpstr (diagnostic->file, ==, rows[i][1]);
      g_assert_cmpuint (diagnostic->line, ==, 2);
    }
}

/* The first line of this log is as wide as a mail program allows. */
static void
test_continuation_is_no_wrap (void)
{
  g_autofree char *log = read_beside (
      g_test_get_filename (G_TEST_DIST, "data", "logs", "amd-edg-catastrophic", NULL), ".log");
  g_autoptr (KilnExplanation) explanation = explain (log, NULL);

  g_assert_cmpstr (((KilnDiagnostic *) explanation->diagnostics->pdata[0])->message, ==,
                   "cannot open source file \"shared/reef_limits.h\"");
}

static void
test_fit (void)
{
  static const char source[] = "#line 7 \"a.h\"\n\tint x = oops;\n";
  static const char *const misfits[] = {
    "<kernel>:3:1: error: e\n",
    "<kernel>:2:40: error: e\n",
    "<kernel>:2:10: error: e\nint y = oops;\n        ^\n",
    "a.h:9:1: error: e\n",
  };
  g_autoptr (KilnExplanation) fitting = explain (
      "what?\n/tmp/OCL12.cl:2:10: error: e\n    2 | ...x = oops;\n      |     ^\n", source);

  g_assert_null (fitting->mismatch);
  g_assert_cmpstr (((KilnDiagnostic *) fitting->diagnostics->pdata[0])->file, ==, "a.h");
  g_assert_cmpuint (((KilnDiagnostic *) fitting->diagnostics->pdata[0])->line, ==, 7);
  g_assert_cmpstr (fitting->unread, ==, "what?\n");

  for (gsize i = 0; i < G_N_ELEMENTS (misfits); i++)
    {
      g_autoptr (KilnExplanation) explanation = explain (misfits[i], source);

      kiln_assert_contains (explanation->mismatch, "does not fit");
      g_assert_null (((KilnDiagnostic *) explanation->diagnostics->pdata[0])->place.path);
    }
}

static void
test_escapes (void)
{
  static const char source[] = "\tputs (\"a\\n\", x);\n";
  static const char *const logs[] = {
    "<source>:1:15: error: no 'x'\n\tputs (\"a\\n\", x);\n  ^\n",
    "{\"at\":\"gpu\",\"msg\":\"failed: <source>:1:15: error: no 'x'\\n\\tputs (\\\"a\\\\n\\\", x);\\n  ^\\n\"}",
    "Err(Log(\"\\u003csource\\u003e:1:15: error: no 'x'\\r\\n\"))",
    "it didn't build: b'<source>:1:15: error: no \\'x\\'\\n'",
    "&lt;source&gt;:1:15:&nbsp;error: no &#39;x&#39;\n\tputs (&quot;a\\n&quot;, x);\n  ^\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (logs); i++)
    {
      g_autoptr (KilnExplanation) explanation = explain (logs[i], source);
      const KilnDiagnostic *diagnostic;

      g_assert_null (explanation->mismatch);
      g_assert_cmpuint (explanation->diagnostics->len, ==, 1);
      diagnostic = explanation->diagnostics->pdata[0];
      g_assert_cmpstr (diagnostic->message, ==, "no 'x'");
      g_assert_cmpuint (diagnostic->cooked_line, ==, 1);
    }
}

static void
test_any_width (void)
{
  static const char log[] =
      "/home/somebody/projects/a folder with a rather long name/kernels/shared/and/deeper/still/than/that/again/and/again/one/more/reef.h:17:9: "
      "error: use of type 'double' requires cl_khr_fp64 extension to be enabled, says this driver, in a message that is long too";

  for (gsize width = 60; width <= 80; width++)
    {
      g_autoptr (GString) paste = g_string_new (NULL);
      g_autoptr (KilnExplanation) explanation = NULL;
      const KilnDiagnostic *diagnostic;

      for (gsize i = 0; i < strlen (log); i += width)
        g_string_append_printf (paste, "%.*s\n", (int) width, log + i);
      explanation =
          explain (g_string_append (paste, "typedef double real;\n        ^\n")->str, NULL);

      diagnostic = explanation->diagnostics->pdata[0];
      g_assert_true (g_str_has_prefix (diagnostic->file, "/home/") &&
                     g_str_has_suffix (diagnostic->file, "reef.h"));
      g_assert_true (g_str_has_suffix (diagnostic->message, "long too"));
    }
}

/* As a mail program does: at spaces, so that a long word may pass the width. */
static void
append_filled (GString *mail, const char *mark, const char *line, gsize width)
{
  while (strlen (line) > width)
    {
      const char *start = line + strspn (line, " ");
      const char *space = g_strrstr_len (start, line + width + 1 - start, " ");

      if (space == NULL && (space = strchr (start, ' ')) == NULL)
        break;
      g_string_append_printf (mail, "%s%.*s\n", mark, (int) (space - line), line);
      line = space + 1;
    }
  g_string_append_printf (mail, "%s%s\n", mark, line);
}

static void
test_mail (void)
{
  static const char *const messages[] = {
    "implicit conversion of a pointer 'weigh_the_neighbours' is invalid in OpenCL",
    "passing '__global float *' to parameter of type '__local float *' changes address space of pointer",
    "argument unused during compilation, or so this driver says [-Wunused-command-line-argument]",
    "expected ';'",
  };
  static const char *const source[] = {
    "  float weight = weigh_the_neighbours (values, get_global_id (0), get_global_id (1), 3);",
    "  sum += x",
  };
  g_autofree char *dump = g_strjoin ("\n", source[0], source[1], NULL);

  for (guint32 seed = 0; seed < 200; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) mail = g_string_new (NULL);
      g_autoptr (KilnExplanation) explanation = NULL;
      const char *mark = g_rand_boolean (random) ? "> " : "";
      gboolean quotes = g_rand_boolean (random);
      gsize width = g_rand_int_range (random, 66, 79);
      guint first = g_rand_int_range (random, 0, G_N_ELEMENTS (messages));
      guint lines[G_N_ELEMENTS (messages)];

      for (guint i = 0; i < G_N_ELEMENTS (messages); i++)
        {
          g_autofree char *line = NULL;

          lines[i] = g_rand_int_range (random, 1, 3);
          line = g_strdup_printf ("/tmp/OCL%d.cl:%u:3: error: %s",
                                  g_rand_int_range (random, 1, 100000), lines[i],
                                  messages[(first + i) % G_N_ELEMENTS (messages)]);
          append_filled (mail, mark, line, width);
          if (quotes)
            {
              append_filled (mail, mark, source[lines[i] - 1], width);
              append_filled (mail, mark, "  ^", width);
            }
        }
      append_filled (mail, mark, "Aborted", width);

      g_test_message ("Seed %u", seed);
      explanation = explain (mail->str, dump);
      g_assert_null (explanation->mismatch);
      g_assert_cmpuint (explanation->diagnostics->len, ==, G_N_ELEMENTS (messages));
      for (guint i = 0; i < G_N_ELEMENTS (messages); i++)
        {
          const KilnDiagnostic *diagnostic = explanation->diagnostics->pdata[i];

          g_assert_cmpstr (diagnostic->message, ==,
                           messages[(first + i) % G_N_ELEMENTS (messages)]);
          g_assert_cmpuint (diagnostic->cooked_line, ==, lines[i]);
        }
    }
}

static void
test_widest_line_is_no_wrap (void)
{
  g_autoptr (KilnExplanation) explanation =
      explain ("input.cl:12:5: error: use of undeclared identifier 'weight_of_pixel'\n"
               "make: *** [check] Error 1\n",
               NULL);

  g_assert_cmpstr (((KilnDiagnostic *) explanation->diagnostics->pdata[0])->message, ==,
                   "use of undeclared identifier 'weight_of_pixel'");
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = NULL;
  g_autoptr (GDir) logs = NULL;

  g_test_init (&argc, &argv, NULL);

  folder = g_test_build_filename (G_TEST_DIST, "data", "logs", NULL);
  logs = g_dir_open (folder, 0, NULL);
  g_assert_nonnull (logs);
  for (const char *name; (name = g_dir_read_name (logs)) != NULL;)
    if (g_str_has_suffix (name, ".log"))
      {
        g_autofree char *stem = g_strndup (name, strlen (name) - strlen (".log"));
        g_autofree char *path = g_strconcat ("/explanation/log/", stem, NULL);

        g_test_add_data_func_full (path, g_build_filename (folder, stem, NULL), test_log, g_free);
      }

  g_test_add_func ("/explanation/driver-and-options", test_driver_and_options);
  g_test_add_func ("/explanation/continuation-is-no-wrap", test_continuation_is_no_wrap);
  g_test_add_func ("/explanation/options", test_options);
  g_test_add_func ("/explanation/glued-names", test_glued_names);
  g_test_add_func ("/explanation/fit", test_fit);
  g_test_add_func ("/explanation/escapes", test_escapes);
  g_test_add_func ("/explanation/any-width", test_any_width);
  g_test_add_func ("/explanation/mail", test_mail);
  g_test_add_func ("/explanation/widest-line-is-no-wrap", test_widest_line_is_no_wrap);
  g_test_add_func ("/explanation/signs-of-drivers", test_signs_of_drivers);
  g_test_add_func ("/explanation/message-and-rest", test_message_and_rest);
  return g_test_run ();
}
