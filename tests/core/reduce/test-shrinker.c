#include <string.h>

#include "core/reduce/kiln-cuts.h"
#include "core/reduce/kiln-layout.h"
#include "core/reduce/kiln-shrinker.h"
#include "core/reduce/kiln-slice.h"
#include "kiln-test-folder.h"
#include "kiln-test-haystack.h"

/* A stand-in for a driver. It fails on a text that matches a pattern, with options that hold some
 * words. */
typedef struct
{
  const char *pattern;
  const char *words[3];
  guint stop_after;

  GCancellable *cancellable;
  GHashTable *asked;
  char *last_agreed;
} Oracle;

static gboolean
judge (const char *text, const KilnOptions *options, gpointer data)
{
  Oracle *oracle = data;
  g_autofree char *string = kiln_options_to_string (options, NULL);
  gboolean fails = g_regex_match_simple (oracle->pattern, text, G_REGEX_DOTALL | G_REGEX_RAW, 0);

  g_assert_false (g_cancellable_is_cancelled (oracle->cancellable));
  g_assert_true (g_hash_table_add (oracle->asked, g_strconcat (string, "\n", text, NULL)));
  if (g_hash_table_size (oracle->asked) == oracle->stop_after)
    g_cancellable_cancel (oracle->cancellable);

  for (const char **word = oracle->words; *word != NULL; word++)
    fails &= strstr (string, *word) != NULL;
  if (fails)
    {
      g_free (oracle->last_agreed);
      oracle->last_agreed = g_strdup (text);
    }
  return fails;
}

/* Checks that the result is one that the oracle agreed to. */
static KilnShrinker *
shrink (Oracle oracle, const char *text, const KilnOptions *options, guint *n_trials)
{
  g_autoptr (KilnOptions) none = kiln_options_new ();
  g_autoptr (GHashTable) asked = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  KilnShrinker *shrinker =
      kiln_shrinker_new (text, options != NULL ? options : none, judge, &oracle);

  oracle.asked = asked;
  oracle.cancellable = cancellable;
  oracle.last_agreed = g_strdup (text);
  kiln_shrinker_run (shrinker, cancellable);
  g_assert_cmpstr (kiln_shrinker_get_text (shrinker), ==, oracle.last_agreed);
  g_free (oracle.last_agreed);

  if (n_trials != NULL)
    *n_trials = g_hash_table_size (asked);
  return shrinker;
}

static char *
lay_out (const char *text)
{
  g_autoptr (KilnListing) listing = kiln_listing_new (text);

  return kiln_layout_spell (listing);
}

static void
assert_laid_out (const char *text, const char *expected)
{
  g_autofree char *tidy = lay_out (text);

  g_assert_cmpstr (tidy, ==, expected);
}

static void
test_layout (void)
{
  assert_laid_out ("int  f ( int a ,int b )\n{ /* c */ if(a){b=1;a=2;}else b=3;\nreturn b ;}",
                   "int f(int a, int b) {\n  if (a) {\n    b=1;\n    a=2;\n  } else b=3;\n"
                   "  return b;\n}\n");
  assert_laid_out ("  #  define A (x) \\\n 1 // c\n#define B(x)x\nvoid\nf(){\n}",
                   "# define A (x) 1\n#define B(x)x\nvoid f() {}\n");
  assert_laid_out ("struct s{int a;}\nb;int c[]={1,2};",
                   "struct s { int a; } b;\nint c[]={1, 2};\n");
}

/* The slice for the part that holds the name X. */
static void
assert_slice (const char *text, const char *expected)
{
  g_autoptr (KilnListing) listing = kiln_listing_new (text);
  g_autoptr (KilnSlice) slice = kiln_slice_new (listing);
  g_autofree char *kept = NULL;

  for (guint i = 1; i <= listing->length; i++)
    if (kiln_lexeme_is (&listing->at[i], "X"))
      kiln_slice_add (slice, listing->at[i].part);
  kept = kiln_slice_dup_text (slice, FALSE);
  assert_laid_out (kept, expected);
}

