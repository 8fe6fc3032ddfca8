#include "ui/app/kiln-results-panel.h"

#include "ui/base/kiln-widgets.h"
#include "ui/features/devices/kiln-kernels-panel.h"
#include "ui/features/panels/kiln-log-panel.h"
#include "ui/features/panels/kiln-problems-panel.h"
#include "ui/features/search/kiln-search-panel.h"

struct _KilnResultsPanel
{
  AdwBin parent_instance;

  GtkScrolledWindow *scroller;
  GtkWidget *switcher;
  GtkMenuButton *pages_button;
  GMenu *pages_menu;
  GtkStack *stack;
  KilnProblemsPanel *problems;
  KilnMatrixPanel *builds;
  KilnKernelsPanel *kernels;
  KilnLogPanel *log;
  KilnSearchPanel *search;
  GtkStackPage *no_device;

  gboolean had_problems;
};

enum
{
  PAGE_WANTED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (KilnResultsPanel, kiln_results_panel, ADW_TYPE_BIN)

void
kiln_results_panel_add_page (KilnResultsPanel *self,
                             GtkWidget *page,
                             const char *name,
                             const char *title)
{
  gtk_stack_add_titled (self->stack, page, name, title);
}

void
kiln_results_panel_show_page (KilnResultsPanel *self, const char *name)
{
  static const char *const tall[] = { "output",   "marks", "capture", "costs",
                                      "assembly", "tune",  NULL };

  gtk_stack_set_visible_child_name (self->stack, name);
  g_signal_emit (self, signals[PAGE_WANTED], 0, g_strv_contains (tall, name));
}

GtkWidget *
kiln_results_panel_get_page (KilnResultsPanel *self, const char *name)
{
  return gtk_stack_get_child_by_name (self->stack, name);
}

const char *
kiln_results_panel_get_page_name (KilnResultsPanel *self)
{
  return gtk_stack_get_visible_child_name (self->stack);
}

void
kiln_results_panel_remove_page (KilnResultsPanel *self, const char *name)
{
  if (g_str_equal (gtk_stack_get_visible_child_name (self->stack), name))
    gtk_stack_set_visible_child_name (self->stack, "problems");
  gtk_stack_remove (self->stack, gtk_stack_get_child_by_name (self->stack, name));
}

/* Where the tabs do not fit, a menu of the pages stands in for them. */
static gboolean
update_switcher (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  KilnResultsPanel *self = KILN_RESULTS_PANEL (widget);
  GtkAdjustment *room = gtk_scrolled_window_get_hadjustment (self->scroller);
  gboolean fit = gtk_adjustment_get_upper (room) <= gtk_adjustment_get_page_size (room);
  GtkStackPage *page = gtk_stack_get_page (self->stack, gtk_stack_get_visible_child (self->stack));

  /* While the tabs are hidden they get no room, and GTK does not give them any when they return. */
  if (fit && !gtk_widget_get_child_visible (self->switcher))
    gtk_widget_queue_allocate (gtk_widget_get_parent (self->switcher));
  gtk_widget_set_child_visible (self->switcher, fit);
  gtk_widget_set_visible (GTK_WIDGET (self->pages_button), !fit);
  gtk_menu_button_set_label (self->pages_button, gtk_stack_page_get_title (page));
  return G_SOURCE_REMOVE;
}

/* Widgets cannot come or go while they are being laid out. */
static void
queue_update_switcher (GtkWidget *widget)
{
  gtk_widget_add_tick_callback (widget, update_switcher, NULL, NULL);
}

static void
list_pages (GtkMenuButton *button, gpointer user_data)
{
  KilnResultsPanel *self = user_data;
  g_autoptr (GListModel) pages = G_LIST_MODEL (gtk_stack_get_pages (self->stack));

  g_menu_remove_all (self->pages_menu);
  for (guint i = 0; i < g_list_model_get_n_items (pages); i++)
    {
      g_autoptr (GObject) item = g_list_model_get_item (pages, i);
      GtkStackPage *page = GTK_STACK_PAGE (item);

      if (gtk_stack_page_get_visible (page))
        kiln_menu_append_text (self->pages_menu, gtk_stack_page_get_title (page), "results.show",
                               g_variant_new_string (gtk_stack_page_get_name (page)));
    }
}

static void
show_named_page (GtkWidget *widget, const char *action, GVariant *name)
{
  gtk_stack_set_visible_child_name (KILN_RESULTS_PANEL (widget)->stack,
                                    g_variant_get_string (name, NULL));
}

static void
on_problems_changed (KilnResultsPanel *self, GListModel *problems)
{
  gboolean has_problems = g_list_model_get_n_items (problems) > 0;
  const char *page = gtk_stack_get_visible_child_name (self->stack);

  /* Work on any other page brings problems on its way, and must not be pushed aside by them. */
  gboolean is_in_use =
      gtk_widget_get_mapped (GTK_WIDGET (self)) &&
      !g_strv_contains ((const char *[]){ "problems", "kernels", "log", "no-device", NULL }, page);

  if (has_problems && !self->had_problems && !is_in_use)
    kiln_results_panel_show_page (self, "problems");
  self->had_problems = has_problems;
}

static void
on_devices_changed (KilnResultsPanel *self, KilnDeviceSelection *devices)
{
  gboolean has_none = kiln_device_selection_has_none_available (devices);

  if (has_none == gtk_stack_page_get_visible (self->no_device))
    return;

  gtk_stack_page_set_visible (self->no_device, has_none);
  if (has_none)
    kiln_results_panel_show_page (self, "no-device");
  else
    gtk_stack_set_visible_child_name (self->stack, "problems");
}

static void
kiln_results_panel_class_init (KilnResultsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  signals[PAGE_WANTED] = g_signal_new ("page-wanted", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST,
                                       0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
  gtk_widget_class_install_action (widget_class, "results.show", "s", show_named_page);

  g_type_ensure (KILN_TYPE_KERNELS_PANEL);
  g_type_ensure (KILN_TYPE_LOG_PANEL);
  g_type_ensure (KILN_TYPE_MATRIX_PANEL);
  g_type_ensure (KILN_TYPE_PROBLEMS_PANEL);
  g_type_ensure (KILN_TYPE_SEARCH_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/app/kiln-results-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnResultsPanel, scroller);
  gtk_widget_class_bind_template_child (widget_class, KilnResultsPanel, switcher);
  gtk_widget_class_bind_template_child (widget_class, KilnResultsPanel, pages_button);
  gtk_widget_class_bind_template_child (widget_class, KilnResultsPanel, pages_menu);
  gtk_widget_class_bind_template_child (widget_class, KilnResultsPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnResultsPanel, problems);
  gtk_widget_class_bind_template_child (widget_class, KilnResultsPanel, builds);
  gtk_widget_class_bind_template_child (widget_class, KilnResultsPanel, kernels);
  gtk_widget_class_bind_template_child (widget_class, KilnResultsPanel, log);
  gtk_widget_class_bind_template_child (widget_class, KilnResultsPanel, search);
  gtk_widget_class_bind_template_child (widget_class, KilnResultsPanel, no_device);
}

static void
kiln_results_panel_init (KilnResultsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->pages_button, list_pages, self, NULL);
  g_signal_connect_object (gtk_scrolled_window_get_hadjustment (self->scroller), "changed",
                           G_CALLBACK (queue_update_switcher), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->stack, "notify::visible-child", G_CALLBACK (queue_update_switcher),
                           self, G_CONNECT_SWAPPED);
}

void
kiln_results_panel_bind (KilnResultsPanel *self, KilnWorkspace *workspace, KilnOpener *opener)
{
  KilnScheduler *scheduler = kiln_workspace_get_scheduler (workspace);

  kiln_problems_panel_bind (self->problems, kiln_workspace_get_problems (workspace),
                            kiln_workspace_get_programs (workspace), scheduler,
                            kiln_workspace_get_engine (workspace), opener);
  kiln_kernels_panel_bind (self->kernels, scheduler);
  kiln_log_panel_bind (self->log, scheduler);
  kiln_matrix_panel_bind (self->builds, kiln_workspace_get_scheduler (workspace));
  kiln_search_panel_bind (self->search, kiln_workspace_get_documents (workspace),
                          kiln_workspace_get_programs (workspace), opener);
  g_signal_connect_object (kiln_workspace_get_problems (workspace), "changed",
                           G_CALLBACK (on_problems_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_workspace_get_devices (workspace), "changed",
                           G_CALLBACK (on_devices_changed), self, G_CONNECT_SWAPPED);
  on_devices_changed (self, kiln_workspace_get_devices (workspace));
}

void
kiln_results_panel_offer_debugging (KilnResultsPanel *self, KilnDebugger *debugger)
{
  kiln_problems_panel_offer_debugging (self->problems, debugger);
}

void
kiln_results_panel_step_problem (KilnResultsPanel *self, gboolean forward)
{
  kiln_results_panel_show_page (self, "problems");
  kiln_problems_panel_step (self->problems, forward);
}

void
kiln_results_panel_show_builds (KilnResultsPanel *self)
{
  kiln_results_panel_show_page (self, "builds");
}

KilnMatrixPanel *
kiln_results_panel_get_builds (KilnResultsPanel *self)
{
  return self->builds;
}

void
kiln_results_panel_show_log (KilnResultsPanel *self, const char *device_id)
{
  kiln_log_panel_select (self->log, device_id);
  kiln_results_panel_show_page (self, "log");
}

void
kiln_results_panel_show_search (KilnResultsPanel *self, GtkTextView *view)
{
  kiln_results_panel_show_page (self, "search");
  kiln_search_panel_start (self->search, view);
}
