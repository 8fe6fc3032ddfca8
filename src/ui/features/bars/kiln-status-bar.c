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
  GtkWidget *programs_button;
  GtkImage *programs_icon;
  GtkLabel *programs_label;

  KilnScheduler *scheduler;
  KilnOverview *overview;
};

G_DEFINE_FINAL_TYPE (KilnStatusBar, kiln_status_bar, ADW_TYPE_BIN)

static void
list_results (KilnStatusBar *self, guint position, guint removed, guint added, GListModel *results)
{
  kiln_box_remove_all (self->results);
  for (guint i = 0; i < g_list_model_get_n_items (results); i++)
    {
      g_autoptr (KilnResult) result = g_list_model_get_item (results, i);

      gtk_box_append (self->results, kiln_result_button_new (result, self->overview));
    }
}

static void
update_progress (KilnStatusBar *self)
{
  KilnScheduler *scheduler = self->scheduler;

  gtk_widget_set_visible (self->cancel_button, kiln_scheduler_is_busy (scheduler) ||
                                                   kiln_overview_is_busy (self->overview));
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
update_programs (KilnStatusBar *self)
{
  guint n_programs = g_list_model_get_n_items (G_LIST_MODEL (self->overview));
  guint n_broken = kiln_overview_count_broken (self->overview);
  guint n_built =
      n_programs - MIN (n_programs, n_broken + kiln_overview_count_unbuilt (self->overview));
  gboolean is_done = n_built == n_programs;
  g_autofree char *text =
      n_broken > 0 ? g_strdup_printf (ngettext ("%u of %u programs is broken",
                                                "%u of %u programs are broken", n_broken),
                                      n_broken, n_programs)
                   : g_strdup_printf (
                         ngettext ("%u of %u program built", "%u of %u programs built", n_programs),
                         n_built, n_programs);
  const char *pending =
      kiln_overview_is_busy (self->overview) ? "content-loading-symbolic" : "list-remove-symbolic";

  if (n_broken > 0)
    kiln_image_show_severity (self->programs_icon, KILN_SEVERITY_ERROR);
  else if (is_done)
    kiln_image_show_icon (self->programs_icon, "object-select-symbolic", "success");
  else
    kiln_image_show_icon (self->programs_icon, pending, "dim-label");
  gtk_label_set_text (self->programs_label, text);
  kiln_set_accessible_name (self->programs_button, text);
  gtk_widget_set_visible (self->programs_button, n_programs > 0);
}

static void
kiln_status_bar_finalize (GObject *object)
{
  g_clear_object (&KILN_STATUS_BAR (object)->overview);
  g_clear_object (&KILN_STATUS_BAR (object)->scheduler);

  G_OBJECT_CLASS (kiln_status_bar_parent_class)->finalize (object);
}

static void
kiln_status_bar_class_init (KilnStatusBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_status_bar_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/bars/kiln-status-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnStatusBar, results_button);
  gtk_widget_class_bind_template_child (widget_class, KilnStatusBar, results);
  gtk_widget_class_bind_template_child (widget_class, KilnStatusBar, outdated);
  gtk_widget_class_bind_template_child (widget_class, KilnStatusBar, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, KilnStatusBar, cursor);
  gtk_widget_class_bind_template_child (widget_class, KilnStatusBar, programs_button);
  gtk_widget_class_bind_template_child (widget_class, KilnStatusBar, programs_icon);
  gtk_widget_class_bind_template_child (widget_class, KilnStatusBar, programs_label);
}

static void
kiln_status_bar_init (KilnStatusBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_status_bar_bind (KilnStatusBar *self,
                      KilnScheduler *scheduler,
                      KilnOverview *overview,
                      KilnProblemList *problems)
{
  self->scheduler = g_object_ref (scheduler);
  self->overview = g_object_ref (overview);
  g_signal_connect_object (overview, "notify::busy", G_CALLBACK (update_progress), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (overview, "notify", G_CALLBACK (update_programs), self,
                           G_CONNECT_SWAPPED);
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
  update_progress (self);
  update_counts (self, problems);
  update_programs (self);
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
