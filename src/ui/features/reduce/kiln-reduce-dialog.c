#include "config.h"

#include "ui/features/reduce/kiln-reduce-dialog.h"

#include <glib/gi18n.h>

#include "engine/run/kiln-runner.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"
#include "workbench/runs/kiln-replay.h"

#define PROGRESS_INTERVAL_MS 200

/* These are the items of the row that says what to keep. */
enum
{
  KIND_FAILURE,
  KIND_DIFFERENCE,
};

struct _KilnReduceDialog
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkLabel *purpose;
  AdwComboRow *kind;
  AdwComboRow *device;
  AdwComboRow *rival;   /* its last item is the device itself */
  AdwComboRow *witness; /* its first item is no device */
  GtkEditable *match;
  GtkLabel *problem;
  GtkWidget *start_button;
  GtkProgressBar *bar;
  GtkLabel *progress;
  GtkWidget *stop_button;
  GtkLabel *summary;
  GtkWidget *done_button;

  KilnReduceModels models;
  GPtrArray *results;   /* KilnResult of each item of @device */
  GPtrArray *witnesses; /* every other KilnDevice, with the ticked offline ones last */
  guint n_rivals;       /* So many of the @witnesses can run a kernel. */
  KilnReduceJob *job;
  guint progress_id;
};

G_DEFINE_FINAL_TYPE (KilnReduceDialog, kiln_reduce_dialog, ADW_TYPE_BIN)

static void
show_page (KilnReduceDialog *self, const char *name, GtkWidget *focus)
{
  gtk_stack_set_visible_child_name (self->stack, name);
  gtk_widget_grab_focus (focus);
}

static KilnResult *
get_result (KilnReduceDialog *self)
{
  return g_ptr_array_index (self->results, adw_combo_row_get_selected (self->device));
}

static gboolean
show_progress (gpointer data)
{
  KilnReduceDialog *self = data;
  KilnReducer *reducer = kiln_reduce_job_get_reducer (self->job);
  g_autofree char *text = reducer != NULL ? kiln_reducer_dup_progress (reducer) : NULL;
  double fraction = reducer != NULL ? kiln_reducer_get_fraction (reducer) : 0;

  gtk_label_set_text (self->progress, text != NULL ? text : _ ("Cooking…"));
  if (fraction > 0)
    gtk_progress_bar_set_fraction (self->bar, fraction);
  else
    gtk_progress_bar_pulse (self->bar);
  return G_SOURCE_CONTINUE;
}

static void
on_ended (KilnReduceDialog *self)
{
  g_autoptr (KilnReduceJob) job = g_steal_pointer (&self->job);
  const KilnReduction *reduction = kiln_reduce_job_get_reduction (job);
  g_autofree char *summary = reduction != NULL ? kiln_reduction_describe (reduction) : NULL;

  g_clear_handle_id (&self->progress_id, g_source_remove);
  if (reduction != NULL)
    {
      gtk_label_set_text (self->summary, summary);
      show_page (self, "done", self->done_button);
    }
  else
    {
      kiln_label_show_text (self->problem, kiln_reduce_job_get_error (job)->message);
      show_page (self, "setup", self->start_button);
    }
}

static gboolean
wants_difference (KilnReduceDialog *self)
{
  return adw_combo_row_get_selected (self->kind) == KIND_DIFFERENCE;
}

static KilnReduceGoal
get_goal (KilnReduceDialog *self)
{
  KilnReduceGoal goal = { get_result (self), .match = gtk_editable_get_text (self->match) };
  guint witness = adw_combo_row_get_selected (self->witness);
  guint rival = adw_combo_row_get_selected (self->rival);

  if (wants_difference (self))
    goal.rival = rival < self->n_rivals ? g_ptr_array_index (self->witnesses, rival)
                                        : kiln_result_get_device (goal.result);
  else if (witness > 0)
    goal.witness = g_ptr_array_index (self->witnesses, witness - 1);
  return goal;
}

static void
start (KilnReduceDialog *self)
{
  const KilnReduceGoal goal = get_goal (self);

  if (self->job != NULL || kiln_program_list_get_active (self->models.programs) == NULL)
    return;

  self->job = kiln_reduce_job_start (GTK_WIDGET (self), &self->models, &goal);
  g_signal_connect_object (self->job, "ended", G_CALLBACK (on_ended), self, G_CONNECT_SWAPPED);
  self->progress_id = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  show_progress (self);
  show_page (self, "running", self->stop_button);
}

static void
stop (KilnReduceDialog *self)
{
  if (self->job != NULL)
    kiln_reduce_job_stop (self->job);
}

