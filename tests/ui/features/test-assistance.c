#include "engine/assist/kiln-assistant.h"
#include "kiln-test-window.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/features/assist/kiln-completer.h"
#include "ui/features/assist/kiln-dimming.h"
#include "ui/features/assist/kiln-hint-popover.h"
#include "ui/features/assist/kiln-outline-panel.h"
#include "ui/features/assist/kiln-proposal-list.h"
#include "ui/features/assist/kiln-syntax.h"

/* Puts the cursor at the end of @text. */
static void
place_cursor (KilnDocument *document, const char *text)
{
  GtkTextIter top, end;

  gtk_text_buffer_get_start_iter (GTK_TEXT_BUFFER (document), &top);
  g_assert_true (gtk_text_iter_forward_search (&top, text, 0, NULL, &end, NULL));
  gtk_text_buffer_place_cursor (GTK_TEXT_BUFFER (document), &end);
}

static void
type (KilnDocument *document, const char *text)
{
  for (; *text != '\0'; text++)
    gtk_text_buffer_insert_interactive_at_cursor (GTK_TEXT_BUFFER (document), text, 1, TRUE);
}

static gboolean
is_at (KilnTestWindow *self, const char *title, guint line, guint character)
{
  KilnPosition cursor = kiln_cursor_get_position (kiln_test_window_get_view (self));

  return g_str_equal (kiln_document_get_title (kiln_test_window_get_document (self)), title) &&
         cursor.line == line && cursor.character == character;
}

static GtkSourceCompletionProvider *
find_completer (GtkSourceCompletionContext *context)
{
  GListModel *providers = gtk_source_completion_context_list_providers (context);

  for (guint i = 0; i < g_list_model_get_n_items (providers); i++)
    {
      g_autoptr (GtkSourceCompletionProvider) provider = g_list_model_get_item (providers, i);

      if (KILN_IS_COMPLETER (provider))
        return provider;
    }
  g_assert_not_reached ();
}

/* Waits for @name to be offered, and accepts the selected row. */
static void
complete (KilnTestWindow *self, const char *name)
{
  g_autoptr (GtkSourceCompletionContext) context = NULL;
  g_autoptr (GtkSourceCompletionProposal) selected = NULL;
  GtkWidget *row;

  gtk_source_completion_show (
      gtk_source_view_get_completion (GTK_SOURCE_VIEW (kiln_test_window_get_view (self))));
  row = kiln_test_await (GTK_SOURCE_TYPE_COMPLETION_CELL, name);
  g_object_get (gtk_widget_get_ancestor (row, g_type_from_name ("GtkSourceCompletionListBox")),
                "context", &context, "proposal", &selected, NULL);
  gtk_source_completion_provider_activate (find_completer (context), context, selected);
  gtk_source_completion_hide (gtk_source_completion_context_get_completion (context));
}

static void
test_completion (void)
{
  g_autoptr (KilnTestWindow) self = kiln_test_window_new ();
  KilnDocument *document = kiln_test_bench_open (self->bench, "main.cl");

  place_cursor (document, "/* größe */ ");
  type (document, "get_global_i");
  complete (self, "get_global_id");
  g_assert_true (kiln_test_text_contains (document, "/* größe */ get_global_idtwice"));

  place_cursor (document, "value.\n");
  type (document, "#include \"lib/in");
  complete (self, "inner.h");
  g_assert_true (kiln_test_text_contains (document, "#include \"lib/inner.h\"#include"));
}

static void
test_proposal_order (void)
{
  static const char strings[] = "\0float16\0\0\0"
                                "\0as_float\0\0\0"
                                "\0float2\0\0\0"
                                "\0flow\0\0\0"
                                "\0fun\0\0";
  g_autoptr (KilnAnswer) answer = kiln_answer_new (g_variant_new_parsed (
      "((@a" KILN_WIRE_SYMBOL
      " [(6, 50, 0, 0, 0), (7, 50, 0, 0, 0), (6, 50, 0, 0, 0), (3, 8, 0, 0, 0),"
      " (3, 8, 0, 0, 0)], %@ay), @a" KILN_WIRE_DIAGNOSTIC " [], @a(uu) [], @a" KILN_WIRE_USE " [])",
      g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, strings, sizeof strings, 1)));
  g_autoptr (KilnProposalList) list = kiln_proposal_list_new (answer, FALSE);
  g_autoptr (KilnProposalList) requested = kiln_proposal_list_new (answer, TRUE);
  const char *expected[] = { "flow", "float2", "float16", "as_float" };

  kiln_proposal_list_set_word (list, "flo");
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (list)), ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_autoptr (KilnSymbolItem) item = g_list_model_get_item (G_LIST_MODEL (list), i);

      g_assert_cmpstr (kiln_symbol_item_get_symbol (item)->name, ==, expected[i]);
    }

  kiln_proposal_list_set_word (list, "ft");
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (list)), ==, 0);
  kiln_proposal_list_set_word (requested, "ft");
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (requested)), ==, 3);

  kiln_proposal_list_set_word (list, "flow");
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (list)), ==, 0);
}

