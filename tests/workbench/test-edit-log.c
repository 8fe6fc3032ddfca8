#include "workbench/texts/kiln-edit-log.h"

static void
test_move (void)
{
  static const struct
  {
    KilnEdit edit;
    KilnPosition before, after;
  } cases[] = {
    /* Typing after, before and at it. */
    { { { 2, 6 }, { 2, 6 }, { 2, 8 } }, { 2, 5 }, { 2, 5 } },
    { { { 2, 1 }, { 2, 1 }, { 2, 3 } }, { 2, 5 }, { 2, 7 } },
    { { { 2, 5 }, { 2, 5 }, { 3, 1 } }, { 2, 5 }, { 3, 1 } },
    /* Joining its line to the one above, deleting a line above, and deleting it. */
    { { { 1, 9 }, { 2, 1 }, { 1, 9 } }, { 2, 5 }, { 1, 13 } },
    { { { 1, 1 }, { 2, 1 }, { 1, 1 } }, { 4, 5 }, { 3, 5 } },
    { { { 1, 3 }, { 3, 1 }, { 1, 3 } }, { 2, 5 }, { 1, 3 } },
    /* A whole line stays whole, and nowhere stays nowhere. */
    { { { 2, 1 }, { 2, 1 }, { 3, 4 } }, { 2, 0 }, { 3, 0 } },
    { { { 1, 1 }, { 1, 1 }, { 2, 1 } }, { 0, 0 }, { 0, 0 } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      KilnPosition moved = kiln_edit_move (&cases[i].edit, cases[i].before);

      g_assert_cmpuint (moved.line, ==, cases[i].after.line);
      g_assert_cmpuint (moved.character, ==, cases[i].after.character);
    }
}

static void
test_follow (void)
{
  const KilnEdit new_first_line = { { 1, 1 }, { 1, 1 }, { 2, 1 } };
  const KilnPosition position = { 5, 1 };
  g_autoptr (KilnEditLog) log = kiln_edit_log_new ();

  kiln_edit_log_add (log, "/a", &new_first_line);
  kiln_edit_log_add (log, "/b", &new_first_line);
  kiln_edit_log_add (log, "/a", &new_first_line);
  g_assert_cmpuint (kiln_edit_log_follow (log, 0, "/a", position).line, ==, 7);
  g_assert_cmpuint (kiln_edit_log_follow (log, 0, "/c", position).line, ==, 5);

  kiln_edit_log_forget_before (log, 2);
  g_assert_cmpuint (kiln_edit_log_get_revision (log), ==, 3);
  g_assert_cmpuint (kiln_edit_log_follow (log, 2, "/a", position).line, ==, 6);
  g_assert_cmpuint (kiln_edit_log_follow (log, 3, "/a", position).line, ==, 5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/edit-log/move", test_move);
  g_test_add_func ("/edit-log/follow", test_follow);
  return g_test_run ();
}
