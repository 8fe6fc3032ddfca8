#include "config.h"

#include "ui/features/explain/kiln-explanation-view.h"

#include <glib/gi18n.h>

#include "core/log/kiln-hints.h"
#include "core/log/kiln-log-names.h"
#include "ui/base/kiln-widgets.h"

#define MAX_ROWS 100
#define INDENT 25

struct _KilnExplanationView
{
  AdwBin parent_instance;

  GtkListBox *list;

  KilnForeignLog *log;
};

G_DEFINE_FINAL_TYPE (KilnExplanationView, kiln_explanation_view, ADW_TYPE_BIN)

static GtkListBoxRow *
add_row (KilnExplanationView *self, GtkWidget *icon, const char *text)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 9);
  GtkListBoxRow *row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE, NULL);

  gtk_widget_set_valign (icon, GTK_ALIGN_START);
  gtk_box_append (GTK_BOX (box), icon);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 5, "ellipsize",
                                PANGO_ELLIPSIZE_END, "hexpand", TRUE, NULL));
  kiln_set_accessible_name (row, text);
  gtk_list_box_append (self->list, GTK_WIDGET (row));
  return row;
}

static void
add_remark (KilnExplanationView *self, const char *text)
{
  add_row (self, gtk_image_new_from_icon_name ("dialog-information-symbolic"), text);
}

static char *
describe (const KilnDiagnostic *diagnostic)
{
  gboolean is_dump = g_strcmp0 (diagnostic->file, diagnostic->place.path) == 0;
  g_autofree char *name = NULL;

  if (diagnostic->file == NULL && diagnostic->line == 0)
    return g_strdup (diagnostic->message);

  /* The name of a driver's temporary file tells the reader nothing. */
  if (diagnostic->line > 0 && diagnostic->place.path == NULL
          ? kiln_log_name_is_input (diagnostic->file)
          : diagnostic->file == NULL)
    return g_strdup_printf (_ ("Line %u: %s"), diagnostic->line, diagnostic->message);

  name = is_dump ? g_filename_display_basename (diagnostic->file) : g_strdup (diagnostic->file);
  if (diagnostic->line == 0)
    return g_strdup_printf ("%s: %s", name, diagnostic->message);
  return g_strdup_printf ("%s:%u: %s", name, diagnostic->line, diagnostic->message);
}

static void
lead_to (GtkListBoxRow *row, KilnDiagnostic *diagnostic)
{
  gtk_list_box_row_set_activatable (row, diagnostic->place.path != NULL);
  g_object_set_data_full (G_OBJECT (row), "diagnostic", kiln_diagnostic_ref (diagnostic),
                          (GDestroyNotify) kiln_diagnostic_unref);
}

static GtkListBoxRow *
add_inner_row (KilnExplanationView *self, const char *icon_name, const char *text)
{
  GtkWidget *icon = gtk_image_new_from_icon_name (icon_name);

  gtk_widget_set_margin_start (icon, INDENT);
  return add_row (self, icon, text);
}

static void
add_candidate (KilnExplanationView *self, KilnDiagnostic *candidate)
{
  g_autofree char *name = g_filename_display_basename (candidate->place.path);
  g_autofree char *path = g_filename_display_name (candidate->place.path);
  /* Translators: a file and a line at which an error may be */
  g_autofree char *text = g_strdup_printf (_ ("Perhaps at %s:%u"), name, candidate->place.line);
  GtkListBoxRow *row = add_inner_row (self, "go-next-symbolic", text);

  gtk_widget_set_tooltip_text (GTK_WIDGET (row), path);
  lead_to (row, candidate);
}

