#include <string.h>

#include "core/cook/kiln-kernel-place.h"
#include "core/log/kiln-log.h"
#include "kiln-test-judge.h"

/* "severity file:line:column message" for each, with only the last part of a path. */
static char *
summarize (GPtrArray *diagnostics)
{
  GString *summary = g_string_new (NULL);

  for (guint i = 0; i < diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = g_ptr_array_index (diagnostics, i);
      g_autofree char *name =
          g_path_get_basename (diagnostic->file != NULL ? diagnostic->file : "-");

      g_string_append_printf (summary, "%s %s:%u:%u %s\n",
                              kiln_severity_to_string (diagnostic->severity), name,
                              diagnostic->line, diagnostic->column, diagnostic->message);
    }
  g_ptr_array_unref (diagnostics);
  return g_string_free (summary, FALSE);
}

static void
assert_mapped (KilnCooked *cooked, const char *log, const char *wanted)
{
  g_autofree char *summary = summarize (kiln_log_map (log, cooked));

  g_assert_cmpstr (summary, ==, wanted);
}

static void
test_dialects (void)
{
  static const char *const rows[][2] = {
    { "a b.cl:1:2: fatal error: x: y\r\n1 error generated.\r\n", "error a b.cl:1:2 x: y\n" },
    { "warning: a.cl:3:4: w\nDevice cpu failed to build the program\n",
      "warning a.cl:3:4 w\nerror -:0:0 Device cpu failed to build the program\n" },
    { "a.cl:1:2: warning: w\nputs (\"b.cl:5:6: error: no\");\n  ^~~\n", "warning a.cl:1:2 w\n" },
    { "Error(s) while linking: \nCannot find symbol f in kernel library\n",
      "error -:0:0 Cannot find symbol f in kernel library\n" },
    { "[Error] At word No.0: \"Unresolved external reference to \"f\".\"\n",
      "error -:0:0 Unresolved external reference to \"f\".\n" },
    { "(file=input,line=0,column=0,index=0): Unresolved\n\nMissing module.",
      "error -:0:0 Unresolved\n" },
    { "ptxas application ptx input, line 73; error   : Bad\nptxas fatal   : Ptx assembly aborted due to errors\n",
      "error -:0:0 Bad\n" },
    { "Ignoring the following link options: '-w'\nKernel \"k\" was successfully vectorized (8)\n1:2:3: remark: r\n",
      "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *summary = summarize (kiln_log_parse (rows[i][0]));

      g_assert_cmpstr (summary, ==, rows[i][1]);
    }
}

static void
test_places (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *entry = kiln_test_folder_write (
      folder, "main.cl", "#include \"m\\x.h\"\nM (arg);\n#ifdef X\n#include \"M\\x.h\"\n#endif\n");
  g_autoptr (KilnCooked) cooked = NULL;
  g_autofree char *missing = NULL;

  kiln_test_folder_write (folder, "m\\x.h", "#define M(x) \\\n  x + body\n");
  cooked = kiln_test_cook (entry, "");

  assert_mapped (cooked, "<kernel>:4:1: error: e", "error main.cl:2:0 e\n");
  assert_mapped (cooked, "input.cl:5:4: error: e", "error main.cl:2:4 e\n");
  assert_mapped (cooked, "m\\\\x.h:2:7: error: e", "error m\\x.h:2:7 e\n");
  assert_mapped (cooked, "error: main.cl:2:1 <Spelling=main.cl:2:4>: e", "error main.cl:2:4 e\n");
  assert_mapped (cooked, "error: main.cl:2:1 <Spelling=m\\x.h:2:7>: '_cl_max'",
                 "error main.cl:2:1 'max'\nnote m\\x.h:2:7 expanded from this macro\n");
  assert_mapped (cooked, "/usr/include/opencl-c.h:2:1: error: e",
                 "error -:0:0 e (in opencl-c.h, line 2)\n");
  assert_mapped (cooked, "main.cl:2:1: warning: w [-Wunused-value]", "warning main.cl:2:1 w\n");
  assert_mapped (cooked, "<kernel>:999:1: error: e", "error -:0:0 e (in <kernel>, line 999)\n");

  missing =
      summarize (kiln_log_map ("main.cl:4:2: error: \"Kiln: 'M/x.h' file not found\"", cooked));
  kiln_assert_contains (missing, "error main.cl:4:0 The header “M\\x.h” was not found. Searched: ");
}

static void
test_kernel_named_like_a_parameter (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnCooked) cooked = kiln_test_cook (
      kiln_test_folder_write (folder, "main.cl",
                              "float apply (float x, float scale) { return x * scale; }\n"
                              "kernel void scale (global float *a) { *a = apply (*a, 2); }\n"),
      "");
  g_autoptr (KilnDiagnostic) diagnostic = kiln_diagnostic_new (KILN_SEVERITY_ERROR, "e");

  kiln_cooked_place_at_kernel (cooked, "scale", diagnostic);
  g_assert_cmpuint (diagnostic->line, ==, 2);
  g_assert_cmpuint (diagnostic->column, ==, 13);
}

static void
test_own_line_named_like_input (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnCooked) cooked = kiln_test_cook (
      kiln_test_folder_write (folder, "main.cl", "#line 1 \"input.cl\"\none\ntwo\n"), "");

  assert_mapped (cooked, "input.cl:2:1: error: e\none\n^\n", "error input.cl:1:1 e\n");
  assert_mapped (cooked, "input.cl:2:1: error: e\n", "error input.cl:2:1 e\n");
}