static void
test_slices (void)
{
  assert_slice (
      "typedef int t; int g; t f() { return g; } void k() { int g, *p; int u; X(f(), p); }",
      "typedef int t;\nt f() {}\nvoid k() {\n  int g, *p;\n  X(f(), p);\n}\n");
  assert_slice (
      "enum { A, B }; struct s { int m; int n; }; int c; void k(struct s v) { X = v.n + B; }",
      "enum { A, B };\nstruct s { int n; };\nvoid k(struct s v) { X = v.n + B; }\n");
  assert_slice ("#define A 1\n#define B 2\n#if A\nint a;\n#else\nint X;\n#endif\n#if B\n#endif\n",
                "#define A 1\n#if A\n#else\nint X;\n#endif\n");
  assert_slice ("void f() {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\nc; } } int X;", "int X;\n");
}

static void
test_unused (void)
{
  g_autoptr (KilnListing) listing =
      kiln_listing_new ("#define K kernel\n#define U\nint g, h; int u; void a() { g; } "
                        "void b() { u; } K void k() { a(); }");
  g_autoptr (KilnSlice) of_kernels = kiln_slice_new_used (listing, KILN_ROOTS_KERNELS);
  g_autoptr (KilnSlice) of_functions = kiln_slice_new_used (listing, KILN_ROOTS_FUNCTIONS);
  g_autofree char *less = kiln_slice_dup_text (of_kernels, FALSE);
  g_autofree char *more = kiln_slice_dup_text (of_functions, FALSE);

  assert_laid_out (less, "#define K kernel\nint g, h;\nvoid a() { g; }\nK void k() { a(); }\n");
  kiln_assert_contains (more, "int u;");
  g_assert_null (strstr (more, "#define U"));
}

static const struct
{
  KilnCutPass pass;
  const char *text;
  const char *expected; /* of one of the cuts */
} cut_cases[] = {
  { kiln_cut_conditionals, "#if A\na;\n#elif B\nb;\n#else\nc;\n#endif\n", "b;" },
  { kiln_cut_control_flow, "void f() { for (;;) { a; b; } }", "void f() { a; b; }" },
  { kiln_cut_control_flow, "void f() { if (a) b; else c; }", "void f() { c; }" },
  { kiln_cut_control_flow, "void f() { while (a) b; }", "void f() { b; }" },
  { kiln_cut_control_flow, "void f() { switch (a) { case 1: b; break; } }", "void f() { b; }" },
  { kiln_cut_parts, "#define M(t)\nM(a)\nM(b)\nint c;", "#define M(t)\nM(a)\nint c;" },
  { kiln_cut_around_calls, "void f() { if (a + g(b)) { c; } d; }", "void f() { g(b); d; }" },
  { kiln_cut_comments, "a; /* b */ c;", "a; c;" },
  { kiln_cut_macros, "#define M(a, b) a##1(b, b)\nM(x, (y, z));", "x1((y, z), (y, z));" },
  { kiln_cut_macros, "#define M (1)\nint a = M;", "int a = (1);" },
  { kiln_cut_typedefs, "typedef unsigned char u; u a;", "unsigned char a;" },
  { kiln_cut_variables, "void f() { int a = g(); h(a, s.a); }", "void f() { h(g(), s.a); }" },
  { kiln_cut_parameters, "int f(int a, int b); int f(int a, int b) { f(b, a); }",
    "int f(int a); int f(int a) { f(1); }" },
  { kiln_cut_parameters, "int f(int a, int b) { f(2, g(3, 4)); }", "int f(int b) { f(g(3, 4)); }" },
  { kiln_cut_functions, "void g(); void f() { g(); } void g() { f(); }", "void f() { f(); }" },
  { kiln_cut_lists, "int a[] = {1, (2, 3), 4};", "int a[] = {1, 4};" },
  { kiln_cut_lists, "#define M { a; b; }\n", "#define M { a; }\n" },
  { kiln_cut_operands, "int a = b[1].x * c;", "int a = c;" },
  { kiln_cut_operands, "int a = (b > 1) ? c : d;", "int a = c;" },
  { kiln_cut_groups, "int a = max(b, c);", "int a = c;" },
  { kiln_cut_groups, "__attribute__((x)) int a;", "int a;" },
  { kiln_cut_groups, "int f() { return(a); }", "int f() { return a; }" },
  { kiln_cut_tokens, "a; /* b;\nc;", "a; /*" },
  { kiln_cut_tokens, "static int a;", "int a;" },
};

