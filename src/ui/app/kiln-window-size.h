#pragma once

#include <gtk/gtk.h>

#include "ui/base/kiln-settings.h"

G_BEGIN_DECLS

/* Gives @window the size of the one that was closed last, and stores its own when it closes. */
void kiln_window_size_remember (GtkWindow *window, KilnSettings *settings);

G_END_DECLS
