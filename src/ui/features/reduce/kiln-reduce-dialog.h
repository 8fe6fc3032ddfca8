#pragma once

#include <adwaita.h>

#include "ui/features/reduce/kiln-reduce-job.h"

G_BEGIN_DECLS

/* A KilnReduceDialog asks which failure to reduce, and shows the progress and the outcome. Closing
 * it stops. */
#define KILN_TYPE_REDUCE_DIALOG (kiln_reduce_dialog_get_type ())
G_DECLARE_FINAL_TYPE (KilnReduceDialog, kiln_reduce_dialog, KILN, REDUCE_DIALOG, AdwBin)

/* There must be a program and a chosen device, and the models must outlive @parent. */
void kiln_reduce_dialog_show (GtkWidget *parent, const KilnReduceModels *models);

G_END_DECLS
