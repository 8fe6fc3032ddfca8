#include "kiln-test-run.h"
#include "workbench/symbols/kiln-occurrence.h"
#include "workbench/symbols/kiln-renaming.h"
#include "workbench/symbols/kiln-setup-words.h"
#include "workbench/symbols/kiln-words.h"

#define SEED 14

/* Each KilnContext has a letter. */
static void
assert_contexts (const char *path, const char *text, const char *expected)
{
  g_autoptr (GArray) words = kiln_words_find (path, text, "f");
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < words->len; i++)
    g_string_append_c (found, "cmdtp/\"h"[g_array_index (words, KilnWord, i).context]);
  g_assert_cmpstr (found->str, ==, expected);
}

static void
test_contexts (void)
{
  assert_contexts ("a.cl", "f (1.f, 1e3f, ff, f_, p . f, p->f) // f “f”\n\"f\\\"f\" 'f' /* f",
                   "cmm//\"\"\"/");
  assert_contexts ("a.cl", " # define f(a) f\n#define g(a, f) f \\\n + f\nf\n#define h (f) f\n",
                   "dcpppccc");
  assert_contexts ("a.cl",
                   "#if defined (f) /* f */\n#undef f\n#error f\n#include <f.h>\n#include f\n",
                   "t/t\"\"c");
  assert_contexts ("a.py", "p = Program(c, '''kernel void f () {}''')\np.f(q)\n", "ch");
}

/* Each KilnMention has a letter. */
static void
assert_mentions (const char *text, const char *expected)
{
  g_autoptr (GArray) words = kiln_setup_words_find (text, "n");
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < words->len; i++)
    {
      const KilnSetupWord *word = &g_array_index (words, KilnSetupWord, i);

      g_string_append_printf (found, "%c%s ", "KPTFMDO#"[word->mention],
                              word -> kernel != NULL ? word -> kernel : "");
    }
  g_assert_cmpstr (g_strchomp (found->str), ==, expected);
}

static void
test_mentions (void)
{
  assert_mentions (
      "[run n]\n# n\n arg.n:n = {n=n==1}\nExpect.n=@n.npy\nArg.x=&n+n\nX-n=n\nkernel=k",
      "#k Pk Tk Fk Mk Pk Mk");
  assert_mentions ("[Profile n]\nOptions=-Dn -D n=1 -Un -Dnn -Dm=n -In\n[Mine]\nKernel=n\n",
                   "D D D O");
  assert_mentions (
      "[Step r 1]\nKernel=a\n[Run r]\nKernel=b\nArg.n=1\n[Step r 2]\n[Step r 3]\nKernel=c\nArg.n=2\n",
      "Pa Pb Pc");
  assert_mentions ("[Run r]\nExpect.n=1\nTolerance.n=0\nSwap=n,m\nBuffer.n=zeros:4\n", "");
}

static char *
dup_random_text (GRand *random)
{
  static const char *const pieces[] = {
    "old",     "old",        "new",         " ",    "\n",       "\r\n", "\r", "é",   "漢", "\t",
    "/*",      "*/",         "\"",          "\\",   "#define ", "(",    ")",  ".",   "1",  "=",
    "[Run r]", "[Step r 1]", "[Profile p]", "Arg.", "-D",       ":",    "[",  "?\?/"
  };
  GString *text = g_string_new ("old ");

  for (int n = g_rand_int_range (random, 0, 60); n > 0; n--)
    g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
  return g_string_free (text, FALSE);
}

static void
assert_is_at (const char *text, KilnPosition position, const char *start)
{
  KilnTextWalk walk = KILN_TEXT_WALK_INIT (text);

  g_assert_true (kiln_text_walk_to_position (&walk, position) == start);
  g_assert_true (g_str_has_prefix (start, "old"));
}

/* The positions are found in the text with LF, and used in the one with any line ends. */
static void
check_round_trip (const char *text)
{
  g_autoptr (GBytes) raw = g_bytes_new_static (text, strlen (text));
  g_autofree char *lines = kiln_text_decode (raw, NULL, NULL);
  g_autoptr (GArray) words = kiln_words_find ("a.cl", lines, "old");
  g_autoptr (GArray) mentions = kiln_setup_words_find (lines, "old");
  g_autoptr (KilnRenaming) renaming = kiln_renaming_new ("old", "longer");
  KilnFileChange *change = kiln_renaming_add_change (renaming, "/a.cl");
  g_autoptr (KilnRenaming) inverse = NULL;
  g_autofree char *changed = NULL;
  g_autofree char *restored = NULL;

  for (guint i = 0; i < mentions->len; i++)
    assert_is_at (lines, g_array_index (mentions, KilnSetupWord, i).position,
                  g_array_index (mentions, KilnSetupWord, i).start);
  for (guint i = 0; i < words->len; i++)
    {
      const KilnWord *word = &g_array_index (words, KilnWord, i);

      assert_is_at (lines, word->position, word->start);
      g_array_append_val (change->positions, word->position);
    }

  change->before = kiln_renaming_checksum (lines);
  changed = kiln_renaming_rewrite (renaming, change, text, NULL);
  g_assert_cmpuint (strlen (changed), ==, strlen (text) + (gsize) 3 * words->len);
  change->after = kiln_renaming_checksum (changed);
  inverse = kiln_renaming_new_inverse (renaming);
  restored = kiln_renaming_rewrite (inverse, inverse->changes->pdata[0], changed, NULL);
  g_assert_cmpstr (restored, ==, text);
  g_assert_null (kiln_renaming_rewrite (renaming, change, changed, NULL));
}

static void
test_round_trip (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int i = 0; i < 3000; i++)
    {
      g_autofree char *text = dup_random_text (random);

      check_round_trip (text);
    }
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/symbol-words/contexts", test_contexts);
  g_test_add_func ("/symbol-words/mentions", test_mentions);
  g_test_add_func ("/symbol-words/round-trip", test_round_trip);
  return g_test_run ();
}
