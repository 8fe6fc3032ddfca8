#pragma once

#include "helpers/worker/kiln-refusal.h"

G_BEGIN_DECLS

/* Loads the driver @library and no other. Returns the cl_device_id of each device of its
 * platforms. */
GPtrArray *kiln_loader_load (const char *library, const char *scratch, KilnRefusal *failure);

/* Returns a digest of the path, size and time of each loaded library. A driver's version stays the
 * same when it is rebuilt, or when the LLVM under it is replaced. */
char *kiln_loader_digest_libraries (void);

/* Returns the paths of the loaded libraries, as a floating "aay". */
GVariant *kiln_loader_list_libraries (void);

/* A confined driver finds no GPUs, so its other devices move up. This puts the one with @name back
 * at the @index that the engine knows it by. */
void kiln_loader_keep_place (GPtrArray *devices, guint index, const char *name);

G_END_DECLS
