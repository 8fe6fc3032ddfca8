#include "config.h"

#include "ui/features/capture/kiln-capture-actions.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/capture/kiln-capture-dialog.h"

#define DATA_KEY "kiln-capture-actions"

typedef struct
{
  KilnCaptureJob *job;
  KilnOpener *opener; /* The window keeps it alive. */
  GtkWidget *dialog;  /* This is NULL while the dialog is closed. */
  gboolean is_asking;
  gboolean is_closing;
} Capturing;

static void
capturing_free (Capturing *self)
{
  g_object_unref (self->job);
  g_free (self);
}

static Capturing *
get_capturing (gpointer window)
{
  return g_object_get_data (window, DATA_KEY);
}

static gboolean
is_running (Capturing *self)
{
  return kiln_capture_job_get_capturer (self->job) != NULL;
}

static void
on_dialog_closed (GtkWidget *window)
{
  Capturing *self = get_capturing (window);

  self->dialog = NULL;
  if (is_running (self) && !self->is_closing && gtk_widget_get_visible (window))
    kiln_show_lasting_toast (window, _ ("The capture goes on"), _ ("_Show"), "win.capture");
}

static void
show_dialog (GtkWidget *window)
{
  Capturing *self = get_capturing (window);

  if (self->dialog != NULL)
    return;

  self->dialog = kiln_capture_dialog_show (window, self->job);
  g_signal_connect_object (self->dialog, "unrealize", G_CALLBACK (on_dialog_closed), window,
                           G_CONNECT_SWAPPED);
}

static void
on_ended (GtkWidget *window)
{
  Capturing *self = get_capturing (window);
  const KilnCaptureSummary *summary = kiln_capture_job_get_summary (self->job);
  const char *project = summary != NULL ? summary->project : NULL;

  /* An error stays on show, since the user counts on the capture. */
  if (self->is_closing && summary != NULL)
    {
      if (self->dialog != NULL)
        kiln_close_dialog (self->dialog);
      kiln_close_window (GTK_WINDOW (window));
      return;
    }

  self->is_closing = FALSE;
  if (project != NULL)
    kiln_opener_open_trusted (self->opener, project);
  if (self->dialog == NULL)
    kiln_show_lasting_toast (
        window, project != NULL ? _ ("The capture is ready") : _ ("Nothing was captured"),
        _ ("_Details"), "win.capture");
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) window = user_data;
  Capturing *self = get_capturing (window);

  self->is_asking = FALSE;
  if (!g_str_equal (kiln_ask_finish (result), "stop"))
    return;
  if (!is_running (self))
    {
      kiln_close_window (GTK_WINDOW (window));
      return;
    }

  show_dialog (window);
  self->is_closing = TRUE;
  kiln_capture_job_stop (self->job);
}

static gboolean
on_close_request (GtkWidget *window)
{
  const KilnResponse responses[] = { { "stop", _ ("_Stop and Close"), ADW_RESPONSE_DESTRUCTIVE },
                                     { NULL } };
  Capturing *self = get_capturing (window);

  if (!is_running (self))
    return GDK_EVENT_PROPAGATE;

  if (!self->is_asking)
    kiln_ask_async (self->dialog != NULL ? self->dialog : window, _ ("Stop the Application?"),
                    _ ("Kiln is still capturing. It can stop the application, save all that it has "
                       "recorded so far, and then close."),
                    NULL, responses, on_answered, g_object_ref (window));
  self->is_asking = TRUE;
  return GDK_EVENT_STOP;
}

void
kiln_capture_actions_install (GActionMap *actions, GtkWindow *window, KilnOpener *opener)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new ("capture", NULL);
  Capturing *self = g_new0 (Capturing, 1);

  self->job = kiln_capture_job_new ();
  self->opener = opener;
  g_object_set_data_full (G_OBJECT (window), DATA_KEY, self, (GDestroyNotify) capturing_free);

  g_signal_connect_object (self->job, "ended", G_CALLBACK (on_ended), window,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), NULL);
  g_signal_connect_object (action, "activate", G_CALLBACK (show_dialog), window, G_CONNECT_SWAPPED);
  g_action_map_add_action (actions, G_ACTION (action));
}