/* What the window's own last build showed, or NULL. */
static char *
describe_failure (KilnResult *result)
{
  KilnBuild *build = kiln_result_get_build (result);
  GPtrArray *warnings = kiln_kernel_survey_get_warnings (kiln_result_get_survey (result));
  g_autoptr (KilnFailure) failure = build != NULL ? kiln_failure_new (build, NULL, NULL) : NULL;

  if (failure != NULL)
    return kiln_failure_describe (failure);
  if (warnings != NULL && warnings->len > 0)
    return g_strdup (((KilnDiagnostic *) warnings->pdata[0])->message);
  return NULL;
}

static char *
describe_launch (KilnReduceDialog *self)
{
  const KilnSetup *setup =
      kiln_setup_form_get_setup (kiln_launcher_get_form (self->models.launcher));

  if (setup == NULL)
    return g_strdup (_ ("With the default launch"));
  return g_strdup_printf (_ ("With the set-up “%s”"), setup->name);
}

static void
show_kind (KilnReduceDialog *self)
{
  gboolean differs = wants_difference (self);
  g_autofree char *seen = differs ? describe_launch (self) : describe_failure (get_result (self));
  g_autoptr (GError) error = NULL;
  gboolean can_start = !differs || kiln_engine_find_checker (self->models.engine, &error) != NULL;

  gtk_label_set_text (
      self->purpose,
      differs ? _ ("Shrinks a copy of the kernel while its results still differ. Each step is "
                   "checked for undefined behaviour.")
              : _ ("Shrinks a copy of the program and its options while the same crash, error or "
                   "time-out remains."));
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->device),
                                 differs ? _ ("Result _On") : _ ("_Fails On"));
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->device),
                               seen != NULL ? seen : _ ("No failure has been seen here"));
  gtk_widget_set_visible (GTK_WIDGET (self->rival), differs);
  gtk_widget_set_visible (GTK_WIDGET (self->match), !differs);
  gtk_widget_set_visible (GTK_WIDGET (self->witness), !differs);
  gtk_widget_set_sensitive (self->start_button, can_start);
  kiln_label_show_text (self->problem, can_start ? NULL : error->message);
}

/* Returns the run that the Run page shows, if its result is wrong or disputed. */
static const KilnRunEntry *
get_odd_run (KilnReduceDialog *self)
{
  const KilnRunEntry *entry =
      kiln_run_list_get_selected (kiln_launcher_get_runs (self->models.launcher));

  return entry != NULL && entry->odd_one != NULL ? entry : NULL;
}

static gboolean
has_recorded_launch (KilnReduceDialog *self, KilnDevice *device)
{
  KilnProgram *program = kiln_program_list_get_active (self->models.programs);
  const KilnSetup *setup =
      kiln_setup_form_get_setup (kiln_launcher_get_form (self->models.launcher));

  return program != NULL && setup != NULL &&
         kiln_launch_was_recorded_on (kiln_program_get_setups (program), setup, device);
}

/* The likeliest rival is the opponent of the odd run, then the device that recorded the launch, and
 * else another ticked device. */
static void
offer_rivals (KilnReduceDialog *self)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  const KilnRunEntry *odd = get_odd_run (self);
  guint selected = self->n_rivals;
  guint opponent;

  for (guint i = 0; i < self->n_rivals; i++)
    {
      gtk_string_list_append (labels, kiln_device_get_label (self->witnesses->pdata[i]));
      if (kiln_device_selection_has (self->models.devices, self->witnesses->pdata[i]))
        selected = MIN (selected, i);
    }
  for (guint i = self->n_rivals; i-- > 0;)
    if (has_recorded_launch (self, self->witnesses->pdata[i]))
      selected = i;
  if (odd != NULL && odd->opponent != NULL &&
      g_ptr_array_find (self->witnesses, odd->opponent->device, &opponent))
    selected = opponent;
  gtk_string_list_append (labels, C_ ("device", "Itself, Unoptimized"));
  adw_combo_row_set_model (self->rival, G_LIST_MODEL (labels));
  adw_combo_row_set_selected (self->rival, selected);
}

static void
on_device_selected (KilnReduceDialog *self)
{
  GListModel *devices = G_LIST_MODEL (kiln_engine_get_devices (self->models.engine));
  const char *failing = kiln_device_get_id (kiln_result_get_device (get_result (self)));
  g_autoptr (GtkStringList) labels =
      gtk_string_list_new ((const char *[]){ C_ ("device", "None"), NULL });

  g_ptr_array_set_size (self->witnesses, 0);
  for (guint i = 0; i < g_list_model_get_n_items (devices); i++)
    {
      g_autoptr (KilnDevice) device = g_list_model_get_item (devices, i);

      if (!g_str_equal (kiln_device_get_id (device), failing))
        g_ptr_array_add (self->witnesses, g_steal_pointer (&device));
    }
  self->n_rivals = self->witnesses->len;
  for (guint i = 0; i < self->results->len; i++)
    {
      KilnDevice *device = kiln_result_get_device (self->results->pdata[i]);

      if (!kiln_device_can (device, KILN_CAN_RUN) &&
          !g_str_equal (kiln_device_get_id (device), failing))
        g_ptr_array_add (self->witnesses, g_object_ref (device));
    }

  for (guint i = 0; i < self->witnesses->len; i++)
    gtk_string_list_append (labels, kiln_device_get_label (self->witnesses->pdata[i]));
  adw_combo_row_set_model (self->witness, G_LIST_MODEL (labels));
  gtk_widget_set_sensitive (GTK_WIDGET (self->witness), self->witnesses->len > 0);
  offer_rivals (self);
  show_kind (self);
}