/* Returns the number of rows that it has added. */
static guint
add_diagnostic (KilnExplanationView *self, KilnDiagnostic *diagnostic)
{
  g_autofree char *text = describe (diagnostic);
  GtkWidget *icon = gtk_image_new ();
  guint n_listed = diagnostic->candidates != NULL ? diagnostic->candidates->len : 0;
  guint n_more = diagnostic->n_candidates - n_listed;

  kiln_image_show_severity (GTK_IMAGE (icon), diagnostic->severity);
  lead_to (add_row (self, icon, text), diagnostic);

  for (guint i = 0; i < n_listed; i++)
    add_candidate (self, diagnostic->candidates->pdata[i]);
  if (n_more > 0)
    {
      g_autofree char *more = g_strdup_printf (
          ngettext ("Perhaps at %u more line", "Perhaps at one of %u more lines", n_more), n_more);

      add_inner_row (self, "view-more-horizontal-symbolic", more);
    }
  return 1 + n_listed;
}

static void
add_saved_source (KilnExplanationView *self, const KilnExplanation *explanation)
{
  gboolean is_here = explanation->is_saved_source_here;
  g_autofree char *text = g_strdup_printf (
      is_here
          ? _ ("Open the source that the application saved: %s")
          : _ ("The application saved its source as %s. Ask for that file, and choose it as the source."),
      explanation->saved_source);
  GtkListBoxRow *row =
      add_row (self,
               gtk_image_new_from_icon_name (is_here ? "document-open-symbolic"
                                                     : "dialog-information-symbolic"),
               text);

  gtk_list_box_row_set_activatable (row, is_here);
  g_object_set_data_full (G_OBJECT (row), "source", g_strdup (explanation->saved_source), g_free);
}

static gboolean
has_unplaced_line (GPtrArray *diagnostics)
{
  for (guint i = 0; i < diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = diagnostics->pdata[i];

      if (diagnostic->severity != KILN_SEVERITY_NOTE && diagnostic->line > 0 &&
          diagnostic->place.path == NULL && diagnostic->n_candidates == 0 &&
          !kiln_log_name_is_drivers (diagnostic->file))
        return TRUE;
    }
  return FALSE;
}

static void
update (KilnExplanationView *self)
{
  const KilnExplanation *explanation = kiln_foreign_log_get_explanation (self->log);
  g_autofree char *source = kiln_foreign_log_dup_source_name (self->log);
  GPtrArray *diagnostics;
  guint n_shown = 0;

  kiln_list_box_remove_from (self->list, 0);
  if (explanation == NULL)
    return;

  diagnostics = explanation->diagnostics;
  for (guint i = 0; i < explanation->hints->len; i++)
    add_remark (self, ((const KilnHint *) explanation->hints->pdata[i])->text);
  if (diagnostics->len == 0)
    add_remark (self, _ ("Kiln finds no error or warning in this log."));

  for (guint n_rows = 0; n_shown < diagnostics->len && n_rows < MAX_ROWS; n_shown++)
    n_rows += add_diagnostic (self, diagnostics->pdata[n_shown]);
  if (n_shown < diagnostics->len)
    add_remark (self, _ ("The rest are listed under Problems."));

  if (source == NULL && explanation->saved_source != NULL)
    add_saved_source (self, explanation);
  else if (source == NULL && has_unplaced_line (diagnostics))
    add_remark (
        self,
        _ ("To see these at their lines, open their program, or choose the source that the driver got."));
}

static void
on_row_activated (KilnExplanationView *self, GtkListBoxRow *row)
{
  const KilnDiagnostic *diagnostic = g_object_get_data (G_OBJECT (row), "diagnostic");
  g_autofree char *source = g_strdup (g_object_get_data (G_OBJECT (row), "source"));

  if (diagnostic != NULL)
    kiln_foreign_log_reveal (self->log, diagnostic);
  else if (source != NULL)
    kiln_foreign_log_use_dump (self->log, source);
}

static void
kiln_explanation_view_dispose (GObject *object)
{
  g_clear_object (&KILN_EXPLANATION_VIEW (object)->log);

  G_OBJECT_CLASS (kiln_explanation_view_parent_class)->dispose (object);
}

static void
kiln_explanation_view_class_init (KilnExplanationViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_explanation_view_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/explain/kiln-explanation-view.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnExplanationView, list);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
kiln_explanation_view_init (KilnExplanationView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_explanation_view_bind (KilnExplanationView *self, KilnForeignLog *log)
{
  self->log = g_object_ref (log);
  g_signal_connect_object (log, "notify::explanation", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
}
