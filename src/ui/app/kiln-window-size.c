#include "config.h"

#include "ui/app/kiln-window-size.h"

static gboolean
on_close_request (GtkWindow *window, KilnSettings *settings)
{
  int width, height;

  gtk_window_get_default_size (window, &width, &height);
  g_object_set (settings, "window-width", MAX (width, 0), "window-height", MAX (height, 0),
                "window-maximized", gtk_window_is_maximized (window), NULL);
  return GDK_EVENT_PROPAGATE;
}

void
kiln_window_size_remember (GtkWindow *window, KilnSettings *settings)
{
  gboolean maximized;
  int width, height;

  g_object_get (settings, "window-width", &width, "window-height", &height, "window-maximized",
                &maximized, NULL);
  if (width > 0 && height > 0)
    gtk_window_set_default_size (window, width, height);
  if (maximized)
    gtk_window_maximize (window);

  g_signal_connect_object (window, "close-request", G_CALLBACK (on_close_request), settings, 0);
}