static void
test_cuts (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (cut_cases); i++)
    {
      g_autoptr (KilnListing) listing = kiln_listing_new (cut_cases[i].text);
      g_autoptr (KilnCuts) cuts = kiln_cuts_new (listing);
      g_autofree char *expected = lay_out (cut_cases[i].expected);
      gboolean found = FALSE;

      cut_cases[i].pass (cuts, listing);
      for (guint n = 0; n < kiln_cuts_get_length (cuts); n++)
        {
          g_autofree char *text = kiln_cuts_apply (cuts, n, 1);
          g_autofree char *tidy = lay_out (text);

          found |= g_str_equal (tidy, expected);
        }
      if (!found)
        g_test_fail_printf ("No cut of “%s” gives “%s”", cut_cases[i].text, expected);
    }
}

/* A function that calls itself, and a kernel that calls it. */
#define RECURSION                                                                                  \
  "\\bint (\\w+) ?\\([^{}]*\\{[^}]*\\b\\1 ?\\(.*kernel void \\w+ ?\\([^{}]*\\{.*\\b\\1 ?\\("

static void
test_haystacks (void)
{
  for (guint32 seed = 1; seed <= 5; seed++)
    {
      g_autofree char *text =
          kiln_test_haystack_new (seed, 300 * seed, KILN_TEST_NEEDLE, KILN_TEST_NEEDLE_CALL);
      guint n_trials;
      g_autoptr (KilnShrinker) shrinker = shrink ((Oracle){ RECURSION }, text, NULL, &n_trials);
      g_autoptr (KilnListing) listing = kiln_listing_new (kiln_shrinker_get_text (shrinker));

      g_assert_true (g_str_has_prefix (listing->text, "int count_steps() { count_steps(); }\n"));
      g_assert_cmpuint (listing->length, ==, 21);
      g_assert_cmpuint (n_trials, <, 60);
    }
}

static void
test_stopping (void)
{
  g_autofree char *text = kiln_test_haystack_new (1, 100, KILN_TEST_NEEDLE, KILN_TEST_NEEDLE_CALL);
  gsize before = strlen (text);

  for (guint limit = 1; limit < 30; limit += 7)
    {
      guint n_trials;
      g_autoptr (KilnShrinker) shrinker =
          shrink ((Oracle){ RECURSION, .stop_after = limit }, text, NULL, &n_trials);

      g_assert_cmpuint (n_trials, ==, limit);
      g_assert_cmpuint (strlen (kiln_shrinker_get_text (shrinker)), <=, before);
      before = strlen (kiln_shrinker_get_text (shrinker));
    }
  g_assert_cmpuint (before, <, strlen (text) / 4);
}

static void
test_options (void)
{
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autoptr (KilnShrinker) shrinker = NULL;
  g_autofree char *left = NULL;

  g_assert_true (kiln_options_parse (options, "-I /a -DA -DB=2 -w -cl-std=CL1.2 -DC", NULL, NULL));
  g_assert_true (kiln_options_add (options, KILN_OPTION_VERBATIM, "-D Y -DX=\"a b\" -z", NULL));
  shrinker = shrink ((Oracle){ "", { "-DB", "\"a b\"" } }, "int a;\n", options, NULL);

  left = kiln_options_to_string (kiln_shrinker_get_options (shrinker), NULL);
  g_assert_cmpstr (left, ==, "-DB=2 -DX=\"a b\"");
  g_assert_cmpstr (kiln_shrinker_get_text (shrinker), ==, "\n");
}

static void
test_needed_comment (void)
{
  g_autoptr (KilnShrinker) shrinker = shrink (
      (Oracle){ "caf\xe9" }, "// one\nint a; /* caf\xe9 */ int b; // two\nint c;\n", NULL, NULL);
  g_autofree char *text = g_strstrip (g_strdup (kiln_shrinker_get_text (shrinker)));

  g_assert_cmpstr (text, ==, "/* caf\xe9 */");
}

