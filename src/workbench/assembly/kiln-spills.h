#pragma once

#include "workbench/assembly/kiln-asm-watch.h"

G_BEGIN_DECLS

/* Maps each line of the file at @path that spills, by its present number, to a GPtrArray with the
 * label of each device on which it does. Those are the devices of the @scheduler's builds, and of
 * the first side of @watch while that is wanted. */
GHashTable *kiln_spills_find (KilnScheduler *scheduler, KilnAsmWatch *watch, const char *path);

G_END_DECLS
