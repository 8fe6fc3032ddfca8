#pragma once

#include <gtk/gtk.h>

#include "ui/documents/kiln-program-list.h"

G_BEGIN_DECLS

/* A KilnProgramFinder lists the open programs whose titles hold what is typed, and makes the chosen
 * one active. */
#define KILN_TYPE_PROGRAM_FINDER (kiln_program_finder_get_type ())
G_DECLARE_FINAL_TYPE (KilnProgramFinder, kiln_program_finder, KILN, PROGRAM_FINDER, GtkPopover)

GtkWidget *kiln_program_finder_new (KilnProgramList *programs);

G_END_DECLS
