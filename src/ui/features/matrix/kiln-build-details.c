#include "config.h"

#include "ui/features/matrix/kiln-build-details.h"

#include <glib/gi18n.h>

#include "core/source/kiln-citation.h"
#include "engine/triage/kiln-summary.h"
#include "ui/documents/kiln-buffer-fill.h"
#include "ui/features/matrix/kiln-matrix-cell.h"
#include "workbench/files/kiln-cancellable.h"

/* The log below has the rest. */
#define MAX_PECULIAR 10

struct _KilnBuildDetails
{
  AdwBin parent_instance;

  GtkLabel *summary;
  GtkWidget *repeat_button;
  GtkWidget *stop_button;
  GtkWidget *use_button;
  GtkActionable *binary_button;
  GtkTextView *view;

  /* What the view has, or is about to. */
  KilnBuild *build;
  char *preamble;
  GCancellable *filling;
};

G_DEFINE_FINAL_TYPE (KilnBuildDetails, kiln_build_details, ADW_TYPE_BIN)

static void
add_section (GString *markup, const char *title, const char *text, gboolean is_code)
{
  g_autofree char *section = NULL;

  if (text == NULL)
    return;

  section = is_code ? g_markup_printf_escaped ("<b>%s</b>\n<tt>%s</tt>\n", title, text)
                    : g_markup_printf_escaped ("<b>%s</b>\n%s\n", title, text);
  g_string_append (markup, section);
}

/* A macro can give one line the same message many times. */
static char *
dup_peculiar (const KilnBuild *build, GPtrArray *others)
{
  g_autoptr (GPtrArray) peculiar = kiln_build_list_peculiar (build, others);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (MAX_PECULIAR, g_free, TRUE);

  for (guint i = 0; i < peculiar->len && lines->len <= MAX_PECULIAR; i++)
    {
      g_autofree char *line = kiln_diagnostic_cite_briefly (peculiar->pdata[i]);

      if (!g_ptr_array_find_with_equal_func (lines, line, g_str_equal, NULL))
        g_ptr_array_add (lines, g_strdup (lines->len < MAX_PECULIAR ? line : "…"));
    }
  return lines->len > 0 ? g_strjoinv ("\n", (GStrv) lines->pdata) : NULL;
}

/* The markup for all that goes above the log's text. */
static char *
dup_preamble (KilnMatrix *matrix, KilnResult *result, guint column)
{
  KilnBuild *build = kiln_result_get_build (result);
  KilnRepetition *repetition = kiln_result_get_repetition (result);
  g_autoptr (GPtrArray) others = kiln_results_list_builds (kiln_matrix_get_column (matrix, column));
  g_autofree char *repeats = repetition != NULL ? kiln_repetition_describe (repetition) : NULL;
  g_auto (GStrv) hints = kiln_result_dup_hints (result);
  g_autofree char *advice = *hints != NULL ? g_strjoinv ("\n", hints) : NULL;
  g_autofree char *peculiar = build != NULL ? dup_peculiar (build, others) : NULL;
  GString *markup = g_string_new (NULL);

  add_section (markup, _ ("Repeated Builds"), repeats, FALSE);
  add_section (markup, _ ("Note"), kiln_matrix_get_caveat (matrix, column), FALSE);
  if (build == NULL)
    return g_string_free (markup, FALSE);

  if (peculiar == NULL && build->status > KILN_BUILD_FAILED && build->diagnostics->len > 0)
    add_section (markup, _ ("Cause"),
                 ((const KilnDiagnostic *) build->diagnostics->pdata[0])->message, FALSE);
  add_section (markup, _ ("Hints"), advice, FALSE);
  add_section (markup, _ ("Only on This Device"), peculiar, FALSE);
  add_section (markup, _ ("Options"),
               *build->options != '\0' ? build->options : C_ ("options", "None"),
               *build->options != '\0');
  return g_string_free (markup, FALSE);
}

