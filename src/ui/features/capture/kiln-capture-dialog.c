#include "config.h"

#include "ui/features/capture/kiln-capture-dialog.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "core/kiln-sandbox.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"

#define PROGRESS_INTERVAL_MS 200

struct _KilnCaptureDialog
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkWidget *fields[KILN_N_CAPTURE_FIELDS];
  GtkWidget *outside_row;
  GtkSwitch *outside;
  GtkSwitch *data;
  GtkSwitch *refusal;
  GtkExpander *limits;
  GtkLabel *problem;
  GtkWidget *spinner;
  GtkLabel *headline;
  GtkWidget *report_scroller;
  GtkLabel *report;
  GtkWidget *output_frame;
  GtkTextView *output;
  GtkButton *stop_button;
  GtkWidget *again_button;
  GtkWidget *show_button;

  KilnCaptureJob *job;
  KilnCaptureField chosen_field; /* A file chooser is open for this one. */
  guint progress_id;
};

G_DEFINE_FINAL_TYPE (KilnCaptureDialog, kiln_capture_dialog, ADW_TYPE_BIN)

/* The form */

static void
store_form (KilnCaptureDialog *self)
{
  KilnCaptureForm *form = kiln_capture_job_get_form (self->job);

  for (guint i = 0; i < KILN_N_CAPTURE_FIELDS; i++)
    kiln_take_string (&form->fields[i],
                      g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->fields[i]))));
  form->no_data = !gtk_switch_get_active (self->data);
  form->refuses_binaries = gtk_switch_get_active (self->refusal);
  form->is_outside = gtk_switch_get_active (self->outside);
}

static void
fill_form (KilnCaptureDialog *self)
{
  const KilnCaptureForm *form = kiln_capture_job_get_form (self->job);

  kiln_capture_job_renew_proposal (self->job);
  for (guint i = 0; i < KILN_N_CAPTURE_FIELDS; i++)
    gtk_editable_set_text (GTK_EDITABLE (self->fields[i]), form->fields[i]);
  gtk_switch_set_active (self->data, !form->no_data);
  gtk_switch_set_active (self->refusal, form->refuses_binaries);
  gtk_switch_set_active (self->outside, form->is_outside);

  /* A filter that is out of sight would be forgotten. */
  gtk_expander_set_expanded (self->limits, *form->fields[KILN_CAPTURE_FIELD_KERNELS] != '\0' ||
                                               *form->fields[KILN_CAPTURE_FIELD_LAUNCHES] != '\0');
}

static void
show_form (KilnCaptureDialog *self)
{
  KilnCaptureField field;
  const char *error = kiln_capture_job_get_error (self->job, &field);

  if (error == NULL)
    field = KILN_CAPTURE_FIELD_COMMAND;
  for (guint i = 0; i < KILN_N_CAPTURE_FIELDS; i++)
    kiln_entry_show_error (self->fields[i], self->problem, NULL);
  kiln_entry_show_error (self->fields[field], self->problem, error);
  if (field >= KILN_CAPTURE_FIELD_KERNELS)
    gtk_expander_set_expanded (self->limits, TRUE);
  gtk_stack_set_visible_child_name (self->stack, "form");
  gtk_widget_grab_focus (self->fields[field]);
}

static void
on_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnCaptureDialog) self = user_data;
  g_auto (GStrv) paths = kiln_choose_finish (result);
  g_autofree char *text = paths != NULL ? g_filename_display_name (paths[0]) : NULL;

  if (text != NULL && self->job != NULL)
    gtk_editable_set_text (GTK_EDITABLE (self->fields[self->chosen_field]), text);
}

static void
choose (KilnCaptureDialog *self, KilnCaptureField field, KilnChoose what, const char *title)
{
  g_autofree char *near = NULL;

  store_form (self);
  near = kiln_capture_job_dup_folder (self->job, field);
  self->chosen_field = field;
  kiln_choose_async (GTK_WIDGET (self), what, title, near, on_chosen, g_object_ref (self));
}

