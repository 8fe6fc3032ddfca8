#include "core/cook/kiln-cooker.h"
#include "core/log/kiln-log.h"
#include "kiln-test-folder.h"
#include "kiln-test-judge.h"

/* @files has a name and a text for each source, and ends in NULL. */
static KilnCooked *
cook (KilnTestFolder *folder, const char *const *files, guint literal, GError **error)
{
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autoptr (KilnOptions) options = kiln_options_new ();
  const char *paths[8] = { NULL };

  for (gsize i = 0; files[i] != NULL; i += 2)
    paths[i / 2] = kiln_test_folder_write (folder, files[i], files[i + 1]);
  return kiln_cooker_cook_sources (cooker, &(KilnSources){ paths, literal }, NULL, options, NULL,
                                   error);
}

#define COOK(folder, ...) cook (folder, (const char *[]){ __VA_ARGS__, NULL }, 0, NULL)

static void
assert_at (const KilnDiagnostic *diagnostic, const char *expected)
{
  g_autofree char *name = g_path_get_basename (diagnostic->file);
  g_autofree char *place = g_strdup_printf ("%s:%u:%u", name, diagnostic->line, diagnostic->column);

  g_assert_cmpstr (place, ==, expected);
  g_assert_cmpstr (diagnostic->place.path, ==, diagnostic->file);
  g_assert_cmpuint (diagnostic->place.line, ==, diagnostic->line);
}

/* Has clang build the cooked text, and checks the places of its errors. */
static void
assert_errors (KilnTestFolder *folder, KilnCooked *cooked, const char *const *places)
{
  const char *argv[] = { KILN_TEST_CLANG,
                         "-fsyntax-only",
                         "-w",
                         "-cl-no-stdinc",
                         "-xcl",
                         kiln_test_folder_write (folder, "input.cl", kiln_test_get_text (cooked)),
                         NULL };
  g_autoptr (GPtrArray) diagnostics = NULL;
  g_autofree char *log = NULL;

  g_assert_cmpuint (kiln_cooked_get_faults (cooked)->len, ==, 0);
  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                               &log, NULL, NULL));
  g_test_message ("%s", log);
  diagnostics = kiln_log_map (log, cooked);
  g_assert_cmpuint (diagnostics->len, ==, g_strv_length ((GStrv) places));
  for (guint i = 0; i < diagnostics->len; i++)
    assert_at (diagnostics->pdata[i], places[i]);
}

#define ASSERT_ERRORS(folder, cooked, ...)                                                         \
  assert_errors (folder, cooked, (const char *[]){ __VA_ARGS__, NULL })

static void
assert_refused (KilnCooked *cooked, const char *place, const char *reason)
{
  GPtrArray *faults = kiln_cooked_get_faults (cooked);

  g_assert_cmpuint (faults->len, ==, 1);
  assert_at (faults->pdata[0], place);
  kiln_assert_contains (((KilnDiagnostic *) faults->pdata[0])->message, reason);
}

static void
test_wrapped (void)
{
  static const char wrapped[] =
      "\xef\xbb\xbf// One\r\nR\"(constant int a = one;\r\n)\" // Two\r\n\r\nR\"x(constant int b = two;)x\"";
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnCooked) alone = COOK (folder, "a.opencl", wrapped);
  g_autoptr (KilnCooked) included =
      COOK (folder, "main.cl", "#include \"a.opencl\"\nconstant int c = three;");
  g_autoptr (KilnCooked) hosted =
      COOK (folder, "main.cpp", "auto s =\n#include \"a.opencl\"\n\"constant int c = three;\";");
  g_autoptr (KilnCooked) early = COOK (folder, "b.opencl", "R\"(\nprintf(\"(a)\", b);\n)\"");
  g_autoptr (KilnCooked) open = COOK (folder, "c.opencl", "\nR\"(\nint a;\n");

  ASSERT_ERRORS (folder, alone, "a.opencl:2:21", "a.opencl:5:22");
  ASSERT_ERRORS (folder, included, "a.opencl:2:21", "a.opencl:5:22", "main.cl:2:18");
  ASSERT_ERRORS (folder, hosted, "a.opencl:2:21", "a.opencl:5:22", "main.cpp:3:19");
  assert_refused (early, "b.opencl:2:15", "has ended before");
  assert_refused (open, "c.opencl:2:1", "never closed");
}

static void
test_joined (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnCooked) apart = COOK (folder, "a.cl", "typedef int T;\nvoid f(void) {\n}", "b.cl",
                                       "R\"(constant T b = one;)\"");
  g_autoptr (KilnCooked) in_comment =
      COOK (folder, "a.cl", "// No line end", "b.cl", "swallowed\nconstant int b = one;");
  g_autoptr (KilnCooked) in_word = COOK (folder, "a.cl", "\nconstant in", "b.cl", "t b = one;");
  g_autoptr (KilnCooked) in_group = NULL;

  kiln_test_folder_write (folder, "sub/h.h", "constant int h = two;\n");
  in_group = COOK (folder, "a.cl", "#if 1\nconstant int a = one;\n", "sub/b.cl",
                   "#include \"h.h\"\n", "c.cl", "#endif\nconstant int c = three;\n");

  ASSERT_ERRORS (folder, apart, "b.cl:1:19");
  kiln_assert_contains (kiln_test_get_text (apart), "#line 1 \"b.cl\"");
  ASSERT_ERRORS (folder, in_comment, "b.cl:2:18");
  ASSERT_ERRORS (folder, in_word, "b.cl:1:7");
  ASSERT_ERRORS (folder, in_group, "a.cl:2:18", "h.h:1:18", "c.cl:2:18");
}

static void
test_literals (void)
{
  static const char *const host[] = {
    "host.py",
    "import os\n"
    "a = 'kernel void f(global int *x)\\n{\\n\\t*x = one; ' \\\n"
    "    '/* é */ *x = two; }'\n"
    "b = '''\n"
    "#include \"missing.h\"\n"
    "kernel void g(global int *x) { }'''\n"
    "c = f'kernel void h(global {T} *x) {{ }}'\n",
    NULL,
  };
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnCooked) first = cook (folder, host, 0, NULL);
  g_autoptr (KilnCooked) second = cook (folder, host, 1, NULL);
  g_autoptr (KilnCooked) last = cook (folder, host, 9, NULL);
  g_autoptr (GError) error = NULL;
  const char *path = kiln_cooked_get_paths (first)[0];
  KilnPlace place;

  g_assert_cmpuint (kiln_cooked_get_literals (first)->len, ==, 3);
  ASSERT_ERRORS (folder, first, "host.py:2:46", "host.py:3:20");
  assert_refused (second, "host.py:5:10", "was not found");
  assert_refused (last, "host.py:7:28", "at run time");

  g_assert_true (
      kiln_cooked_find_source_line (first, kiln_cooked_find_cooked_line (first, path, 2), &place));
  g_assert_cmpuint (place.line, ==, 2);
  g_assert_cmpuint (kiln_cooked_find_cooked_line (first, path, 4), ==, 0);

  g_assert_null (cook (folder, (const char *[]){ "none.py", "print('kernel')", NULL }, 0, &error));
  kiln_assert_contains (error->message, "No string literal");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/embedded/wrapped", test_wrapped);
  g_test_add_func ("/embedded/joined", test_joined);
  g_test_add_func ("/embedded/literals", test_literals);
  return g_test_run ();
}