static void
on_filled (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (source);
  KilnBuildDetails *self = user_data;
  GtkTextIter start, end;

  if (!kiln_buffer_fill_finish (buffer, result, NULL))
    return;

  gtk_text_buffer_get_iter_at_mark (buffer, &start, gtk_text_buffer_get_mark (buffer, "log"));
  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_apply_tag (
      buffer, gtk_text_buffer_create_tag (buffer, NULL, "family", "monospace", NULL), &start, &end);
  gtk_text_buffer_get_start_iter (buffer, &start);
  gtk_text_buffer_place_cursor (buffer, &start);
  gtk_text_view_set_buffer (self->view, buffer);
}

static void
forget_text (KilnBuildDetails *self)
{
  kiln_cancellable_clear (&self->filling);
  g_clear_pointer (&self->build, kiln_build_unref);
  g_clear_pointer (&self->preamble, g_free);
}

static void
show_text (KilnBuildDetails *self, KilnResult *result, const char *preamble)
{
  KilnBuild *build = kiln_result_get_build (result);
  g_autoptr (GtkTextBuffer) buffer = NULL;
  g_autoptr (GString) markup = NULL;
  GtkTextIter end;
  char *log;

  if (build == self->build && g_strcmp0 (preamble, self->preamble) == 0)
    return;

  forget_text (self);
  self->build = build != NULL ? kiln_build_ref (build) : NULL;
  self->preamble = g_strdup (preamble);
  self->filling = g_cancellable_new ();

  log = kiln_result_dup_log (result);
  markup = g_string_new (preamble);
  if (build != NULL)
    {
      add_section (markup, _ ("Log"), *log != '\0' ? "" : _ ("The driver wrote none."), FALSE);
      g_string_truncate (markup, markup->len - 1);
    }

  buffer = gtk_text_buffer_new (NULL);
  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_insert_markup (buffer, &end, markup->str, -1);
  gtk_text_buffer_create_mark (buffer, "log", &end, TRUE);
  kiln_buffer_fill_async (buffer, log, self->filling, on_filled, self);
}

static void
kiln_build_details_dispose (GObject *object)
{
  forget_text (KILN_BUILD_DETAILS (object));

  G_OBJECT_CLASS (kiln_build_details_parent_class)->dispose (object);
}

static void
kiln_build_details_class_init (KilnBuildDetailsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_build_details_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/matrix/kiln-build-details.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnBuildDetails, summary);
  gtk_widget_class_bind_template_child (widget_class, KilnBuildDetails, repeat_button);
  gtk_widget_class_bind_template_child (widget_class, KilnBuildDetails, stop_button);
  gtk_widget_class_bind_template_child (widget_class, KilnBuildDetails, use_button);
  gtk_widget_class_bind_template_child (widget_class, KilnBuildDetails, binary_button);
  gtk_widget_class_bind_template_child (widget_class, KilnBuildDetails, view);
}

static void
kiln_build_details_init (KilnBuildDetails *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_build_details_show (KilnBuildDetails *self, KilnMatrix *matrix, guint row, guint column)
{
  KilnResult *result = kiln_matrix_get_result (matrix, row, column);
  KilnBuild *build = kiln_result_get_build (result);
  gboolean is_active = column == kiln_matrix_get_active_column (matrix);
  g_autofree char *name = kiln_matrix_dup_cell_name (matrix, row, column);
  g_autofree char *summary = kiln_result_dup_summary (result);
  g_autofree char *title = g_strjoin (" · ", name, summary, NULL);
  g_autofree char *preamble = dup_preamble (matrix, result, column);

  gtk_label_set_text (self->summary, title);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->summary), title);
  gtk_widget_set_visible (self->repeat_button, !kiln_result_is_repeating (result));
  gtk_widget_set_visible (self->stop_button, kiln_result_is_repeating (result));
  gtk_widget_set_visible (self->use_button, !is_active);
  gtk_widget_set_visible (GTK_WIDGET (self->binary_button),
                          is_active && build != NULL && build->status == KILN_BUILD_OK);
  gtk_actionable_set_action_target (self->binary_button, "s",
                                    kiln_device_get_id (kiln_result_get_device (result)));
  show_text (self, result, preamble);
}
