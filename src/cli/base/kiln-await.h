#pragma once

#include "engine/kiln-engine.h"

G_BEGIN_DECLS

/* Lets a command read from top to bottom. Pass kiln_await_store() and the address of a NULL result
 * to an asynchronous call; kiln_await() runs the main loop until that result is there. */
void kiln_await_store (GObject *source, GAsyncResult *result, gpointer slot);
GAsyncResult *kiln_await (GAsyncResult **slot);

/* Stops the workers, so that none is left when the command returns to the shell. */
void kiln_await_workers (KilnEngine *engine);

/* The KilnHints of @build as they are to be shown. One about a feature names all devices that have
 * it, so the drivers that it did not take to choose the devices are asked too. */
GPtrArray *kiln_await_hints (KilnEngine *engine, const KilnBuild *build);

G_END_DECLS
