/* Seeded include trees, cooked once and judged under several sets of options.
 * "-m thorough" tries many more. */

#include <string.h>

#include "core/cook/kiln-cooked-private.h"
#include "kiln-test-judge.h"

#define N_HEADERS 6
#define N_OPTION_SETS 3

typedef struct
{
  GRand *random;
  GString *text;
  int file; /* main.cl is 0 */
} Writer;

static int
roll (Writer *self, int sides)
{
  return g_rand_int_range (self->random, 0, sides);
}

#define PICK(self, ...)                                                                            \
  ((const char *[]){ __VA_ARGS__ })[roll (self, G_N_ELEMENTS (((const char *[]){ __VA_ARGS__ })))]

static const char *
pick_macro (Writer *self)
{
  return PICK (self, "A", "B", "C", "D", "cl_acme");
}

static void
write_expression (Writer *self, int depth)
{
  switch (roll (self, depth > 0 ? 9 : 4))
    {
    case 0:
      g_string_append (self->text,
                       PICK (self, "0", "1", "2", "3u", "0x10", "'a'", "010", "__LINE__"));
      break;
    case 1:
    case 2:
      g_string_append (self->text, pick_macro (self));
      break;
    case 3:
      g_string_append_printf (self->text, "defined (%s)", pick_macro (self));
      break;
    case 4:
      g_string_append (self->text, PICK (self, "!(", "-(", "~(", "TWICE (", "("));
      write_expression (self, 0);
      g_string_append (self->text, ")");
      break;
    case 5:
      g_string_append_printf (self->text, "__has_include (\"h%d.h\")", roll (self, 2 * N_HEADERS));
      break;
    default:
      write_expression (self, depth - 1);
      g_string_append (self->text, PICK (self, " && ", " || ", " == ", " != ", " < ", " >= ", " + ",
                                         " - ", " * ", " & ", " ? 2 : ", " / 2 > ", " % 3 <= "));
      write_expression (self, depth - 1);
    }
}

static void write_block (Writer *self, int depth);

static void
write_group (Writer *self, int depth)
{
  if (roll (self, 2) == 0)
    {
      g_string_append (self->text, PICK (self, "#ifdef ", "#ifndef "));
      g_string_append (self->text, pick_macro (self));
    }
  else
    {
      g_string_append (self->text, "#if ");
      write_expression (self, 2);
    }
  write_block (self, depth - 1);

  while (roll (self, 4) == 0)
    {
      g_string_append (self->text, "#elif ");
      write_expression (self, 1);
      write_block (self, depth - 1);
    }
  if (roll (self, 2) == 0)
    {
      g_string_append (self->text, "#else");
      write_block (self, depth - 1);
    }
  g_string_append (self->text, "#endif\n");
}

static void
write_include (Writer *self)
{
  /* Even headers are guarded, so an include may lead back to one. */
  int header = 1 + roll (self, N_HEADERS);

  if (header <= self->file && header % 2 != 0)
    return;
  if (roll (self, 4) == 0)
    {
      g_string_append_printf (self->text,
                              "#undef H\n#ifdef %s\n#define H h%d\n#else\n#define H h%d\n#endif\n",
                              pick_macro (self), header, N_HEADERS);
      g_string_append (self->text, "#include STR (H.h)\n");
      return;
    }
  g_string_append (self->text, PICK (self, "#include ", " # include", "/* c\n */#include ",
                                     "#inc\\\nlude /**/ ", "%:include "));
  g_string_append_printf (self->text, "\"h%d.h\"", header);
  g_string_append (self->text, PICK (self, "\n", " // c\n", " /* c\n*/\n", "\r\n"));
}

static void
write_block (Writer *self, int depth)
{
  g_string_append_c (self->text, '\n');
  for (int n = 1 + roll (self, 4); n > 0; n--)
    {
      const char *macro = pick_macro (self);
      int kind = roll (self, 20);

      if (kind < 5 && depth > 0)
        write_group (self, depth);
      else if (kind < 11)
        write_include (self);
      else if (kind < 13)
        g_string_append_printf (self->text, "#undef %s\n#define %s %s\n", macro, macro,
                                PICK (self, "0", "1", "2", "A", "(B + 1)"));
      else if (kind < 14)
        g_string_append_printf (self->text, "#undef %s\n", macro);
      else if (kind < 15)
        g_string_append_printf (self->text, "#pragma %s_macro (\"%s\")\n",
                                PICK (self, "push", "pop"), macro);
      else if (kind < 16)
        g_string_append_printf (self->text, "#line %d %s\n", 100 * (1 + roll (self, 9)),
                                PICK (self, "", "\"a.y\"", "\"b.y\""));
      else
        g_string_append_printf (self->text, "word_%d __LINE__ %s\n", self->file, macro);
    }
}

