#include "workbench/problems/kiln-merger.h"

static void
add (GPtrArray *diagnostics, KilnSeverity severity, const char *path, guint line, const char *text)
{
  KilnDiagnostic *diagnostic = kiln_diagnostic_new (severity, text);

  diagnostic->place = (KilnPlace){ g_strdup (path), path != NULL ? line : 0 };
  diagnostic->line = line;
  g_ptr_array_add (diagnostics, diagnostic);
}

static void
test_notes_and_origins (void)
{
  g_autoptr (KilnMerger) merger = kiln_merger_new ();
  g_autoptr (GPtrArray) first = kiln_diagnostic_array_new ();
  g_autoptr (GPtrArray) second = kiln_diagnostic_array_new ();
  const KilnMerged *error;

  add (first, KILN_SEVERITY_WARNING, "/a", 3, "bad");
  add (first, KILN_SEVERITY_ERROR, "/a", 3, "bad");
  add (first, KILN_SEVERITY_NOTE, "/a", 1, "from both");
  add (first, KILN_SEVERITY_ERROR, "/a", 3, "bad");
  add (second, KILN_SEVERITY_ERROR, "/a", 3, "bad");
  add (second, KILN_SEVERITY_NOTE, "/a", 1, "from both");
  add (second, KILN_SEVERITY_NOTE, "/a", 2, "from one");

  error = kiln_merger_add (merger, first, &(KilnOrigin){ "first" });
  g_assert_true (kiln_merger_add (merger, second, &(KilnOrigin){ "second" }) == error);
  g_assert_cmpuint (kiln_merger_get_problems (merger)->len, ==, 2);
  g_assert_cmpuint (error->origins->len, ==, 2);
  g_assert_cmpuint (error->notes->len, ==, 2);
}

static void
test_without_places (void)
{
  g_autoptr (KilnMerger) merger = kiln_merger_new ();
  g_autoptr (GPtrArray) diagnostics = kiln_diagnostic_array_new ();

  add (diagnostics, KILN_SEVERITY_ERROR, NULL, 3, "bad");
  add (diagnostics, KILN_SEVERITY_ERROR, NULL, 4, "bad");
  add (diagnostics, KILN_SEVERITY_ERROR, "/shared.h", 4, "bad");
  kiln_merger_add (merger, diagnostics, &(KilnOrigin){ .program = "/a" });
  kiln_merger_add (merger, diagnostics, &(KilnOrigin){ .program = "/a" });
  g_assert_cmpuint (kiln_merger_get_problems (merger)->len, ==, 3);
  kiln_merger_add (merger, diagnostics, &(KilnOrigin){ .program = "/b" });
  g_assert_cmpuint (kiln_merger_get_problems (merger)->len, ==, 5);
}

static void
test_across_an_edit (void)
{
  g_autoptr (KilnEditLog) log = kiln_edit_log_new ();
  g_autoptr (KilnMerger) merger = kiln_merger_new ();
  g_autoptr (GPtrArray) before = kiln_diagnostic_array_new ();
  g_autoptr (GPtrArray) after = kiln_diagnostic_array_new ();
  const KilnMerged *error;

  add (before, KILN_SEVERITY_ERROR, "/a", 3, "bad");
  kiln_edit_log_add (log, "/a", &(KilnEdit){ { 1, 1 }, { 1, 1 }, { 2, 1 } });
  add (after, KILN_SEVERITY_ERROR, "/a", 4, "bad");

  error = kiln_merger_add (merger, before, &(KilnOrigin){ .edit_log = log, .revision = 0 });
  g_assert_true (kiln_merger_add (merger, after, &(KilnOrigin){ .edit_log = log, .revision = 1 }) ==
                 error);
  g_assert_cmpuint (error->position.line, ==, 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/merger/notes-and-origins", test_notes_and_origins);
  g_test_add_func ("/merger/without-places", test_without_places);
  g_test_add_func ("/merger/across-an-edit", test_across_an_edit);
  return g_test_run ();
}
