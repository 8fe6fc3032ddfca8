#include "config.h"

#include "ui/features/panels/kiln-problems-panel.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"
#include "ui/features/panels/kiln-hint-list.h"
#include "ui/features/panels/kiln-problem-row.h"

struct _KilnProblemsPanel
{
  AdwBin parent_instance;

  KilnHintList *hints;
  GtkStack *stack;
  GtkLabel *empty_label;
  GtkListView *list;

  KilnProblemList *problems;
  KilnProgramList *programs;
  KilnScheduler *scheduler;
  KilnOpener *opener;
  guint start; /* This is where the active program's errors began at the last look. */
};

G_DEFINE_FINAL_TYPE (KilnProblemsPanel, kiln_problems_panel, ADW_TYPE_BIN)

/* A problem outside the active program can be mended only with its own program's help. */
static void
activate_program_of (KilnProblemsPanel *self, KilnProblem *problem)
{
  const char *name = kiln_problem_get_other_program (problem);
  const char *path = kiln_problem_get_path (problem);
  g_autoptr (KilnProgram) program = NULL;

  if (name == NULL || (path != NULL && kiln_program_list_active_has (self->programs, path)))
    return;

  program = kiln_program_find_sibling (kiln_program_list_get_active (self->programs), name, NULL);
  if (program != NULL)
    kiln_program_list_activate (self->programs, program);
}

static void
visit (KilnProblemsPanel *self, guint position)
{
  g_autoptr (KilnProblem) problem = g_list_model_get_item (G_LIST_MODEL (self->problems), position);
  g_autofree char *path = NULL;
  KilnPosition place;

  kiln_problem_list_set_current (self->problems, position);
  gtk_selection_model_select_item (gtk_list_view_get_model (self->list), position, TRUE);
  gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", position);

  /* The object may become another problem as soon as the active program changes. */
  path = g_strdup (kiln_problem_get_path (problem));
  place = kiln_problem_get_position (problem);
  activate_program_of (self, problem);
  if (path != NULL)
    kiln_opener_show (self->opener, path, place);
}

/* A problem with no place in the source has one in the log. */
static void
on_activated (KilnProblemsPanel *self, guint position)
{
  g_autoptr (KilnProblem) problem = g_list_model_get_item (G_LIST_MODEL (self->problems), position);
  g_autoptr (GPtrArray) devices = g_ptr_array_ref (kiln_problem_get_devices (problem));
  gboolean has_place = kiln_problem_get_path (problem) != NULL;

  visit (self, position);
  if (!has_place && devices->len > 0)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.show-log", "s",
                                kiln_device_get_id (g_ptr_array_index (devices, 0)));
}

static const char *
explain_emptiness (KilnProblemsPanel *self)
{
  KilnScheduler *scheduler = self->scheduler;

  if (kiln_program_list_get_active (self->programs) == NULL)
    return _ ("Open a program to see its errors and warnings.");
  if (g_list_model_get_n_items (kiln_scheduler_get_results (scheduler)) == 0)
    return _ ("Choose a device to see errors and warnings.");
  if (kiln_scheduler_is_busy (scheduler) || kiln_scheduler_is_waiting (scheduler))
    return _ ("No problems so far.");
  if (kiln_scheduler_is_outdated (scheduler) || !kiln_scheduler_has_build (scheduler))
    return _ ("Press Ctrl+B to build.");
  return _ ("No problems. Ctrl+E exports the cooked source.");
}

static void
update_emptiness (KilnProblemsPanel *self)
{
  gboolean empty = g_list_model_get_n_items (G_LIST_MODEL (self->problems)) == 0;

  gtk_label_set_text (self->empty_label, explain_emptiness (self));
  gtk_stack_set_visible_child_name (self->stack, empty ? "empty" : "list");
}

static void
on_problems_changed (KilnProblemsPanel *self, KilnProblemList *problems)
{
  guint start = kiln_problem_list_find_start (problems);

  /* The errors of other programs must not hide those of the active one. */
  if (start != self->start && start > 0 &&
      kiln_problem_list_get_current (problems) == KILN_NO_PROBLEM)
    gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", start);
  self->start = start;

  gtk_single_selection_set_selected (GTK_SINGLE_SELECTION (gtk_list_view_get_model (self->list)),
                                     kiln_problem_list_get_current (problems));
  update_emptiness (self);
}

static void
kiln_problems_panel_dispose (GObject *object)
{
  KilnProblemsPanel *self = KILN_PROBLEMS_PANEL (object);

  g_clear_object (&self->opener);
  g_clear_object (&self->problems);
  g_clear_object (&self->programs);
  g_clear_object (&self->scheduler);

  G_OBJECT_CLASS (kiln_problems_panel_parent_class)->dispose (object);
}

static void
kiln_problems_panel_class_init (KilnProblemsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_problems_panel_dispose;

  g_type_ensure (KILN_TYPE_HINT_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/panels/kiln-problems-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnProblemsPanel, hints);
  gtk_widget_class_bind_template_child (widget_class, KilnProblemsPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnProblemsPanel, empty_label);
  gtk_widget_class_bind_template_child (widget_class, KilnProblemsPanel, list);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
kiln_problems_panel_init (KilnProblemsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_list_leave_on_tab (self->list);
}

void
kiln_problems_panel_bind (KilnProblemsPanel *self,
                          KilnProblemList *problems,
                          KilnProgramList *programs,
                          KilnScheduler *scheduler,
                          KilnEngine *engine,
                          KilnOpener *opener)
{
  g_autoptr (GtkSingleSelection) selection =
      g_object_new (GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect", TRUE, "model",
                    problems, NULL);

  self->problems = g_object_ref (problems);
  self->programs = g_object_ref (programs);
  self->scheduler = g_object_ref (scheduler);
  self->opener = g_object_ref (opener);
  kiln_hint_list_bind (self->hints, scheduler, engine);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (selection));
  g_signal_connect_object (problems, "changed", G_CALLBACK (on_problems_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (scheduler, "notify", G_CALLBACK (update_emptiness), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_scheduler_get_results (scheduler), "items-changed",
                           G_CALLBACK (update_emptiness), self, G_CONNECT_SWAPPED);
  update_emptiness (self);
}

void
kiln_problems_panel_offer_debugging (KilnProblemsPanel *self, KilnDebugger *debugger)
{
  g_autoptr (GtkListItemFactory) factory = kiln_problem_row_factory_new (debugger);

  gtk_list_view_set_factory (self->list, factory);
}

void
kiln_problems_panel_step (KilnProblemsPanel *self, gboolean forward)
{
  guint position = kiln_problem_list_get_neighbour (self->problems, forward);

  if (position != GTK_INVALID_LIST_POSITION)
    visit (self, position);
}