static void
test_editor_place (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *header =
      kiln_test_folder_write (folder, "a.h", "#line 50 \"gen.y\"\n\t/* é€ */ oops\n");
  const char *entry = kiln_test_folder_write (folder, "main.cl", "\n\n#include \"a.h\"\n");
  g_autoptr (KilnCooked) cooked = kiln_test_cook (entry, "");
  g_autoptr (GPtrArray) diagnostics = kiln_log_map ("gen.y:50:14: error: e", cooked);
  const KilnDiagnostic *diagnostic = g_ptr_array_index (diagnostics, 0);

  g_assert_cmpstr (diagnostic->file, ==, "gen.y");
  g_assert_cmpstr (diagnostic->place.path, ==, header);
  g_assert_cmpuint (diagnostic->place.line, ==, 2);
  g_assert_cmpuint (diagnostic->place.character, ==, 11);
  g_assert_cmpstr (diagnostic->source_line, ==, "\t/* é€ */ oops");
  g_assert_cmpstr (g_array_index (diagnostic->included_from, KilnPlace, 0).path, ==, entry);
  g_assert_cmpuint (g_array_index (diagnostic->included_from, KilnPlace, 0).line, ==, 3);
}

static void
test_random_messages (void)
{
  static const char *const names[] = { "a.cl", "my libs/größe.h", "C:\\k\\a.cl", "<kernel>", "3",
                                       "a:b.h" };
  static const char *const texts[] = { "expected ';'", "x: y", "see b.h:1:2: note: z", "<é>" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 1000; round++)
    {
      const char *name = names[g_rand_int_range (random, 0, G_N_ELEMENTS (names))];
      const char *text = texts[g_rand_int_range (random, 0, G_N_ELEMENTS (texts))];
      KilnSeverity severity = g_rand_int_range (random, 0, KILN_SEVERITY_ERROR + 1);
      const char *word = kiln_severity_to_string (severity);
      guint line = g_rand_int (random), column = g_rand_int_range (random, 1, 200);
      g_autofree char *log =
          round % 2 == 0 ? g_strdup_printf ("%s:%u:%u: %s: %s\n", name, line, column, word, text)
                         : g_strdup_printf ("%s: %s:%u:%u: %s\n", word, name, line, column, text);
      g_autoptr (GPtrArray) diagnostics = kiln_log_parse (log);
      const KilnDiagnostic *got;

      g_assert_cmpuint (diagnostics->len, ==, 1);
      got = g_ptr_array_index (diagnostics, 0);
      g_assert_cmpstr (got->file, ==, name);
      g_assert_cmpstr (got->message, ==, text);
      g_assert_true (got->severity == severity && got->line == line && got->column == column);
    }
}

/* Each byte as the end of a character, in a path and in a message, in each driver's form. */
static void
test_every_byte (void)
{
  static const char *const forms[] = {
    "a@b.cl:3:4: error: @ is x@y",
    "error: a@b.cl:3:4: @ is x@y",
    "a@b.cl(3,4): error: @ is x@y",
    "\"a@b.cl\", line 3: error: @ is x@y",
    "a@b.cl:3:4: in function f@ void (i32): @ is x@y",
    "ERROR: [v++ 207-3] @ is x@y: a@b.cl:3:4",
  };

  for (gunichar c = 1; c < 0x2100; c = c == 0x4ff ? 0x2000 : c + 1)
    for (gsize i = 0; c != '\n' && i < G_N_ELEMENTS (forms); i++)
      {
        g_autoptr (GString) log = g_string_new (forms[i]);
        char word[8] = "w";
        g_autofree char *file = NULL;
        g_autofree char *message = NULL;
        g_autoptr (GPtrArray) diagnostics = NULL;
        const KilnDiagnostic *got;

        g_unichar_to_utf8 (c, word + 1);
        g_string_replace (log, "@", word, 0);
        file = g_strdup_printf ("a%sb.cl", word);
        message = g_strdup_printf ("%s is x%sy", word, word);
        diagnostics = kiln_log_parse (log->str);

        g_assert_cmpuint (diagnostics->len, ==, 1);
        got = g_ptr_array_index (diagnostics, 0);
        g_assert_cmpstr (got->file, ==, file);
        g_assert_cmpstr (got->message, ==, message);
        g_assert_cmpuint (got->line, ==, 3);
      }
}

/* A byte that is no UTF-8 cannot be shown as it is, but the error and its place stay. */
static void
test_every_stray_byte (void)
{
  for (int byte = 0x80; byte <= 0xff; byte++)
    {
      g_autofree char *log = g_strdup_printf ("a%c.cl:3:4: error: x%c y\n", byte, byte);
      g_autoptr (GPtrArray) diagnostics = kiln_log_parse (log);
      const KilnDiagnostic *got;

      g_assert_cmpuint (diagnostics->len, ==, 1);
      got = g_ptr_array_index (diagnostics, 0);
      g_assert_true (got->line == 3 && got->column == 4 && g_str_has_suffix (got->message, " y"));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/log/dialects", test_dialects);
  g_test_add_func ("/log/places", test_places);
  g_test_add_func ("/log/own-line-named-like-input", test_own_line_named_like_input);
  g_test_add_func ("/log/kernel-named-like-a-parameter", test_kernel_named_like_a_parameter);
  g_test_add_func ("/log/editor-place", test_editor_place);
  g_test_add_func ("/log/random-messages", test_random_messages);
  g_test_add_func ("/log/every-byte", test_every_byte);
  g_test_add_func ("/log/every-stray-byte", test_every_stray_byte);
  return g_test_run ();
}
