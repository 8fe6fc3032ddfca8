#pragma once

#include "ui/features/reduce/kiln-reduce-job.h"

G_BEGIN_DECLS

/* Adds "reduce", whose dialog opens over @parent. The models must outlive that. */
void kiln_reduce_actions_install (GActionMap *actions,
                                  GtkWidget *parent,
                                  const KilnReduceModels *models);

G_END_DECLS
