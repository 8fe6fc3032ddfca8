#include "ui/features/matrix/kiln-matrix-cell.h"

#include "ui/base/kiln-widgets.h"

struct _KilnMatrixCell
{
  GtkToggleButton parent_instance;

  GtkImage *icon;
  GtkLabel *problems;
  GtkLabel *brief;
};

G_DEFINE_FINAL_TYPE (KilnMatrixCell, kiln_matrix_cell, GTK_TYPE_TOGGLE_BUTTON)

static void
kiln_matrix_cell_class_init (KilnMatrixCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/matrix/kiln-matrix-cell.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnMatrixCell, icon);
  gtk_widget_class_bind_template_child (widget_class, KilnMatrixCell, problems);
  gtk_widget_class_bind_template_child (widget_class, KilnMatrixCell, brief);
}

static void
kiln_matrix_cell_init (KilnMatrixCell *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

char *
kiln_matrix_dup_cell_name (KilnMatrix *matrix, guint row, guint column)
{
  KilnDevice *device = kiln_result_get_device (kiln_matrix_get_result (matrix, row, column));

  return g_strjoin (" · ", kiln_device_get_label (device), kiln_matrix_get_profile (matrix, column),
                    NULL);
}

void
kiln_matrix_cell_show (KilnMatrixCell *self, KilnMatrix *matrix, guint row, guint column)
{
  KilnResult *result = kiln_matrix_get_result (matrix, row, column);
  g_autofree char *name = kiln_matrix_dup_cell_name (matrix, row, column);
  g_autofree char *brief = kiln_result_dup_brief (result);
  g_autofree char *summary = kiln_result_dup_summary (result);
  g_autofree char *problems =
      kiln_result_summarize_problems (result, kiln_matrix_get_column (matrix, column));
  g_autofree char *description = g_strjoin (" · ", name, summary, problems, NULL);

  kiln_image_show_result (self->icon, result);
  kiln_label_show_text (self->problems, problems);
  gtk_label_set_text (self->brief, brief);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), description);
  kiln_set_accessible_name (self, description);
}
