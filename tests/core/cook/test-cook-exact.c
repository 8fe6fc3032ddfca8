/* The cooked source gives a preprocessor what the original would, under any options. */

#include <unistd.h>

#include "kiln-test-judge.h"

typedef struct
{
  const char *name;
  const char *files[14]; /* names and texts in turn; the first text is main.cl's */
  const char *options;
  const char *same_under[3];
  const char *objects_under[3];
} Tree;

/* clang-format off */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma): long texts span lines */
static const Tree trees[] = {
  { "paste", { "#define P_(a, b) a##b\n#define P(a, b) P_(a, b)\n#define S_(x) #x\n#define S(x) S_(x)\n"
               "#define N 2\n#include S(P(v, N).h)\n", "v2.h", "two\n" } },
  { "variadic", { "#define SECOND(a, b, ...) b\n#define PICK(...) SECOND(__VA_ARGS__, \"a.h\", 0)\n"
                  "#include PICK(x)\n#include PICK(x, \"b.h\")\n", "a.h", "a\n", "b.h", "b\n" } },
  { "angled-macro", { "#define H <sub/a.h>\n#include H\n", "inc/sub/a.h", "a\n" }, "-I inc" },
  { "option-names-folder", { "#define S_(x) #x\n#define S(x) S_(x)\n#include S(DIR/a.h)\n",
                             "x/a.h", "x\n", "y/a.h", "y\n" },
    "-DDIR=x", { "-DDIR=x -DOTHER" }, { "-DDIR=y", "-DDIR=ALIAS -DALIAS=y" } },
  { "option-overrides-default", { "#ifndef H\n#define H \"a.h\"\n#endif\n#include H\n",
                                  "a.h", "a\n", "b.h", "b\n" }, "-DH=\\\"b.h\\\"", { "" } },
  { "option-unseen", { "#ifndef H\n#define H \"a.h\"\n#endif\n#include H\n", "a.h", "a\n", "b.h", "b\n" },
    "", { NULL }, { "-DH=\\\"b.h\\\"" } },
  { "device-version", { "#define S_(x) #x\n#define S(x) S_(x)\n#include S(v/__OPENCL_VERSION__/a.h)\n",
                        "v/120/a.h", "old\n", "v/300/a.h", "new\n", "v/__OPENCL_VERSION__/a.h", "#error\n" },
    "-DUNRELATED", { "-D__OPENCL_VERSION__=120", "-D__OPENCL_VERSION__=300" } },
  { "choice-pushed", { "#define H \"a.h\"\n#ifdef X\n#undef H\n#define H \"b.h\"\n#endif\n"
                       "#pragma push_macro(\"H\")\n#undef H\n#define H \"c.h\"\n#include H\n"
                       "_Pragma(\"pop_macro(\\\"H\\\")\")\n#include H\n",
                       "a.h", "a\n", "b.h", "b\n", "c.h", "c\n" }, "", { "-DX" } },
  { "file-macro", { "#include \"a.h\"\n", "a.h", "#ifndef AGAIN\n#define AGAIN\n#include __FILE__\n#else\nb\n#endif\n" } },
  { "counting-recursion", { "#define N 0\n#include \"a.h\"\n",
                            "a.h", "#if N == 0\n#undef N\n#define N 1\n#include \"a.h\"\n#elif N == 1\n"
                                   "#undef N\n#define N 2\n#include \"a.h\"\n#endif\nN __LINE__\n" } },
  { "guard-undefined", { "#include \"a.h\"\n#ifdef X\n#undef A\n#endif\n#include \"a.h\"\n",
                         "a.h", "#if !defined(A)\n#define A\na\n#endif\n" }, "", { "-DX", "-DA" } },
  { "guard-with-tail", { "#include \"a.h\"\n#include \"a.h\"\n", "a.h", "#ifndef A\n#define A\n#endif\ntail\n" } },
  { "guard-given-later", { "#include \"a.h\"\n#include \"b.h\"\n",
                           "a.h", "#ifndef A\n#define A\n#include \"b.h\"\n#endif\n",
                           "b.h", "#ifndef B\n#define B\nb\n#endif\n" }, "", { "-DB" }, { "-DA" } },
  { "default-is-no-guard", { "#include \"n.h\"\n#if N == 8\n#include \"a.h\"\n#endif\n",
                             "n.h", "#ifndef N\n#define N 1\n#endif\n", "a.h", "a\n" }, "", { "-DN=8" } },
  { "conditional-once", { "#include \"a.h\"\n#include \"a.h\"\n", "a.h", "#ifdef X\n#pragma once\n#endif\na\n" },
    "", { "-DX" } },
  { "once-and-guard", { "#include \"a.h\"\n#undef A\n#include \"./a.h\"\n",
                        "a.h", "#pragma once\n#ifndef A\n#define A\na\n#endif\n" } },
  { "has-include-forms", { "#if defined(__has_include) && __has_include(<a.h>) && !__has_include(\"no.h\")\nyes\n#endif\n"
                           "#ifdef X\n#include \"b.h\"\n#elif __has_include(\"b.h\")\n__LINE__\n#endif\n",
                           "inc/a.h", "", "b.h", "b\n" }, "-I inc", { "-I inc -DX" } },
  { "has-include-in-macro", { "#ifndef X\n#define HAS(h) __has_include(h)\n#else\n#define HAS(h) 0\n#endif\n"
                              "#if HAS(\"a.h\") && !defined Y\nyes\n#else\nno\n#endif\n", "a.h", "" },
    "", { "-DX", "-DY" } },
  { "search-order", { "#include \"a.h\"\n#include <a.h>\n#include \"sub/c.h\"\n",
                      "a.h", "beside\n", "one/a.h", "one\n#include_next <a.h>\n", "two/a.h", "two\n",
                      "sub/c.h", "#include \"a.h\"\n" }, "-I one -I two" },
  { "folder-named-like-header", { "#include \"a.h\"\n", "a.h/x", "", "inc/a.h", "a\n" }, "-I inc" },
  { "forced", { "main\n#include \"a.h\"\n", "a.h", "#pragma once\na\n", "inc/b.cl", "b" },
    "-include a.h -I inc -include b.cl -include a.h" },
  { "conditional-line", { "#ifdef X\n#line 50 \"x.y\"\n#elif defined Y\n#line 70\n#endif\n#include \"a.h\"\n__LINE__\n"
                          "#line 9 \"z.y\"\n#include \"a.h\"\n__LINE__\n", "a.h", "a\n" }, "", { "-DX", "-DY" } },
  { "line-from-macro", { "#define AT 30 \"g.y\"\n#line AT\n#include \"a.h\"\n__LINE__\n# 7 \"m.y\"\n#include \"a.h\"\nx\n",
                         "a.h", "#line __LINE__ \"h.y\"\n#include \"b.h\"\na\n", "b.h", "b\n" } },
  { "trigraphs", { "?\?=include \"a.h\"\n// ?\?/\n#include \"no.h\"\n__LINE__\n", "a.h", "a\n" } },
  { "not-directives", { "x /* \n */ #include \"no.h\"\n// \\\n#include \"no.h\"\n\"/*\"\n#include \"a.h\"\n"
                        "#if 0\ndon't /*\n#include \"no.h\"\n#endif\n#define D \\  \n#include \"no.h\"\n__LINE__\n", "a.h", "a\n" } },
  { "comment-before-hash", { "/* one\n two */ #include \"a.h\" /* three\n */\n__LINE__\n", "a.h", "a // no end" } },
  { "backslash-at-end", { "#include \"a.h\"\nV\n#include \"b.h\"\nW\n", "a.h", "// \\", "b.h", "#define W 1 \\\n" } },
  { "latin1-literal", { "#include \"a.h\"\n", "a.h", "/* \xe9 */ \"caf\xe9\" // l'\xe9t\xe9\n" } },
  { "include-in-initializer", { "int a[] = {\n#include \"v.inc\"\n};\n", "v.inc", "1, 2" } },
  { "odd-names", { "#include \"größe (1).h\"\n#include <it's//a.h>\n", "größe (1).h", "g\n", "it's/a.h", "a\n" }, "-I ." },
  { "elifdef", { "#ifdef X\n#include \"a.h\"\n#elifdef Y\n#include \"b.h\"\n#endif\n", "a.h", "a\n", "b.h", "b\n" },
    "", { "-DX", "-DY" } },
  { "unknown-pasted", { "#define P_(a, b) a##b\n#define P(a, b) P_(a, b)\n#define ON_N 0\n#define ON_1 1\n"
                        "#if P(ON_, N)\n#include \"a.h\"\n#endif\n", "a.h", "a\n" }, "", { "-DN=1" } },
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */
/* clang-format on */

static void
assert_same (const char *entry, KilnCooked *cooked, const char *options)
{
  g_assert_cmpint (kiln_test_judge (entry, cooked, options), ==, KILN_JUDGED_SAME);
}

static void
test_tree (gconstpointer data)
{
  const Tree *tree = data;
  const char *options = tree->options != NULL ? tree->options : "";
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *entry = kiln_test_folder_write (folder, "main.cl", tree->files[0]);
  g_autoptr (KilnCooked) cooked = NULL;

  for (gsize i = 1; tree->files[i] != NULL; i += 2)
    kiln_test_folder_write (folder, tree->files[i], tree->files[i + 1]);
  cooked = kiln_test_cook (entry, options);
  g_test_message ("%s", g_utf8_validate (kiln_test_get_text (cooked), -1, NULL)
                            ? kiln_test_get_text (cooked)
                            : "");

  /* Only a device defines its version, so that tree has no meaning without one. */
  if (!g_str_equal (tree->name, "device-version"))
    assert_same (entry, cooked, options);
  for (gsize i = 0; tree->same_under[i] != NULL; i++)
    assert_same (entry, cooked, tree->same_under[i]);
  for (gsize i = 0; tree->objects_under[i] != NULL; i++)
    g_assert_cmpint (kiln_test_judge (entry, cooked, tree->objects_under[i]), ==,
                     KILN_JUDGED_OBJECTS);
}

static void
test_case (gconstpointer name)
{
  g_autofree char *entry =
      g_test_build_filename (G_TEST_DIST, "data", "cook-cases", name, "main.cl", NULL);
  g_autoptr (KilnCooked) cooked = kiln_test_cook (entry, "");

  assert_same (entry, cooked, "");
  assert_same (entry, cooked, "-DKILN_TEST_FLAG -Dcl_nope -U__ENDIAN_LITTLE__");
}

static void
test_symlinks (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *entry = kiln_test_folder_write (
      folder, "main.cl",
      "#include \"link.h\"\n#include \"deep/real/a.h\"\n#include \"short/../up.h\"\n");
  g_autoptr (KilnCooked) cooked = NULL;

  kiln_test_folder_write (folder, "deep/real/a.h", "#pragma once\n#include \"near.h\"\n");
  kiln_test_folder_write (folder, "deep/real/near.h", "beside_the_target\n");
  kiln_test_folder_write (folder, "near.h", "beside_the_link\n");
  kiln_test_folder_write (folder, "deep/up.h", "above_the_target\n");
  kiln_test_folder_write (folder, "up.h", "above_the_link\n");
  g_assert_no_errno (symlink ("deep/real/a.h", kiln_test_folder_get (folder, "link.h")));
  g_assert_no_errno (symlink ("deep/real", kiln_test_folder_get (folder, "short")));

  cooked = kiln_test_cook (entry, "");
  assert_same (entry, cooked, "");
}

/* Each of 24 levels doubles what an option can bring in, so only the cook's own options fit. */
static void
test_over_budget (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *entry = kiln_test_folder_write (folder, "main.cl", "#include \"0.h\"\n");
  g_autoptr (KilnCooked) cooked = NULL;

  for (int i = 0; i < 24; i++)
    {
      g_autofree char *name = g_strdup_printf ("%d.h", i);
      g_autofree char *text = g_strdup_printf (
          "#if A%d\n#include \"%d.h\"\n#else\n#include \"%d.h\"\n#endif\n", i, i + 1, i + 1);

      kiln_test_folder_write (folder, name, text);
    }
  kiln_test_folder_write (folder, "24.h", "leaf\n");

  cooked = kiln_test_cook (entry, "-DA3");
  kiln_assert_contains (kiln_test_get_text (cooked), "//   - the options are those of this cook");
  assert_same (entry, cooked, "-DA3");
  g_assert_cmpint (kiln_test_judge (entry, cooked, "-DA4"), ==, KILN_JUDGED_OBJECTS);
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = NULL;
  g_autoptr (GDir) cases = NULL;

  g_test_init (&argc, &argv, NULL);

  folder = g_test_build_filename (G_TEST_DIST, "data", "cook-cases", NULL);
  cases = g_dir_open (folder, 0, NULL);
  g_assert_nonnull (cases);
  for (const char *name; (name = g_dir_read_name (cases)) != NULL;)
    {
      g_autofree char *path = g_strconcat ("/cook/case/", name, NULL);

      g_test_add_data_func_full (path, g_strdup (name), test_case, g_free);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (trees); i++)
    {
      g_autofree char *path = g_strconcat ("/cook/tree/", trees[i].name, NULL);

      g_test_add_data_func (path, &trees[i], test_tree);
    }

  g_test_add_func ("/cook/symlinks", test_symlinks);
  g_test_add_func ("/cook/over-budget", test_over_budget);
  return g_test_run ();
}
