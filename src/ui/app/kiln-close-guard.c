#include "config.h"

#include "ui/app/kiln-close-guard.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"
#include "workbench/files/kiln-writes.h"

typedef struct
{
  gboolean waiting;
  gboolean asking;
  gboolean waived;
} Guard;

static Guard *
get_guard (gpointer window)
{
  return g_object_get_data (window, "kiln-close-guard");
}

static void
on_written (GObject *window, GAsyncResult *result, gpointer user_data)
{
  Guard *guard = get_guard (window);

  guard->waiting = FALSE;
  if (kiln_writes_wait_finish (result) && gtk_widget_get_visible (GTK_WIDGET (window)))
    kiln_close_window (GTK_WINDOW (window));
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWindow) window = user_data;
  Guard *guard = get_guard (window);

  guard->asking = FALSE;
  if (g_str_equal (kiln_ask_finish (result), "cancel") ||
      !gtk_widget_get_visible (GTK_WIDGET (window)))
    return;

  guard->waived = TRUE;
  kiln_close_window (window);
  guard->waived = FALSE;
}

static gboolean
on_close_request (GtkWindow *window)
{
  const KilnResponse responses[] = { { "close", _ ("Close _Anyway"), ADW_RESPONSE_DESTRUCTIVE },
                                     { NULL } };
  Guard *guard = get_guard (window);

  if (guard->waived || !kiln_writes_are_pending ())
    return GDK_EVENT_PROPAGATE;

  if (!guard->waiting)
    {
      guard->waiting = TRUE;
      kiln_writes_wait_async (window, on_written, NULL);
      kiln_show_toast (GTK_WIDGET (window), _ ("The window closes once the file is written"));
    }
  else if (!guard->asking)
    {
      guard->asking = TRUE;
      kiln_ask_async (GTK_WIDGET (window), _ ("Close Before the File Is Written?"),
                      _ ("Kiln is still writing a file. If it closes now, that file is not saved."),
                      NULL, responses, on_answered, g_object_ref (window));
    }
  return GDK_EVENT_STOP;
}

void
kiln_close_guard_install (GtkWindow *window)
{
  g_object_set_data_full (G_OBJECT (window), "kiln-close-guard", g_new0 (Guard, 1), g_free);
  g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), NULL);
}
