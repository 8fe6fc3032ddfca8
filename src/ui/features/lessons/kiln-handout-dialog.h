#pragma once

#include <adwaita.h>

#include "workbench/lessons/kiln-lesson.h"

G_BEGIN_DECLS

/* A KilnHandoutDialog makes a handout, and then says what is in it. Closing it earlier stops that
 * and leaves no file. */
#define KILN_TYPE_HANDOUT_DIALOG (kiln_handout_dialog_get_type ())
G_DECLARE_FINAL_TYPE (KilnHandoutDialog, kiln_handout_dialog, KILN, HANDOUT_DIALOG, AdwBin)

/* The arguments are those of kiln_handout_make_async(). */
void kiln_handout_dialog_show (GtkWidget *parent,
                               KilnLesson *lesson,
                               const char *folder,
                               const KilnSitting *sitting);

G_END_DECLS
