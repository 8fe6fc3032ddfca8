#pragma once

#include <gtk/gtk.h>

#include "workbench/runs/kiln-launcher.h"

G_BEGIN_DECLS

/* KilnRunActions are the actions "run", "run-here", "check" and "cancel-run". They tell the
 * launcher's form which function the cursor is in. */
#define KILN_TYPE_RUN_ACTIONS (kiln_run_actions_get_type ())
G_DECLARE_FINAL_TYPE (KilnRunActions, kiln_run_actions, KILN, RUN_ACTIONS, GObject)

/* Adds them to @map, which owns the result. */
KilnRunActions *kiln_run_actions_install (GActionMap *map, KilnLauncher *launcher);

/* Call it when the cursor moves. @buffer is the text on show, or NULL. */
void kiln_run_actions_note_cursor (KilnRunActions *self, GtkTextBuffer *buffer);

G_END_DECLS
