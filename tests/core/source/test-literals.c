#include "core/source/kiln-embedding.h"
#include "core/source/kiln-literal.h"
#include "kiln-test-folder.h"

#define K "kernel void f(global int *x) { }"
#define G "kernel void g(global int *x) { }"
#define Q "\"" K "\""

/* The programs of a file are spelt with "|" after each. One that cannot be built is spelt as "!"
 * and the three bytes at which its message points. */
typedef struct
{
  const char *path;
  const char *text;
  const char *programs;
} Sample;

/* clang-format off */
static const Sample spellings[] = {
  { "a.py", "s = '''" K "\\\n\\x41\\101\\u00e9\\xe9\\q\\r\\n'''", K "AAéé\\q\n|" },
  { "a.py", "s = rb'" K "\\n' b'\\xe9\\u1'", K "\\n\xe9\\u1|" },
  { "a.py", "s = (" Q " # \"\n ' a' + (\" b\"))\n' c'", K " a b|" },
  { "a.py", "s = f'kernel void f(global int *x) {{ }}'", K "|" },
  { "a.py", "s = '\\n'.join(['kernel void f(global int *x)', '{ }',])", "kernel void f(global int *x)\n{ }|" },
  { "a.py", "P(ctx, textwrap.dedent(" Q ").strip() + ' a').build('-w')", K " a|" },
  { "a.py", "a = [" Q ", '" G "']", K "|" G "|" },
  { "a.c", "char c = '\"'; int n = 1'000; s = " Q " /* \" */ \"\\x41\" \"\\\n\\q\\0\";", K "Aq|" },
  { "a.c", "#define SOURCE " Q " \\\n \" a\"\nchar *b = \"b\";", K " a|" },
  { "a.c", "const char *lines[2] = { \"kernel void f(global int *x)\", \" { }\" };", K "|" },
  { "a.c", "const char *const lines[] = { " Q ", \" a\", NULL };", K " a|" },
  { "a.c", "const char *lines[] = { " Q ", (char *) 0, };", K "|" },
  { "a.cpp", "const char *choices[] { " Q ", " Q ", nullptr };", K "|" K "|" },
  { "a.cpp", "const char *lines[] = { " Q ", NULL, \" a\" };", "!NUL|" },
  { "a.c", "const char *choices[] = { " Q ", " Q " };", K "|" K "|" },
  { "a.c", "struct program p = { \"name\", " Q " };", K "|" },
  { "a.cpp", "auto s = std::string(R\"x(" K ")\"\\n)x\") + \" a\"s;", K ")\"\\n a|" },
  { "a.cpp", "#include \"b.cl\"\nf(1, {\n#include \"a.opencl\"\n,\n#include \"b.opencl\"\n});",
    "#include \"a.opencl\"\n#include \"b.opencl\"\n|" },
  { "a.cl", "static const char *source = " Q ";", K "|" },
  { "a.rs", "fn f<'a>() { /* /* */ \" */ let s = r#\"" K "\"\\n\"#; }", K "\"\\n|" },
  { "a.rs", "const S: &str = concat!(" Q ", \"\\\n   \\u{e9}\n\");", K "é\n|" },
  { "a.rs", "let s = " Q ".to_owned() + \" a\";", K " a|" },
  { "A.java", "s = \"\"\"\n    " K "  \n      a\\s\\\n    b\n\n  \"\"\";", "  " K "\n    a   b\n\n|" },
  { "A.java", "s = " Q " +\n '\\n' + \"\\ud83d\\ude00\\477\";", K "\n😀'7|" },
  { "A.java", "s = String.join(\" \", \"kernel void f(global int *x)\", \"{ }\");", K "|" },
  { "a.py", "s = '" K " \\N{BULLET}'", "!\\N{|" },
  { "a.rs", "let s = \"" K "\\q\";", "!\\q\"|" },
  { "a.py", "s = '''" K, "!'''|" },
};

static const Sample recognitions[] = {
  { "a.py", "print('kernel launch failed (%d)' % n, 'expected kernel void name()')", "" },
  { "a.py", "def f():\n  '''" K "'''\n# " Q "\n", "" },
  { "a.c", "kernel void f() { printf(" Q "); }", "" },
  { "a.c", "#include \"common.cl\"\nfloat half_of(float x) { printf(\"x\"); }", "" },
  { "a.py", "s = '__kernel vod f(__global int *x) {'", "__kernel vod f(__global int *x) {|" },
  { "a.py", "s = 'kernel SIZE(4) void f() {}'", "kernel SIZE(4) void f() {}|" },
  { "a.py", "log('built: ' + build(" Q "))", K "|" },
};