static void
choose_working_folder (KilnCaptureDialog *self)
{
  choose (self, KILN_CAPTURE_FIELD_WORKING_FOLDER, KILN_CHOOSE_FOLDER,
          _ ("Choose the Working Folder"));
}

static void
choose_folder (KilnCaptureDialog *self)
{
  choose (self, KILN_CAPTURE_FIELD_FOLDER, KILN_CHOOSE_NEW_FILE,
          _ ("Choose Where to Save the Capture"));
}

/* The run */

static void
scroll_to_end (GtkAdjustment *adjustment)
{
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_upper (adjustment));
}

static void
show_output (KilnCaptureDialog *self)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->output);
  g_autofree char *output = kiln_capture_job_dup_output (self->job);
  g_autofree char *shown = NULL;

  g_object_get (buffer, "text", &shown, NULL);
  if (g_str_equal (output, shown))
    return;

  gtk_text_buffer_set_text (buffer, output, -1);
  gtk_text_view_scroll_mark_onscreen (self->output, gtk_text_buffer_get_insert (buffer));
}

static const char *
describe_phase (KilnCaptureDialog *self, KilnCapturerPhase phase)
{
  if (phase == KILN_CAPTURER_CONVERTING)
    return _ ("Writing the Capture");
  if (kiln_capture_job_is_stopping (self->job))
    return _ ("Waiting for the Application to End");
  if (phase == KILN_CAPTURER_LINGERING)
    return _ ("Waiting for the Application’s Other Processes");
  return _ ("Capturing");
}

static void
show_progress (gpointer user_data)
{
  KilnCaptureDialog *self = user_data;
  KilnCapturer *capturer = kiln_capture_job_get_capturer (self->job);
  KilnCapturerPhase phase = kiln_capturer_get_phase (capturer);
  g_autofree char *progress = kiln_capturer_dup_progress (capturer);

  g_clear_handle_id (&self->progress_id, g_source_remove);
  gtk_label_set_text (self->headline, describe_phase (self, phase));
  gtk_label_set_text (self->report, progress);
  gtk_button_set_label (self->stop_button,
                        kiln_capture_job_is_stopping (self->job) ? _ ("_Kill") : _ ("_Stop"));
  gtk_widget_set_sensitive (GTK_WIDGET (self->stop_button), phase != KILN_CAPTURER_CONVERTING);
  show_output (self);
}

static void
show_summary (KilnCaptureDialog *self, const KilnCaptureSummary *summary)
{
  g_autofree char *text = kiln_capture_job_dup_report (self->job);

  gtk_label_set_text (self->headline, summary->project != NULL ? _ ("The Capture Is Ready")
                                                               : _ ("Nothing Was Captured"));
  gtk_label_set_text (self->report, text);
  show_output (self);
}

/* Shows the page for the job as it is, and moves the focus there. */
static void
show_page (KilnCaptureDialog *self)
{
  const KilnCaptureSummary *summary = kiln_capture_job_get_summary (self->job);
  gboolean is_running = kiln_capture_job_get_capturer (self->job) != NULL;
  gboolean has_project = summary != NULL && summary->project != NULL;

  g_clear_handle_id (&self->progress_id, g_source_remove);
  if (is_running)
    show_progress (self);
  else if (summary != NULL)
    show_summary (self, summary);
  else
    {
      show_form (self);
      return;
    }

  gtk_widget_set_vexpand (self->report_scroller, !is_running);
  gtk_widget_set_vexpand (self->output_frame, is_running);
  gtk_widget_set_visible (
      self->output_frame,
      is_running || gtk_text_buffer_get_char_count (gtk_text_view_get_buffer (self->output)) > 0);
  gtk_widget_set_visible (self->spinner, is_running);
  gtk_widget_set_visible (GTK_WIDGET (self->stop_button), is_running);
  gtk_widget_set_visible (self->again_button, !is_running);
  gtk_widget_set_visible (self->show_button, has_project);
  gtk_stack_set_visible_child_name (self->stack, "run");
  gtk_widget_grab_focus (is_running    ? GTK_WIDGET (self->output)
                         : has_project ? self->show_button
                                       : self->again_button);
}

