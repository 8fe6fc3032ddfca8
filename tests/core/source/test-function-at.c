#include <string.h>

#include "core/source/kiln-function-at.h"

/* A "|" in @marked stands for the cursor. */
static void
assert_function (const char *marked, const char *expected)
{
  g_autoptr (GString) text = g_string_new (marked);
  gsize offset = strchr (marked, '|') - marked;
  g_autofree char *name = kiln_text_dup_function_at (g_string_erase (text, offset, 1)->str, offset);

  g_assert_cmpstr (name, ==, expected);
}

static void
test_places (void)
{
  assert_function ("|kernel void a () {}", "a");
  assert_function ("kernel void a (int |n) {}", "a");
  assert_function ("void a () { if (1) { } | }\nvoid b () {}", "a");
  assert_function ("void a () {}|\nvoid b () {}", "a");
  assert_function ("void a () {}\n|\nvoid b () {}", NULL);
  assert_function ("void a () {}\nvoid b () { f (|", "b");
  assert_function ("void a (|int);\nvoid b () {}", NULL);
  assert_function ("struct s { int |n; };", NULL);
  assert_function ("|", NULL);
}

static void
test_disguises (void)
{
  assert_function ("kernel __attribute__((vec_type_hint(int))) void a () { | }", "a");
  assert_function ("KERNEL (64) void a () __attribute__((x (1))) { | }", "a");
  assert_function ("void a () { /* } */ printf (\"}\"); '}'; // }\n | }", "a");
  assert_function ("#define OPEN(x) \\\n {\nvoid a () {}\nvoid b () { | }", "b");
  assert_function ("void a () {\n#define CLOSE }\n | }", "a");
}

/* Whatever comes after them, the functions before a half-typed text are still found. */
static void
test_random (void)
{
  static const char *const pieces[] = { "{", "}",  "(", ")",  ";",  "#",  "\n",           " ",
                                        "f", "\"", "'", "/*", "//", "\\", "__attribute__" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 2000; round++)
    {
      g_autoptr (GString) text = g_string_new ("void first () {}\n");
      gsize end_of_first = text->len - 1;

      for (guint i = 0; i < 12; i++)
        g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
      for (gsize offset = 0; offset <= text->len; offset++)
        {
          g_autofree char *name = kiln_text_dup_function_at (text->str, offset);

          g_assert_cmpint (g_strcmp0 (name, "first") == 0, ==, offset <= end_of_first);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/function-at/places", test_places);
  g_test_add_func ("/function-at/disguises", test_disguises);
  g_test_add_func ("/function-at/random", test_random);
  return g_test_run ();
}
