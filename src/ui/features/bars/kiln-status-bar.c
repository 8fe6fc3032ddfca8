#include "config.h"

#include "ui/features/bars/kiln-status-bar.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/features/bars/kiln-result-button.h"

struct _KilnStatusBar
{
  AdwBin parent_instance;

  GtkButton *results_button;
  GtkBox *results;
  GtkWidget *outdated;
  GtkWidget *cancel_button;
  GtkLabel *cursor;
};

G_DEFINE_FINAL_TYPE (KilnStatusBar, kiln_status_bar, ADW_TYPE_BIN)

static void
list_results (KilnStatusBar *self, guint position, guint removed, guint added, GListModel *results)
{
  kiln_box_remove_all (self->results);
  for (guint i = 0; i < g_list_model_get_n_items (results); i++)
    {
      g_autoptr (KilnResult) result = g_list_model_get_item (results, i);

      gtk_box_append (self->results, kiln_result_button_new (result));
    }
}

static void
update_progress (KilnStatusBar *self, GParamSpec *pspec, KilnScheduler *scheduler)
{
  gtk_widget_set_visible (self->cancel_button, kiln_scheduler_is_busy (scheduler));
  gtk_widget_set_visible (self->outdated, kiln_scheduler_is_outdated (scheduler) &&
                                              !kiln_scheduler_is_waiting (scheduler));
}

static void
update_counts (KilnStatusBar *self, KilnProblemList *problems)
{
  g_autofree char *counts = kiln_problem_list_dup_counts (problems, NULL);
  const char *label = counts != NULL ? counts : _ ("Results");

  gtk_button_set_label (self->results_button, label);
  kiln_set_accessible_name (self->results_button, label);
}

static void
kiln_status_bar_class_init (KilnStatusBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/bars/kiln-status-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnStatusBar, results_button);
  gtk_widget_class_bind_template_child (widget_class, KilnStatusBar, results);
  gtk_widget_class_bind_template_child (widget_class, KilnStatusBar, outdated);
  gtk_widget_class_bind_template_child (widget_class, KilnStatusBar, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, KilnStatusBar, cursor);
}

static void
kiln_status_bar_init (KilnStatusBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_status_bar_bind (KilnStatusBar *self, KilnScheduler *scheduler, KilnProblemList *problems)
{
  g_signal_connect_object (kiln_scheduler_get_results (scheduler), "items-changed",
                           G_CALLBACK (list_results), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (scheduler, "notify::busy", G_CALLBACK (update_progress), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (scheduler, "notify::waiting", G_CALLBACK (update_progress), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (scheduler, "notify::outdated", G_CALLBACK (update_progress), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (problems, "changed", G_CALLBACK (update_counts), self,
                           G_CONNECT_SWAPPED);
  list_results (self, 0, 0, 0, kiln_scheduler_get_results (scheduler));
  update_progress (self, NULL, scheduler);
  update_counts (self, problems);
}

void
kiln_status_bar_show_cursor (KilnStatusBar *self, GtkTextView *view)
{
  g_autofree char *text = NULL;

  if (view != NULL)
    {
      KilnPosition position = kiln_cursor_get_position (view);

      /* Translators: short for “Line” and “Column”. */
      text = g_strdup_printf (_ ("Ln %u, Col %u"), position.line, position.character);
    }
  kiln_label_show_text (self->cursor, text);
}
