#include "config.h"

#include "ui/features/panels/kiln-log-panel.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"
#include "ui/documents/kiln-buffer-fill.h"
#include "workbench/files/kiln-cancellable.h"

struct _KilnLogPanel
{
  AdwBin parent_instance;

  GtkListBox *devices;
  GtkStack *stack;
  GtkLabel *empty_label;
  GtkTextView *view;

  GListModel *results;
  KilnBuild *shown;
  GCancellable *filling;
};

G_DEFINE_FINAL_TYPE (KilnLogPanel, kiln_log_panel, ADW_TYPE_BIN)

static GtkWidget *
create_row (gpointer result, gpointer user_data)
{
  const char *name = kiln_device_get_label (kiln_result_get_device (result));
  GtkWidget *label = gtk_label_new (name);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", label, NULL);

  gtk_label_set_xalign (GTK_LABEL (label), 0);
  kiln_set_accessible_name (row, name);
  return row;
}

static void
forget_shown (KilnLogPanel *self)
{
  kiln_cancellable_clear (&self->filling);
  g_clear_pointer (&self->shown, kiln_build_unref);
}

static void
on_filled (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnLogPanel *self = user_data;

  if (kiln_buffer_fill_finish (GTK_TEXT_BUFFER (source), result, NULL))
    gtk_text_view_set_buffer (self->view, GTK_TEXT_BUFFER (source));
}

static void
show_log (KilnLogPanel *self, KilnResult *result)
{
  KilnBuild *build = result != NULL ? kiln_result_get_build (result) : NULL;
  g_autoptr (GtkTextBuffer) buffer = NULL;

  if (build != NULL && build == self->shown)
    return;

  forget_shown (self);
  if (build == NULL || (*build->log == '\0' && *build->output == '\0'))
    {
      gtk_label_set_text (self->empty_label,
                          build == NULL ? _ ("Build a program to see the driver’s log.")
                                        : _ ("The driver wrote no log. Builds has the outcome."));
      gtk_stack_set_visible_child_name (self->stack, "empty");
      return;
    }

  self->shown = kiln_build_ref (build);
  self->filling = g_cancellable_new ();
  buffer = gtk_text_buffer_new (NULL);
  kiln_buffer_fill_async (buffer, kiln_result_dup_log (result), self->filling, on_filled, self);
  gtk_stack_set_visible_child_name (self->stack, "text");
}

static void
update (KilnLogPanel *self)
{
  g_autoptr (KilnResult) result = NULL;
  GtkListBoxRow *row;

  if (self->results == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  row = gtk_list_box_get_selected_row (self->devices);
  if (row != NULL)
    result = g_list_model_get_item (self->results, gtk_list_box_row_get_index (row));
  show_log (self, result);
}

static void
on_results_changed (KilnLogPanel *self)
{
  if (gtk_list_box_get_selected_row (self->devices) == NULL)
    gtk_list_box_select_row (self->devices, gtk_list_box_get_row_at_index (self->devices, 0));
  update (self);
}

static void
kiln_log_panel_dispose (GObject *object)
{
  KilnLogPanel *self = KILN_LOG_PANEL (object);

  forget_shown (self);
  g_clear_object (&self->results);

  G_OBJECT_CLASS (kiln_log_panel_parent_class)->dispose (object);
}

static void
kiln_log_panel_class_init (KilnLogPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_log_panel_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/panels/kiln-log-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnLogPanel, devices);
  gtk_widget_class_bind_template_child (widget_class, KilnLogPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnLogPanel, empty_label);
  gtk_widget_class_bind_template_child (widget_class, KilnLogPanel, view);
  gtk_widget_class_bind_template_callback (widget_class, update);
}

static void
kiln_log_panel_init (KilnLogPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_log_panel_bind (KilnLogPanel *self, KilnScheduler *scheduler)
{
  self->results = g_object_ref (kiln_scheduler_get_results (scheduler));
  gtk_list_box_bind_model (self->devices, self->results, create_row, NULL, NULL);
  g_signal_connect_object (scheduler, "results-changed", G_CALLBACK (on_results_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (on_results_changed), NULL);
}

void
kiln_log_panel_select (KilnLogPanel *self, const char *device_id)
{
  for (guint i = 0; i < g_list_model_get_n_items (self->results); i++)
    {
      g_autoptr (KilnResult) result = g_list_model_get_item (self->results, i);

      if (g_str_equal (kiln_device_get_id (kiln_result_get_device (result)), device_id))
        gtk_list_box_select_row (self->devices, gtk_list_box_get_row_at_index (self->devices, i));
    }
}
