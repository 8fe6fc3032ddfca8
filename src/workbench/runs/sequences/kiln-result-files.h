#pragma once

#include "workbench/runs/kiln-launcher.h"

G_BEGIN_DECLS

/* Writes a buffer's @array in the format that @path asks for. A picture takes the shape @picture.
 * It blocks. */
gboolean
kiln_buffer_write_file (KilnArray *array, KilnShape picture, const char *path, GError **error);

/* A *missing result* is an expected file that does not exist yet. A stranger's set-up could name
 * any path, so only those count that lie in the set-up's folder and are not hidden. */

/* Gives the KilnBindings of those among the expectations of @setup. */
void kiln_missing_results_find_async (const KilnSetup *setup,
                                      GCancellable *cancellable,
                                      GAsyncReadyCallback callback,
                                      gpointer user_data);
GPtrArray *kiln_missing_results_find_finish (GAsyncResult *result, GError **error);

/* Replays @run, and writes the missing results of its set-up. It never replaces a file. */
void kiln_missing_results_create_async (KilnLauncher *launcher,
                                        const KilnRun *run,
                                        GCancellable *cancellable,
                                        GAsyncReadyCallback callback,
                                        gpointer user_data);
gboolean kiln_missing_results_create_finish (GAsyncResult *result, GError **error);

G_END_DECLS