/* The first device whose build fails is selected, and else that of the odd run. */
static void
offer_devices (KilnReduceDialog *self, GListModel *results)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  const KilnRunEntry *odd = get_odd_run (self);
  guint selected = G_MAXUINT;
  guint otherwise = 0;

  for (guint i = 0; i < g_list_model_get_n_items (results); i++)
    {
      KilnResult *result = g_list_model_get_item (results, i);
      g_autofree char *failure = describe_failure (result);

      g_ptr_array_add (self->results, result);
      gtk_string_list_append (labels, kiln_device_get_label (kiln_result_get_device (result)));
      if (failure != NULL)
        selected = MIN (selected, i);
      if (odd != NULL && odd->run->device == kiln_result_get_device (result))
        otherwise = i;
    }

  adw_combo_row_set_model (self->device, G_LIST_MODEL (labels));
  adw_combo_row_set_selected (self->device, selected != G_MAXUINT ? selected : otherwise);
  if (selected == G_MAXUINT && odd != NULL)
    adw_combo_row_set_selected (self->kind, KIND_DIFFERENCE);
  g_signal_connect_object (self->kind, "notify::selected", G_CALLBACK (show_kind), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->device, "notify::selected", G_CALLBACK (on_device_selected), self,
                           G_CONNECT_SWAPPED);
  on_device_selected (self);
}

static void
kiln_reduce_dialog_dispose (GObject *object)
{
  KilnReduceDialog *self = KILN_REDUCE_DIALOG (object);

  stop (self);
  g_clear_object (&self->job);
  g_clear_handle_id (&self->progress_id, g_source_remove);
  g_clear_pointer (&self->results, g_ptr_array_unref);
  g_clear_pointer (&self->witnesses, g_ptr_array_unref);

  G_OBJECT_CLASS (kiln_reduce_dialog_parent_class)->dispose (object);
}

static void
kiln_reduce_dialog_class_init (KilnReduceDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_reduce_dialog_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/reduce/kiln-reduce-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnReduceDialog, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnReduceDialog, device);
  gtk_widget_class_bind_template_child (widget_class, KilnReduceDialog, purpose);
  gtk_widget_class_bind_template_child (widget_class, KilnReduceDialog, kind);
  gtk_widget_class_bind_template_child (widget_class, KilnReduceDialog, rival);
  gtk_widget_class_bind_template_child (widget_class, KilnReduceDialog, witness);
  gtk_widget_class_bind_template_child (widget_class, KilnReduceDialog, match);
  gtk_widget_class_bind_template_child (widget_class, KilnReduceDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, KilnReduceDialog, start_button);
  gtk_widget_class_bind_template_child (widget_class, KilnReduceDialog, bar);
  gtk_widget_class_bind_template_child (widget_class, KilnReduceDialog, progress);
  gtk_widget_class_bind_template_child (widget_class, KilnReduceDialog, stop_button);
  gtk_widget_class_bind_template_child (widget_class, KilnReduceDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, KilnReduceDialog, done_button);
  gtk_widget_class_bind_template_callback (widget_class, kiln_close_dialog);
  gtk_widget_class_bind_template_callback (widget_class, start);
  gtk_widget_class_bind_template_callback (widget_class, stop);
}

static void
kiln_reduce_dialog_init (KilnReduceDialog *self)
{
  self->results = g_ptr_array_new_with_free_func (g_object_unref);
  self->witnesses = g_ptr_array_new_with_free_func (g_object_unref);
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_reduce_dialog_show (GtkWidget *parent, const KilnReduceModels *models)
{
  KilnReduceDialog *self = g_object_new (KILN_TYPE_REDUCE_DIALOG, NULL);

  self->models = *models;
  offer_devices (self, kiln_scheduler_get_results (models->scheduler));
  kiln_show_dialog (parent, _ ("Reduce"), GTK_WIDGET (self), 520, 500);
  show_page (self, "setup",
             gtk_widget_is_sensitive (self->start_button) ? self->start_button
                                                          : GTK_WIDGET (self->kind));
}
