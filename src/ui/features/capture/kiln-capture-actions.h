#pragma once

#include <gtk/gtk.h>

#include "ui/documents/kiln-opener.h"

G_BEGIN_DECLS

/* Adds the action "capture" to @actions. A capture goes on while its dialog is closed, opens once
 * it is written, and keeps @window from closing until then. */
void kiln_capture_actions_install (GActionMap *actions, GtkWindow *window, KilnOpener *opener);

G_END_DECLS