static void
test_find_call (void)
{
  static const struct
  {
    const char *text;
    int name_end; /* 0 if there is no call */
    guint argument;
  } cases[] = {
    { "f (", 1, 0 },
    { "f (a, g (b, c), d[1], ", 1, 3 },
    { "f (a, gé (b,\n", 8, 1 },
    { "f (a, (int2)(1, ", 1, 1 },
    { "f (a); (b, ", 0 },
    { "f (a)", 0 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GtkSourceBuffer) buffer = gtk_source_buffer_new (NULL);
      GtkTextIter end, name_end;
      guint argument;

      gtk_text_buffer_set_text (GTK_TEXT_BUFFER (buffer), cases[i].text, -1);
      gtk_text_buffer_get_end_iter (GTK_TEXT_BUFFER (buffer), &end);
      g_assert_cmpint (kiln_syntax_find_call (&end, &name_end, &argument), ==,
                       cases[i].name_end > 0);
      if (cases[i].name_end == 0)
        continue;
      g_assert_cmpint (gtk_text_iter_get_offset (&name_end), ==, cases[i].name_end);
      g_assert_cmpuint (argument, ==, cases[i].argument);
    }
}

static void
test_hints (void)
{
  g_autoptr (KilnTestWindow) self = kiln_test_window_new ();
  KilnDocument *document = kiln_test_bench_open (self->bench, "main.cl");

  place_cursor (document, "/* größe */ ");
  type (document, "scale(1, ");
  kiln_test_await (KILN_TYPE_HINT_POPOVER, "float scale(float value, float factor)");
  type (document, "2) + ");
  kiln_wait_until (kiln_test_find (KILN_TYPE_HINT_POPOVER, NULL) == NULL);

  place_cursor (document, "+ tw");
  kiln_test_bench_settle (self->bench);
  kiln_test_window_activate (self, "describe");
  kiln_test_await (KILN_TYPE_HINT_POPOVER, "float twice(float x)");
  g_assert_true (kiln_test_shows ("function · outer.h:2"));
}

static void
test_navigation (void)
{
  g_autoptr (KilnTestWindow) self = kiln_test_window_new ();
  KilnDocument *document = kiln_test_bench_open (self->bench, "main.cl");
  KilnTabs *tabs = kiln_window_get_tabs (self->window);

  place_cursor (document, "/* größe */ tw");
  kiln_test_window_activate (self, "go-to-definition");
  kiln_wait_until (is_at (self, "outer.h", 2, 7));

  place_cursor (kiln_tabs_get_document (tabs), "#include \"in");
  kiln_test_window_activate (self, "go-to-definition");
  kiln_wait_until (is_at (self, "inner.h", 1, 1));

  /* The way back follows edits. */
  kiln_test_replace (document, "", "\n");
  kiln_test_window_activate (self, "go-back");
  g_assert_true (is_at (self, "outer.h", 1, 13));
  kiln_test_window_activate (self, "go-back");
  g_assert_true (is_at (self, "main.cl", 6, 25));

  place_cursor (document, "Doub");
  kiln_test_window_activate (self, "go-to-definition");
  kiln_wait_until (kiln_test_shows ("No definition was found"));
}

static gboolean
is_dimmed (KilnDocument *document, guint line)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (document);
  GtkTextTag *tag =
      gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), KILN_INACTIVE_TAG);
  GtkTextIter iter;

  kiln_position_to_iter ((KilnPosition){ line, 1 }, buffer, &iter);
  return tag != NULL && gtk_text_iter_has_tag (&iter, tag);
}

static void
test_outline_and_dimming (void)
{
  g_autoptr (KilnTestWindow) self = kiln_test_window_new ();
  KilnDocument *document = kiln_test_bench_open (self->bench, "main.cl");
  GtkWidget *outline = kiln_test_await (KILN_TYPE_OUTLINE_PANEL, "run");

  kiln_test_replace (
      document, "",
      "#ifdef cl_amd_media_ops\nvoid amd (void) {}\n#else\nvoid plain (void) {}\n#endif\n");
  kiln_test_await (KILN_TYPE_OUTLINE_PANEL, "plain");
  g_assert_null (kiln_test_find (KILN_TYPE_OUTLINE_PANEL, "amd"));
  for (guint line = 1; line <= 5; line++)
    g_assert_cmpint (is_dimmed (document, line), ==, line == 2);

  g_signal_emit_by_name (kiln_test_find_in (outline, GTK_TYPE_LIST_VIEW), "activate", 1);
  g_assert_true (is_at (self, "main.cl", 8, 13));

  kiln_test_replace (document, "#ifdef", "#ifndef");
  kiln_test_await (KILN_TYPE_OUTLINE_PANEL, "amd");
  for (guint line = 1; line <= 5; line++)
    g_assert_cmpint (is_dimmed (document, line), ==, line == 4);
}