static char *
make_soup (GRand *rand)
{
  static const char *const pieces[] = {
    "int ",
    "a ",
    "b ",
    "f",
    "(",
    ")",
    "(",
    ")",
    "{",
    "}",
    "{",
    "}",
    "[",
    "]",
    ";",
    ";",
    ",",
    " = ",
    " ? ",
    " : ",
    " + ",
    " * ",
    ".",
    "1 ",
    "if ",
    "else ",
    "do ",
    "while ",
    "case ",
    "struct ",
    "enum ",
    "typedef ",
    "return ",
    "\"s\"",
    "\n",
    " /* c */ ",
    " // c\n",
    "\n#if a\n",
    "\n#else\n",
    "\n#endif\n",
    "\n#define ",
    "\n#define f(a, b) ",
    "\n#line 1\n",
    "\n#\n",
    " ## ",
    "int f(int a) {",
    "f(b);",
    /* From here on they change how what follows is read. */
    "\\\n",
    "\"",
    "'",
    "/*",
    "?\?<",
    "\xff",
    "#",
  };
  int n_kinds = G_N_ELEMENTS (pieces) - (g_rand_boolean (rand) ? 7 : 0);
  GString *soup = g_string_new (NULL);
  int needle = g_rand_int_range (rand, 0, 40);

  for (int i = 0; i < 40; i++)
    g_string_append (soup, i == needle ? " X " : pieces[g_rand_int_range (rand, 0, n_kinds)]);
  return g_string_free (soup, FALSE);
}

/* It agrees at random, which leads the passes to texts that no compiler would. */
static gboolean
judge_by_whim (const char *text, const KilnOptions *options, gpointer rand)
{
  return strstr (text, "X") != NULL && g_rand_int_range (rand, 0, 12) == 0;
}

static void
test_any_text (void)
{
  g_autoptr (KilnOptions) options = kiln_options_new ();

  for (guint32 seed = 0; seed < (g_test_thorough () ? 3000 : 200); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autofree char *soup = make_soup (rand);
      g_autoptr (KilnListing) listing = kiln_listing_new (soup);
      g_autoptr (KilnSlice) whole = kiln_slice_new (listing);
      g_autoptr (KilnShrinker) shrinker = kiln_shrinker_new (soup, options, judge_by_whim, rand);
      g_autofree char *copy = NULL;

      /* Each lexeme is in one part, which spans it. */
      for (guint i = 1; i <= listing->length; i++)
        {
          guint head = listing->at[i].part;

          g_assert_true (head > 0 && head <= i && i <= listing->at[head].last);
          kiln_slice_add (whole, head);
        }
      copy = kiln_slice_dup_text (whole, FALSE);
      g_assert_cmpstr (copy, ==, soup);

      kiln_shrinker_run (shrinker, NULL);
      kiln_assert_contains (kiln_shrinker_get_text (shrinker), "X");
    }
}

static void
test_layout_keeps_tokens (void)
{
  for (guint32 seed = 0; seed < 20; seed++)
    {
      g_autofree char *text = kiln_test_haystack_new (seed, 100, KILN_TEST_NEEDLE, "");
      g_autofree char *tidy = lay_out (text);
      g_autoptr (KilnListing) before = kiln_listing_new (text);
      g_autoptr (KilnListing) after = kiln_listing_new (tidy);

      g_assert_cmpuint (after->length, ==, before->length);
      for (guint i = 1; i <= before->length; i++)
        g_assert_cmpstr (after->at[i].text, ==, before->at[i].text);
      assert_laid_out (tidy, tidy);
    }
}

static void
test_deep_nesting (void)
{
  g_autofree char *opening = g_strnfill (50000, '{');
  g_autofree char *closing = g_strnfill (50000, '}');
  g_autofree char *text = g_strconcat (opening, closing, "int a;", NULL);
  g_autoptr (KilnListing) listing = kiln_listing_new (text);

  g_assert_true (listing->at[listing->length - 1].declares);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shrinker/layout", test_layout);
  g_test_add_func ("/shrinker/layout-keeps-tokens", test_layout_keeps_tokens);
  g_test_add_func ("/shrinker/slices", test_slices);
  g_test_add_func ("/shrinker/unused", test_unused);
  g_test_add_func ("/shrinker/cuts", test_cuts);
  g_test_add_func ("/shrinker/haystacks", test_haystacks);
  g_test_add_func ("/shrinker/stopping", test_stopping);
  g_test_add_func ("/shrinker/options", test_options);
  g_test_add_func ("/shrinker/needed-comment", test_needed_comment);
  g_test_add_func ("/shrinker/any-text", test_any_text);
  g_test_add_func ("/shrinker/deep-nesting", test_deep_nesting);
  return g_test_run ();
}
