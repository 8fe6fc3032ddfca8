#include <string.h>

#include "core/cook/kiln-dump.h"
#include "core/log/kiln-hints.h"
#include "core/log/kiln-lost-fraction.h"

#define FRAME "void f (global float *p, global int *q, float x, int n)\n{\n%s\n}\n"

static guint
count_warnings (const char *source)
{
  g_autoptr (GBytes) text = g_bytes_new (source, strlen (source));
  g_autoptr (KilnCooked) cooked = kiln_dump_read (text, "a.cl");
  g_autoptr (GPtrArray) diagnostics = kiln_diagnostic_array_new ();
  g_autoptr (GPtrArray) hints = kiln_hint_array_new ();

  kiln_find_lost_fractions (cooked, diagnostics, hints);
  g_assert_cmpuint (hints->len, ==, diagnostics->len > 0);
  return diagnostics->len;
}

static void
expect (const char *const *statements, guint count)
{
  for (; *statements != NULL; statements++)
    {
      g_autofree char *source = g_strdup_printf (FRAME, *statements);

      if (count_warnings (source) != count)
        g_test_fail_printf ("Not %u warnings: %s", count, *statements);
    }
}

static void
test_mistakes (void)
{
  expect ((const char *[]){ "float h = 1/2;",
                            "p[n] = 1 / 2 * n;",
                            "p[0] = (1/2) * n;",
                            "x *= 1/2;",
                            "x = n * (9/5) + 32;",
                            "n = 4/3 * 3.14f;",
                            "n = (float) (1/2);",
                            "n = pow (n, 1/3);",
                            "x = -1/2;",
                            "float w[2][2] = { { 0, 1 }, { 1/9, 0 } };",
                            "float w[] = { 1/9 };",
                            "n = 5/9 * (x - 32);",
                            "float a = 1, b = 2u/3u;",
                            "p[n] = (p[n] - 32) * (5/9);",
                            "} float g (int k) { return 1/2 * k;",
                            "x = (n + 1) - 1/2;",
                            "if (x < 1/2) n++;",
                            "n = 1/2 * M_PI_F;",
                            "#define HALF (1/2)\nx = HALF * n;",
                            "#define HALF 1/2\nx = HALF;",
                            NULL },
          1);
}

static void
test_innocent (void)
{
  expect ((const char *[]){ "n = 1/2;",
                            "x = 4/2;",
                            "x = 1.0f/2;",
                            "x = 1/2.f;",
                            "x = 1e1/3;",
                            "x = x * 1/2;",
                            "x = x * -1/2;",
                            "x = (float) 1/2;",
                            "x = (float) -1/2;",
                            "x = p[5/2];",
                            "x = p[n + 5/2];",
                            "x = *(p + 5/2);",
                            "x = g (5/2);",
                            "x = *(q + 5/2);",
                            "global float *r = p + 5/2;",
                            "x = vload_half (5/2, p);",
                            "x = (int) (5/2);",
                            "q[0] = 5/2;",
                            "x = 1/0;",
                            "x = n >> (5/2);",
                            "x = 7/2 % 2;",
                            "x = 1; // 1/2",
                            "printf (\"1/2\", x);",
                            "#if 1/2\n#endif",
                            "{ int x = 5/2; }",
                            "{ u32 x = 5/2; }",
                            "s.x = 5/2;",
                            "s->x = 5/2;",
                            "float a[5/2];",
                            "} int g (float y) { return 5/2;",
                            "x = n == 5/2;",
                            "x = a1/2;",
                            "int w[] = { 5/2 };",
                            "float w[] = { g (1, 5/2, 1) };",
                            "n = 5/2 * sizeof (float);",
                            "#define HALF 1/2\nx = x * HALF;",
                            "#define R (5/2)\nx = p[R];",
                            "x = n < 5/2 ? x : 0;",
                            NULL },
          0);
}

static void
test_random (void)
{
  static const char *const pieces[] = { "1/2", "(",      ")",  "[",  "]",         "float", "int",
                                        "x",   " ",      "\n", "#",  "define",    "=",     ",",
                                        ";",   "*",      "-",  "/*", "\"",        "\\",    ".",
                                        "1e",  "return", "{",  "}",  "#define x " };
  g_autoptr (GRand) random = g_rand_new_with_seed (16);

  for (guint turn = 0; turn < 500; turn++)
    {
      g_autoptr (GString) source = g_string_new ("");

      for (int i = g_rand_int_range (random, 1, 20); i > 0; i--)
        g_string_append (source, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
      if (count_warnings (source->str) > 0)
        g_assert_nonnull (strstr (source->str, "1/2"));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lost-fraction/mistakes", test_mistakes);
  g_test_add_func ("/lost-fraction/innocent", test_innocent);
  g_test_add_func ("/lost-fraction/random", test_random);
  return g_test_run ();
}
