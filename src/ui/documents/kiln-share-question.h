#pragma once

#include <gtk/gtk.h>

#include "workbench/builds/kiln-scheduler.h"

G_BEGIN_DECLS

/* Gives the cooked source to hand to other people. It first names the files in it from outside the
 * project, and asks whether the private ones go in. Giving up is G_IO_ERROR_CANCELLED. */
void kiln_share_cooked_async (GtkWidget *parent,
                              KilnScheduler *scheduler,
                              GAsyncReadyCallback callback,
                              gpointer user_data);
KilnCooked *kiln_share_cooked_finish (GAsyncResult *result, GError **error);

G_END_DECLS