static const Sample fillings[] = {
  { "a.py", "s = f'kernel void f(global {t} *x) {{ }}'", "!{t}|" },
  { "a.py", "s = 'kernel void f(global %s *x) { }' % t", "!%s |" },
  { "a.py", "s = 'kernel void f_%(t)s(global int *x) { }'", "!%(t|" },
  { "a.py", "S: str = 'kernel void f(global {} *x) {{ }}'\nlen(S)\nP(S.format(t))", "!{} |" },
  { "a.py", "s = Template('kernel void $n(global int *x) { }')", "!$n(|" },
  { "a.py", "s = head + " Q, "!\"ke|" },
  { "a.py", "s = 'kernel void ' + name + '(global int *x) { }'", "!nam|" },
  { "a.py", "s = " Q "\ns += tail\nP(s)", "!s +|" },
  { "a.py", "s = " Q "\ns = s.replace('int', t)\nP(s)", "!s.r|" },
  { "a.py", "s = " Q "\nP(head + s)", "!s)|" },
  { "a.py", "lines = ['kernel void f(global int *x) {', body, '}']", "!'ke|" },
  { "a.c", "s = \"#define N \" STR(N) \"\\n\" " Q ";", "!STR|" },
  { "a.c", "s = " Q "\n#ifdef A\n\"a\"\n#endif\n;", "!#if|" },
  { "a.c", "char t[] = \"kernel void f(global %s *x) { }\"; sprintf(b, t, n); strlen(t);", "!%s |" },
  { "a.cpp", "out << " Q " << n;", "!n;|" },
  { "a.rs", "let s = format!(\"kernel void f(global {t} *x) {{ }}\");", "!{t}|" },
  { "a.rs", "let s = concat!(include_str!(\"a.cl\"), " Q ");", "!inc|" },
  { "A.java", "s = \"kernel void f(global %s *x) { }\".formatted(t);", "!%s |" },
  { "A.java", "b.append(" Q ");", "!\"ke|" },

  { "a.py", "s = '" K " printf(\"%d %(a)s ${b}\"); a %d; a %(int)d'\nP(s)", K " printf(\"%d %(a)s ${b}\"); a %d; a %(int)d|" },
  { "a.py", "s = " Q "\nP(s)\ns = other\nP(s % n)", K "|" },
  { "a.rs", "let s = \"" K " int a[1] = {0};\"; log(format!(\"{}\", s)); build(s);", K " int a[1] = {0};|" },
  { "A.java", "String s = " Q "; log(\"Source: \" + s); build(s);", K "|" },
  { "a.c", "char *s = \"" K " printf(\\\"%d\\\");\"; snprintf(b, n, \"%s\", s); build(s);", K " printf(\"%d\");|" },
};
/* clang-format on */

static void
check_samples (const Sample *samples, gsize n_samples)
{
  for (const Sample *sample = samples; sample < samples + n_samples; sample++)
    {
      g_autoptr (GPtrArray) literals = kiln_literals_find (sample->path, sample->text);
      g_autoptr (GString) programs = g_string_new (NULL);

      for (guint i = 0; i < literals->len; i++)
        {
          const KilnLiteral *literal = literals->pdata[i];

          if (literal->flaw.message != NULL)
            g_string_append_printf (programs, "!%.3s|", literal->flaw.position);
          else
            g_string_append_printf (programs, "%s|",
                                    kiln_excerpt_get_text (literal->excerpt, NULL));
        }
      g_test_message ("%s", sample->text);
      g_assert_cmpstr (programs->str, ==, sample->programs);
    }
}

static void
test_spellings (void)
{
  check_samples (spellings, G_N_ELEMENTS (spellings));
}

static void
test_recognition (void)
{
  check_samples (recognitions, G_N_ELEMENTS (recognitions));
}

static void
test_filling (void)
{
  check_samples (fillings, G_N_ELEMENTS (fillings));
}

