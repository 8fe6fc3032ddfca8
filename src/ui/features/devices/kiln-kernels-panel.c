#include "config.h"

#include "ui/features/devices/kiln-kernels-panel.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"
#include "ui/features/devices/kiln-table-row.h"

enum
{
  COLUMN_KERNEL,
  COLUMN_DEVICE,
  COLUMN_FIRST_FIGURE,
};

struct _KilnKernelsPanel
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkLabel *empty;
  GtkColumnView *table;
  GListStore *rows;

  GListModel *results;
};

G_DEFINE_FINAL_TYPE (KilnKernelsPanel, kiln_kernels_panel, ADW_TYPE_BIN)

static KilnTableRow *
make_row (const KilnKernel *kernel, KilnDevice *device)
{
  KilnTableRow *row = kiln_table_row_new ();
  gsize n_figures;
  const KilnFigure *figures = kiln_figure_list (&n_figures);

  kiln_table_row_add (row, g_strdup (kernel->name));
  kiln_table_row_add (row, g_strdup (kiln_device_get_label (device)));
  for (gsize i = 0; i < n_figures; i++)
    kiln_table_row_add (row, kiln_kernel_describe_trend (kernel, &figures[i]));
  kiln_table_row_add (row, kiln_kernel_describe_arguments (kernel));
  return row;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (kiln_table_row_get (*(KilnTableRow *const *) a, COLUMN_KERNEL),
                    kiln_table_row_get (*(KilnTableRow *const *) b, COLUMN_KERNEL));
}

static void
hide_untold_figures (KilnKernelsPanel *self, GPtrArray *rows)
{
  GListModel *columns = gtk_column_view_get_columns (self->table);

  for (guint index = COLUMN_FIRST_FIGURE; index < g_list_model_get_n_items (columns); index++)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, index);
      gboolean told = FALSE;

      for (guint i = 0; i < rows->len && !told; i++)
        told = kiln_table_row_get (rows->pdata[i], index) != NULL;
      gtk_column_view_column_set_visible (column, told);
    }
}

static void
update (KilnKernelsPanel *self)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_object_unref);
  gboolean looking = gtk_widget_get_mapped (GTK_WIDGET (self));
  gboolean busy = FALSE, answered = FALSE;

  for (guint i = 0; self->results != NULL && i < g_list_model_get_n_items (self->results); i++)
    {
      g_autoptr (KilnResult) result = g_list_model_get_item (self->results, i);
      KilnKernelSurvey *survey = kiln_result_get_survey (result);
      GPtrArray *kernels = kiln_kernel_survey_get_kernels (survey);

      kiln_kernel_survey_set_detailed (survey, looking);
      busy |= kiln_kernel_survey_is_busy (survey);
      answered |= kernels != NULL;
      for (guint j = 0; looking && kernels != NULL && j < kernels->len; j++)
        g_ptr_array_add (rows, make_row (kernels->pdata[j], kiln_result_get_device (result)));
    }
  if (!looking)
    return;

  /* The sort is stable, so a kernel's devices stay in their order. */
  g_ptr_array_sort (rows, compare_names);
  g_list_store_splice (self->rows, 0, g_list_model_get_n_items (G_LIST_MODEL (self->rows)),
                       rows->pdata, rows->len);
  hide_untold_figures (self, rows);

  gtk_stack_set_visible_child_name (self->stack, rows->len > 0 ? "table" : "empty");
  gtk_label_set_text (
      self->empty,
      busy ? _ ("Asking the drivers…")
      : answered ? _ ("The program has no kernel. Put “kernel” before a function to make it one.")
                 : _ ("Kernels are listed here once the program builds."));
}

static void
on_results_changed (KilnKernelsPanel *self, guint position, guint removed, guint added)
{
  for (guint i = position; i < position + added; i++)
    {
      g_autoptr (KilnResult) result = g_list_model_get_item (self->results, i);

      g_signal_connect_object (kiln_result_get_survey (result), "changed", G_CALLBACK (update),
                               self, G_CONNECT_SWAPPED);
    }
  update (self);
}

static void
kiln_kernels_panel_dispose (GObject *object)
{
  g_clear_object (&KILN_KERNELS_PANEL (object)->results);

  G_OBJECT_CLASS (kiln_kernels_panel_parent_class)->dispose (object);
}

static void
kiln_kernels_panel_class_init (KilnKernelsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_kernels_panel_dispose;

  g_type_ensure (KILN_TYPE_TABLE_ROW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/devices/kiln-kernels-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnKernelsPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnKernelsPanel, empty);
  gtk_widget_class_bind_template_child (widget_class, KilnKernelsPanel, table);
  gtk_widget_class_bind_template_child (widget_class, KilnKernelsPanel, rows);
  gtk_widget_class_bind_template_callback (widget_class, update);
}

static void
kiln_kernels_panel_init (KilnKernelsPanel *self)
{
  gsize n_figures;
  const KilnFigure *figures = kiln_figure_list (&n_figures);

  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_list_leave_on_tab (self->table);
  kiln_table_add_column (self->table, _ ("Kernel"), FALSE);
  kiln_table_add_column (self->table, _ ("Device"), FALSE);
  for (gsize i = 0; i < n_figures; i++)
    kiln_table_add_column (self->table, _ (figures[i].title), FALSE);
  kiln_table_add_column (self->table, _ ("Arguments"), FALSE);
}

void
kiln_kernels_panel_bind (KilnKernelsPanel *self, KilnScheduler *scheduler)
{
  self->results = g_object_ref (kiln_scheduler_get_results (scheduler));
  g_signal_connect_object (self->results, "items-changed", G_CALLBACK (on_results_changed), self,
                           G_CONNECT_SWAPPED);
  on_results_changed (self, 0, 0, g_list_model_get_n_items (self->results));
}
