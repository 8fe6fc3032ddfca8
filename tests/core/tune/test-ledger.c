#include <unistd.h>

#include "core/kiln-error.h"
#include "core/tune/kiln-history.h"
#include "core/tune/kiln-ledger.h"
#include "core/tune/kiln-ranking.h"
#include "kiln-test-folder.h"

/* Returns the space of the sample sweep. */
static KilnMacroSpace *
make_space (void)
{
  g_autoptr (KilnSetup) setup = kiln_setup_new ();

  kiln_setup_add_try (setup, "TILE=8,16", NULL);
  kiln_setup_add_try (setup, "ROWS=1,2", NULL);
  return kiln_macro_space_new (setup, NULL);
}

static void
append (const char *path, const KilnMacroSpace *space, guint64 point)
{
  g_autoptr (GPtrArray) records = kiln_ledger_records_new ();
  g_autoptr (KilnVariant) variant = kiln_variant_new (point, "source", "");

  kiln_variant_fail (variant, KILN_VARIANT_WRONG, "it’s\n'}\xff");
  g_ptr_array_add (records, kiln_variant_to_record (variant, space));
  g_assert_true (kiln_ledger_append (path, records, NULL));
}

/* However a kill cuts a ledger, the whole records stay, and later ones are not spoilt. */
static void
test_ledger_survives_cuts (void)
{
  g_autoptr (KilnMacroSpace) space = make_space ();
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *path = kiln_test_folder_get (folder, "a.ledger");
  g_autofree char *text = NULL;
  guint n_whole = 0;
  gsize length;

  append (path, space, 0);
  append (path, space, 1);
  g_file_get_contents (path, &text, &length, NULL);
  for (gsize cut = 0; cut < length; cut++)
    {
      g_autoptr (GPtrArray) records = NULL;
      g_autoptr (KilnVariant) last = NULL;

      g_assert_no_errno (unlink (path));
      g_file_set_contents_full (path, text, (gssize) cut, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
      append (path, space, 3);
      records = kiln_ledger_read (path, NULL);
      n_whole += text[cut] == '\n' && text[cut - 1] == '}';
      g_assert_cmpuint (records->len, ==, n_whole + 1);
      last = kiln_variant_from_record (records->pdata[n_whole], space);
      g_assert_cmpuint (last->point, ==, 3);
      g_assert_cmpstr (last->reason, ==, "it’s\n'}\uFFFD");
    }
  g_assert_cmpuint (n_whole, ==, 2);
}

static const char *
get_sample (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "data", "formats", name, NULL);
}

static void
test_stored_formats (void)
{
  g_autoptr (KilnMacroSpace) space = make_space ();
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (GPtrArray) records = kiln_ledger_read (get_sample ("sweep-1.ledger"), NULL);
  g_autoptr (GPtrArray) runs = kiln_ledger_read (get_sample ("history-1.ledger"), NULL);
  g_autoptr (KilnVariant) variant = kiln_variant_from_record (records->pdata[1], space);
  const char *newer = kiln_test_folder_write (folder, "b.ledger", "Kiln Ledger 2\n");
  const char *history = kiln_test_folder_get (folder, "a.ledger");
  const KilnHistoryRun run = { "new", 10, 0.001, 0.001 };
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) stages = NULL;

  g_assert_cmpuint (variant->point, ==, 2);
  g_assert_cmpfloat (variant->seconds, ==, 0.25);
  g_assert_cmpint (variant->registers, ==, 32);
  g_assert_true (variant->is_finalist);

  kiln_ledger_replace (history, runs, NULL);
  stages = kiln_history_add (history, &run, 0.1);
  g_assert_cmpuint (stages->len, ==, 3);
  g_assert_cmpuint (g_array_index (stages, KilnHistoryStage, 2).n_runs, ==, 2);

  g_assert_null (kiln_ledger_read (newer, &error));
  g_assert_error (error, KILN_ERROR, KILN_ERROR_NEWER_VERSION);
  g_assert_null (kiln_history_add (newer, &run, 0.1));
}

static KilnTrend
add_run (const char *path, const char *source, double median, double least)
{
  g_autoptr (GArray) stages =
      kiln_history_add (path, &(KilnHistoryRun){ source, 10, median, least }, 0.05);

  return g_array_index (stages, KilnHistoryStage, 0).trend;
}

static void
test_trends (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *path = kiln_test_folder_get (folder, "a.ledger");
  g_autoptr (GPtrArray) records = NULL;

  g_assert_cmpint (add_run (path, "a", 1, 0.99), ==, KILN_TREND_NONE);
  g_assert_cmpint (add_run (path, "b", 1.04, 1.03), ==, KILN_TREND_NOISE);
  g_assert_cmpint (add_run (path, "c", 0.8, 0.79), ==, KILN_TREND_FASTER);
  g_assert_cmpint (add_run (path, "d", 1, 0.99), ==, KILN_TREND_SLOWER);

  /* Launches that scatter prove little, and so do runs of one text that differ. */
  g_assert_cmpint (add_run (path, "e", 1.3, 1), ==, KILN_TREND_NOISE);
  add_run (path, "f", 1, 1);
  add_run (path, "f", 1.4, 1.4);
  add_run (path, "g", 1, 1);
  g_assert_cmpint (add_run (path, "h", 0.8, 0.8), ==, KILN_TREND_NOISE);

  for (guint i = 0; i < 100; i++)
    add_run (path, "i", 1, 1);
  records = kiln_ledger_read (path, NULL);
  g_assert_cmpuint (records->len, ==, 100);
}

static void
test_making_room (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *own = kiln_test_folder_write (folder, "own.ledger", "1234");
  const char *notes = kiln_test_folder_write (folder, "notes.txt", "1234");
  const char *one = kiln_test_folder_write (folder, "one.ledger", "1234");
  const char *other = kiln_test_folder_write (folder, "other.ledger", "1234");

  kiln_ledger_make_room (own, 2, 100);
  g_assert_true (g_file_test (one, G_FILE_TEST_EXISTS) != g_file_test (other, G_FILE_TEST_EXISTS));
  kiln_ledger_make_room (own, 100, 3);
  g_assert_false (g_file_test (one, G_FILE_TEST_EXISTS) || g_file_test (other, G_FILE_TEST_EXISTS));
  g_assert_true (g_file_test (own, G_FILE_TEST_EXISTS) && g_file_test (notes, G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ledger/survives-cuts", test_ledger_survives_cuts);
  g_test_add_func ("/ledger/stored-formats", test_stored_formats);
  g_test_add_func ("/ledger/making-room", test_making_room);
  g_test_add_func ("/history/trends", test_trends);
  return g_test_run ();
}