static void
test_outline_of_literals (void)
{
  g_autoptr (KilnTestWindow) self = kiln_test_window_new ();
  const struct
  {
    const char *place;
    guint marked;
  } cases[] = { { "B =", 2 },
                { "void b", 1 },
                { "print", GTK_INVALID_LIST_POSITION },
                { "A =", 0 },
                { "C =", 3 } };
  KilnDocument *document;
  GtkSelectionModel *rows;

  kiln_test_folder_write (self->bench->folder, "host.py",
                          "A = \'\'\'\nkernel void a (void) {}\nkernel void b (void) {}\n\'\'\'\n"
                          "print(A)\nB = \'\'\'\nkernel void c (void) {}\n\'\'\'\n"
                          "C = \'\'\'\nkernel void a (global int *x) {}\n\'\'\'\n");
  document = kiln_test_bench_open (self->bench, "host.py");
  rows = gtk_list_view_get_model (
      kiln_test_find_in (kiln_test_await (KILN_TYPE_OUTLINE_PANEL, "c"), GTK_TYPE_LIST_VIEW));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      place_cursor (document, cases[i].place);
      kiln_wait_until (gtk_single_selection_get_selected (GTK_SINGLE_SELECTION (rows)) ==
                       cases[i].marked);
    }
}

static void
test_fix_after_verdict (void)
{
  g_autoptr (KilnTestWindow) self = kiln_test_window_new ();
  KilnDocument *document = kiln_test_bench_open (self->bench, "main.cl");

  kiln_test_replace (document, "(out[0])", "(outt[0])");
  kiln_test_bench_settle (self->bench);
  g_assert_cmpuint (kiln_problem_get_devices (kiln_test_bench_get_problem (self->bench, 0))->len,
                    ==, 1);

  place_cursor (document, "größe");
  kiln_test_window_activate (self, "apply-fix");
  kiln_wait_until (kiln_test_text_contains (document, "twice(out[0]);\n"));
  gtk_text_buffer_undo (GTK_TEXT_BUFFER (document));
  g_assert_true (kiln_test_text_contains (document, "twice(outt[0]);\n"));
}

static gboolean
is_reported_by (KilnTestBench *bench, const char *who)
{
  g_autofree char *names =
      kiln_test_bench_count_problems (bench) > 0
          ? kiln_problem_dup_device_names (kiln_test_bench_get_problem (bench, 0))
          : NULL;

  return g_strcmp0 (names, who) == 0;
}

/* Only PoCL defines this macro, and the condition keeps it busy for good. */
static void
test_early_problems (void)
{
  g_autoptr (KilnTestWindow) self = kiln_test_window_new ();
  KilnDocument *document = kiln_test_bench_open (self->bench, "main.cl");
  g_autoptr (GString) delay = g_string_new ("#define M0 1\n");

  for (guint i = 1; i <= 60; i++)
    g_string_append_printf (delay, "#define M%u M%u + M%u\n", i, i - 1, i - 1);
  g_string_append (delay, "#ifdef POCL_DEVICE_ADDRESS_BITS\n#if M60\n#endif\n#endif\n");
  kiln_test_replace (document, "twice(out[0])", "twice(missing)");
  kiln_test_replace (document, "", delay->str);

  kiln_wait_until (is_reported_by (self->bench, "clang"));
  g_assert_true (kiln_scheduler_is_busy (self->bench->scheduler));
  g_assert_cmpuint (
      kiln_problem_get_position (kiln_test_bench_get_problem (self->bench, 0)).character, ==, 29);

  kiln_test_replace (document, "#if M60", "#if M0");
  kiln_test_bench_settle (self->bench);
  g_assert_cmpuint (kiln_test_bench_count_problems (self->bench), ==, 1);
  g_assert_true (is_reported_by (self->bench, "PoCL"));
}

static void
test_absent (void)
{
  g_autoptr (KilnTestWindow) self = kiln_test_window_new ();

  kiln_test_bench_open (self->bench, "main.cl");
  g_assert_false (g_action_group_has_action (G_ACTION_GROUP (self->window), "go-to-definition"));
  g_assert_null (kiln_test_find (KILN_TYPE_OUTLINE_PANEL, NULL));
}

int
main (int argc, char **argv)
{
  g_autoptr (KilnAssistant) assistant = kiln_assistant_new ();

  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("pocl");
  g_test_add_func ("/assistance/proposal-order", test_proposal_order);
  g_test_add_func ("/assistance/find-call", test_find_call);
  if (assistant == NULL)
    {
      g_test_add_func ("/assistance/absent", test_absent);
      return g_test_run ();
    }

  g_test_add_func ("/assistance/completion", test_completion);
  g_test_add_func ("/assistance/hints", test_hints);
  g_test_add_func ("/assistance/navigation", test_navigation);
  g_test_add_func ("/assistance/outline-and-dimming", test_outline_and_dimming);
  g_test_add_func ("/assistance/outline-of-literals", test_outline_of_literals);
  g_test_add_func ("/assistance/fix-after-verdict", test_fix_after_verdict);
  g_test_add_func ("/assistance/early-problems", test_early_problems);
  return g_test_run ();
}
