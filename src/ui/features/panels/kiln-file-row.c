#include "ui/features/panels/kiln-file-row.h"

#include "engine/triage/kiln-summary.h"
#include "ui/base/kiln-widgets.h"

struct _KilnFileRow
{
  GtkListBoxRow parent_instance;

  GtkTreeExpander *expander;
  GtkLabel *name;
  GtkLabel *errors;
  GtkLabel *warnings;

  KilnIncludeTree *tree;
  KilnProblemList *problems;
  char *path;
  char *shown_path;
};

G_DEFINE_FINAL_TYPE (KilnFileRow, kiln_file_row, GTK_TYPE_LIST_BOX_ROW)

static void
show_count (GtkLabel *label, guint count)
{
  g_autofree char *text = count > 0 ? g_strdup_printf ("%u", count) : NULL;

  kiln_label_show_text (label, text);
}

/* The folder comes after the name, so that a narrow row cuts the folder first. */
static void
show_name (KilnFileRow *self)
{
  g_autofree char *name = g_path_get_basename (self->shown_path);
  g_autofree char *folder = g_path_get_dirname (self->shown_path);
  g_autofree char *markup =
      g_markup_printf_escaped ("%s  <span alpha='55%%' size='small'>%s</span>", name, folder);

  if (g_str_equal (folder, "."))
    gtk_label_set_text (self->name, name);
  else
    gtk_label_set_markup (self->name, markup);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), self->shown_path);
}

static guint
count_problems (KilnFileRow *self, KilnSeverity severity)
{
  GtkTreeListRow *row = gtk_tree_expander_get_list_row (self->expander);

  if (row != NULL && gtk_tree_list_row_get_expanded (row))
    return kiln_problem_list_count (self->problems, self->path, severity);
  return kiln_include_tree_count_problems (self->tree, self->path, self->problems, severity);
}

static void
update_counts (KilnFileRow *self)
{
  guint n_errors = count_problems (self, KILN_SEVERITY_ERROR);
  guint n_warnings = count_problems (self, KILN_SEVERITY_WARNING);
  g_autofree char *counts = kiln_summarize_counts (n_errors, n_warnings);
  g_autofree char *name = g_strjoin (", ", self->shown_path, counts, NULL);

  show_count (self->errors, n_errors);
  show_count (self->warnings, n_warnings);
  kiln_set_accessible_name (self, name);
}

/* The focus is on the row, so the expander's own keys do not reach it. */
static gboolean
set_expanded (GtkWidget *widget, GVariant *expanded, gpointer user_data)
{
  gtk_tree_list_row_set_expanded (gtk_tree_expander_get_list_row (KILN_FILE_ROW (widget)->expander),
                                  g_variant_get_boolean (expanded));
  return TRUE;
}

static void
kiln_file_row_finalize (GObject *object)
{
  KilnFileRow *self = KILN_FILE_ROW (object);

  g_object_unref (self->tree);
  g_object_unref (self->problems);
  g_free (self->path);
  g_free (self->shown_path);

  G_OBJECT_CLASS (kiln_file_row_parent_class)->finalize (object);
}

static void
kiln_file_row_class_init (KilnFileRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_file_row_finalize;

  gtk_widget_class_add_binding (widget_class, GDK_KEY_Right, 0, set_expanded, "b", TRUE);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Left, 0, set_expanded, "b", FALSE);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/panels/kiln-file-row.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnFileRow, expander);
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
kiln_file_row_new (KilnIncludeTree *tree,
                   GtkTreeListRow *row,
                   const char *folder,
                   KilnProblemList *problems)
{
  KilnFileRow *self = g_object_new (KILN_TYPE_FILE_ROW, NULL);
  g_autoptr (GtkStringObject) item = gtk_tree_list_row_get_item (row);
  const char *path = gtk_string_object_get_string (item);

  self->tree = g_object_ref (tree);
  self->problems = g_object_ref (problems);
  self->path = g_strdup (path);
  gtk_tree_expander_set_list_row (self->expander, row);
  self->shown_path = kiln_path_for_display (path, folder);
  show_name (self);
  g_signal_connect_object (problems, "changed", G_CALLBACK (update_counts), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (row, "notify::expanded", G_CALLBACK (update_counts), self,
                           G_CONNECT_SWAPPED);
  update_counts (self);
  return GTK_WIDGET (self);
}

const char *
kiln_file_row_get_path (KilnFileRow *self)
{
  return self->path;
}
