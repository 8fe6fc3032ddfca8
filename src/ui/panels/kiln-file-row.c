#include "kiln-file-row.h"

#include "kiln-widgets.h"

struct _KilnFileRow
{
  GtkListBoxRow parent_instance;

  GtkLabel *name;
  GtkLabel *errors;
  GtkLabel *warnings;

  char *path;
};

G_DEFINE_FINAL_TYPE (KilnFileRow, kiln_file_row, GTK_TYPE_LIST_BOX_ROW)

static void
show_count (GtkLabel *label, guint count)
{
  g_autofree char *text = count > 0 ? g_strdup_printf ("%u", count) : NULL;

  kiln_label_show_text (label, text);
}

static void
update_counts (KilnFileRow *self, KilnProblemList *problems)
{
  guint n_errors = kiln_problem_list_count (problems, self->path, KILN_SEVERITY_ERROR);
  guint n_warnings = kiln_problem_list_count (problems, self->path, KILN_SEVERITY_WARNING);
  g_autofree char *counts = kiln_problem_list_dup_counts (problems, self->path);
  g_autofree char *name = g_strjoin (", ", gtk_label_get_text (self->name), counts, NULL);

  show_count (self->errors, n_errors);
  show_count (self->warnings, n_warnings);
  kiln_set_accessible_name (self, name);
}

static void
kiln_file_row_finalize (GObject *object)
{
  g_free (KILN_FILE_ROW (object)->path);

  G_OBJECT_CLASS (kiln_file_row_parent_class)->finalize (object);
}

static void
kiln_file_row_class_init (KilnFileRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_file_row_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/panels/kiln-file-row.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnFileRow, name);
  gtk_widget_class_bind_template_child (widget_class, KilnFileRow, errors);
  gtk_widget_class_bind_template_child (widget_class, KilnFileRow, warnings);
}

static void
kiln_file_row_init (KilnFileRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
kiln_file_row_new (const char *path, const char *folder, KilnProblemList *problems)
{
  KilnFileRow *self = g_object_new (KILN_TYPE_FILE_ROW, NULL);
  g_autofree char *name = kiln_path_for_display (path, folder);

  self->path = g_strdup (path);
  gtk_label_set_text (self->name, name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), name);
  g_signal_connect_object (problems, "changed", G_CALLBACK (update_counts), self,
                           G_CONNECT_SWAPPED);
  update_counts (self, problems);
  return GTK_WIDGET (self);
}

const char *
kiln_file_row_get_path (KilnFileRow *self)
{
  return self->path;
}