/* Spells a kernel with random escapes and breaks, and notes where each byte went. */
static void
test_every_byte_maps_back (void)
{
  static const char code[] = "kernel void f(global int *x)\n{\n  printf(\"%d\\n\", x[0]);\n}\n";
  static const char *const hosts[][4] = {
    /* These are the path, the kind of escape, and two ways to break a literal. */
    { "a.py", "x", "\" # é\n \"", "\\\n" },
    { "a.c", "octal", "\" /* é */ \"", "\\\n" },
    { "a.rs", "u", "\" +\n\"", "\" + \"" },
    { "A.java", "octal", "\" +\n\"", "\" /* é */ + \"" },
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 400; round++)
    {
      const char *const *host = hosts[round % G_N_ELEMENTS (hosts)];
      g_autoptr (GString) text = g_string_new ("\nbuild(\"");
      g_autoptr (GPtrArray) literals = NULL;
      gsize offsets[sizeof code];
      KilnExcerpt *excerpt;
      KilnSpot own = { code, 0, 1 };

      for (gsize i = 0; code[i] != '\0'; i++)
        {
          if (g_rand_int_range (random, 0, 8) == 0)
            g_string_append (text, host[g_rand_int_range (random, 2, 4)]);
          offsets[i] = text->len;
          if (strchr ("\"\\\n", code[i]) != NULL || g_rand_int_range (random, 0, 5) == 0)
            g_string_append_printf (text,
                                    *host[1] == 'x'   ? "\\x%02x"
                                    : *host[1] == 'u' ? "\\u{%x}"
                                                      : "\\%03o",
                                    code[i]);
          else
            g_string_append_c (text, code[i]);
        }

      literals = kiln_literals_find (host[0], g_string_append (text, "\")")->str);
      g_assert_cmpuint (literals->len, ==, 1);
      excerpt = ((KilnLiteral *) literals->pdata[0])->excerpt;
      g_assert_cmpstr (kiln_excerpt_get_text (excerpt, NULL), ==, code);

      own.line = kiln_excerpt_get_first_line (excerpt);
      for (gsize i = 0; code[i] != '\0'; i++)
        {
          KilnSpot expected = { text->str, 1, 1 }, found;

          kiln_spot_advance (&own, code + i);
          kiln_spot_advance (&expected, text->str + offsets[i]);
          found = kiln_excerpt_locate (excerpt, own.line, own.column);
          g_assert_cmpuint (found.line, ==, expected.line);
          g_assert_cmpuint (found.column, ==, expected.column);
        }
    }
}

/* Half-typed files are the rule in an editor. */
static void
test_any_text (void)
{
  static const char *const paths[] = { "a.py", "a.cpp", "a.rs", "A.java" };
  static const char *const pieces[] = {
    "\"",   "\"",     "'",        "\"\"\"",
    "R\"(", ")\"",    "r#\"",     "f\"",
    "\\",   "\\u",    "\\x",      "{",
    "}",    "(",      ")",        "[",
    "]",    "+",      ",",        "=",
    "s",    "\n",     " ",        "//",
    "/*",   "#",      "#define ", "#include \"a.cl\"",
    "%",    ".join(", "concat!(", "String.join(",
    "é",    K,        (Q),        (Q),
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint round = 0; round < 3000; round++)
    {
      GString *text = g_string_new (NULL);
      g_autoptr (GBytes) bytes = NULL;
      g_autoptr (GBytes) blanked = NULL;
      const char *before, *after;
      gboolean is_host;

      for (int n = g_rand_int_range (random, 1, 14); n > 0; n--)
        g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
      bytes = g_string_free_to_bytes (text);
      blanked = kiln_embedding_blank (paths[round % G_N_ELEMENTS (paths)], bytes, &is_host);

      g_assert_cmpuint (g_bytes_get_size (blanked), ==, g_bytes_get_size (bytes));
      before = g_bytes_get_data (bytes, NULL);
      after = g_bytes_get_data (blanked, NULL);
      for (gsize i = 0; i < g_bytes_get_size (bytes); i++)
        g_assert_true (after[i] == before[i] || (after[i] == ' ' && before[i] != '\n'));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/literals/spellings", test_spellings);
  g_test_add_func ("/literals/recognition", test_recognition);
  g_test_add_func ("/literals/filling", test_filling);
  g_test_add_func ("/literals/every-byte-maps-back", test_every_byte_maps_back);
  g_test_add_func ("/literals/any-text", test_any_text);
  return g_test_run ();
}