static void
write_file (Writer *self, KilnTestFolder *folder)
{
  g_autofree char *name =
      self->file == 0 ? g_strdup ("main.cl") : g_strdup_printf ("h%d.h", self->file);
  gboolean is_guarded = self->file > 0 && self->file % 2 == 0;
  gboolean uses_pragma = roll (self, 2) == 0;

  g_string_truncate (self->text, 0);
  if (self->file == 0)
    g_string_append (self->text,
                     "#define STR_(x) #x\n#define STR(x) STR_ (x)\n#define TWICE(x) (2 * (x))");
  else if (is_guarded && uses_pragma)
    g_string_append (self->text, PICK (self, "#pragma once", "_Pragma (\"once\")"));
  else if (is_guarded)
    g_string_append_printf (self->text, "#ifndef G%d\n#define G%d", self->file, self->file);

  write_block (self, 2);
  write_block (self, 1);
  g_string_append (self->text, is_guarded && !uses_pragma ? "#endif" : "end");
  kiln_test_folder_write (folder, name, self->text->str);
}

static char *
pick_options (Writer *self)
{
  GString *options = g_string_new (NULL);

  for (int n = roll (self, 4); n > 0; n--)
    {
      g_string_append_printf (options, " -D%s", pick_macro (self));
      g_string_append (options, PICK (self, "", "=0", "=2"));
    }
  return g_string_free (options, FALSE);
}

/* Each copied line is the source line that the map says, and the map leads back to one like it. */
static void
check_map (KilnCooked *cooked)
{
  KilnLineMap *map = kiln_cooked_get_map (cooked);
  g_autoptr (GHashTable) files =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_strfreev);
  guint n_spans;
  const KilnSpan *spans = kiln_line_map_get_spans (map, &n_spans);
  guint n_lines = spans[n_spans - 1].cooked_line + spans[n_spans - 1].n_lines - 1;
  gsize length;

  g_assert_nonnull (kiln_cooked_get_line (cooked, n_lines, &length));
  g_assert_null (kiln_cooked_get_line (cooked, n_lines + 1, &length));

  for (guint i = 1; i <= n_lines; i++)
    {
      const char *start = kiln_cooked_get_line (cooked, i, &length);
      g_autofree char *line = g_strndup (start, length);
      g_autofree char *text = NULL;
      KilnPlace place, back;
      KilnSpan span;
      GStrv lines;

      if (!kiln_line_map_look_up (map, i, &span) || span.kind != KILN_SPAN_COPIED)
        continue;

      g_assert_true (kiln_cooked_find_source_line (cooked, i, &place));
      if ((lines = g_hash_table_lookup (files, place.path)) == NULL)
        {
          g_assert_true (g_file_get_contents (place.path, &text, NULL, NULL));
          g_hash_table_insert (files, (char *) place.path, lines = g_strsplit (text, "\n", -1));
        }
      if (!g_str_has_prefix (lines[place.line - 1], "_Pragma"))
        g_assert_cmpstr (g_strchomp (line), ==, g_strchomp (lines[place.line - 1]));

      g_assert_true (kiln_cooked_find_source_line (
          cooked, kiln_cooked_find_cooked_line (cooked, place.path, place.line), &back));
      g_assert_cmpstr (back.path, ==, place.path);
      g_assert_cmpuint (back.line, ==, place.line);
    }
}

static void
test_trees (void)
{
  guint n_trees = g_test_thorough () ? 1000 : 40;
  guint n_same = 0, n_portable = 0;

  for (guint seed = 0; seed < n_trees; seed++)
    {
      g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (KilnCooked) cooked = NULL;
      const char *entry = kiln_test_folder_get (folder, "main.cl");
      Writer writer = { random, text };
      gboolean is_portable;

      for (; writer.file <= N_HEADERS; writer.file++)
        write_file (&writer, folder);
      cooked = kiln_test_cook (entry, "");
      g_test_message ("Seed %u in %s", seed, folder->path);
      g_assert_cmpuint (kiln_cooked_get_faults (cooked)->len, ==, 0);
      check_map (cooked);
      is_portable =
          strstr (kiln_test_get_text (cooked), "the options are those of this cook") == NULL;

      n_portable += is_portable;

      for (int i = 0; i < N_OPTION_SETS; i++)
        {
          g_autofree char *options = i == 0 ? g_strdup ("") : pick_options (&writer);
          KilnJudgement judgement;

          g_test_message ("Options:%s", options);
          judgement = kiln_test_judge (entry, cooked, options);
          g_assert_true (judgement != KILN_JUDGED_OBJECTS || (i > 0 && !is_portable));
          n_same += judgement == KILN_JUDGED_SAME;
        }
    }

  g_test_message ("%u of %u trees portable, %u of %u judgements the same", n_portable, n_trees,
                  n_same, n_trees * N_OPTION_SETS);
  g_assert_cmpuint (n_same, >, n_trees * N_OPTION_SETS * 9 / 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cook/random-trees", test_trees);
  return g_test_run ();
}
