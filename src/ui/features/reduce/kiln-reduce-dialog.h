#pragma once

#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

/* Asks which failure to reduce, and shows the progress and the outcome. Closing it stops. */
#define KILN_TYPE_REDUCE_DIALOG (kiln_reduce_dialog_get_type ())
G_DECLARE_FINAL_TYPE (KilnReduceDialog, kiln_reduce_dialog, KILN, REDUCE_DIALOG, AdwBin)

/* @window has a program and a chosen device. */
void kiln_reduce_dialog_show (KilnWindow *window);

G_END_DECLS