/* An application may print much faster than the text can be laid out. */
static void
on_job_changed (KilnCaptureDialog *self)
{
  if (self->progress_id == 0 && kiln_capture_job_get_capturer (self->job) != NULL)
    self->progress_id = g_timeout_add_once (PROGRESS_INTERVAL_MS, show_progress, self);
}

static void
start (KilnCaptureDialog *self)
{
  store_form (self);
  kiln_capture_job_start (self->job);
  show_page (self);
}

static void
stop (KilnCaptureDialog *self)
{
  kiln_capture_job_stop (self->job);
}

static void
go_back (KilnCaptureDialog *self)
{
  kiln_capture_job_reset (self->job);
  fill_form (self);
  show_page (self);
}

/* The dialog has closed. An end that the user has seen is not shown again. */
static void
kiln_capture_dialog_unroot (GtkWidget *widget)
{
  KilnCaptureDialog *self = KILN_CAPTURE_DIALOG (widget);

  if (self->job != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->job, self);
      store_form (self);
      kiln_capture_job_reset (self->job);
    }
  g_clear_handle_id (&self->progress_id, g_source_remove);
  g_clear_object (&self->job);

  GTK_WIDGET_CLASS (kiln_capture_dialog_parent_class)->unroot (widget);
}

static void
kiln_capture_dialog_class_init (KilnCaptureDialogClass *klass)
{
  static const char *const fields[KILN_N_CAPTURE_FIELDS] = {
    "command", "working_folder", "folder", "kernels", "launches", "budget",
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->unroot = kiln_capture_dialog_unroot;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/capture/kiln-capture-dialog.ui");
  for (gssize i = 0; i < KILN_N_CAPTURE_FIELDS; i++)
    gtk_widget_class_bind_template_child_full (widget_class, fields[i], FALSE,
                                               G_STRUCT_OFFSET (KilnCaptureDialog, fields) +
                                                   i * (gssize) sizeof (GtkWidget *));
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureDialog, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureDialog, outside_row);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureDialog, outside);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureDialog, data);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureDialog, refusal);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureDialog, limits);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureDialog, headline);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureDialog, report_scroller);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureDialog, report);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureDialog, output_frame);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureDialog, output);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureDialog, stop_button);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureDialog, again_button);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureDialog, show_button);
  gtk_widget_class_bind_template_callback (widget_class, choose_folder);
  gtk_widget_class_bind_template_callback (widget_class, choose_working_folder);
  gtk_widget_class_bind_template_callback (widget_class, go_back);
  gtk_widget_class_bind_template_callback (widget_class, kiln_close_dialog);
  gtk_widget_class_bind_template_callback (widget_class, start);
  gtk_widget_class_bind_template_callback (widget_class, stop);
}

static void
kiln_capture_dialog_init (KilnCaptureDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_visible (self->outside_row, kiln_sandbox_detect () != KILN_SANDBOX_NONE);
  g_signal_connect (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->output)),
                    "notify::page-size", G_CALLBACK (scroll_to_end), NULL);
  g_object_bind_property (self->data, "active", self->fields[KILN_CAPTURE_FIELD_BUDGET],
                          "sensitive", G_BINDING_SYNC_CREATE);
}

GtkWidget *
kiln_capture_dialog_show (GtkWidget *parent, KilnCaptureJob *job)
{
  KilnCaptureDialog *self = g_object_new (KILN_TYPE_CAPTURE_DIALOG, NULL);

  kiln_show_dialog (parent, _ ("Capture an Application"), GTK_WIDGET (self), 620, 500);
  self->job = g_object_ref (job);
  g_signal_connect_swapped (job, "changed", G_CALLBACK (on_job_changed), self);
  g_signal_connect_swapped (job, "ended", G_CALLBACK (show_page), self);
  fill_form (self);
  show_page (self);
  return GTK_WIDGET (self);
}
