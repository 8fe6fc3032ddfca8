#pragma once

#include "engine/kiln-engine.h"
#include "workbench/runs/kiln-run-sources.h"

G_BEGIN_DECLS

/* Lets a command read from top to bottom. Pass kiln_await_store() and the address of a NULL result
 * to an asynchronous call; kiln_await() runs the main loop until that result is there. */
void kiln_await_store (GObject *source, GAsyncResult *result, gpointer slot);
GAsyncResult *kiln_await (GAsyncResult **slot);

/* Asks every driver of this machine for its devices. */
void kiln_await_local_devices (KilnEngine *engine);

/* Cooks all that @setup has to build. */
KilnRunSources *kiln_await_sources (KilnProgram *program,
                                    KilnUnsavedTexts *texts,
                                    const KilnSetup *setup,
                                    GError **error);

/* Stops the workers, so that none is left when the command returns to the shell. */
void kiln_await_workers (KilnEngine *engine);

/* Returns the KilnHints of @build as they are to be shown. One about a feature names all devices
 * that have it, so this also asks the drivers that choosing the devices did not need. */
GPtrArray *kiln_await_hints (KilnEngine *engine, const KilnBuild *build);

G_END_DECLS
