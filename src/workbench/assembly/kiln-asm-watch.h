#pragma once

#include "core/asm/kiln-asm-table.h"
#include "workbench/assembly/kiln-asm-side.h"

G_BEGIN_DECLS

/* A KilnAsmWatch holds what the window shows of assembly: one side or two, and their table. The
 * first side takes the program's present profile, and follows the chosen devices until the user
 * gives it a target.
 *
 * :wanted (gboolean) makes it build, and look for the offline devices
 * :comparing (gboolean) adds the second side
 * :targets (GArray) is notified also when a side is given another target or profile
 * :kernel (string), :table (KilnAsmTable), :busy and :stale (gboolean) as their getters below */
#define KILN_TYPE_ASM_WATCH (kiln_asm_watch_get_type ())
G_DECLARE_FINAL_TYPE (KilnAsmWatch, kiln_asm_watch, KILN, ASM_WATCH, GObject)

KilnAsmWatch *kiln_asm_watch_new (KilnScheduler *scheduler, KilnDeviceSelection *devices);

KilnAsmSide *kiln_asm_watch_get_side (KilnAsmWatch *self, guint side);
gboolean kiln_asm_watch_is_comparing (KilnAsmWatch *self);

/* Returns the KilnAsmTargets that there are. */
const GArray *kiln_asm_watch_get_targets (KilnAsmWatch *self);
void kiln_asm_watch_aim (KilnAsmWatch *self,
                         guint side,
                         const KilnAsmTarget *target,
                         const char *profile);

/* Returns the profiles that the second side can take, of which a lone file has none. */
GStrv kiln_asm_watch_dup_profiles (KilnAsmWatch *self);

/* Returns the names of the kernels on either side, sorted. */
GStrv kiln_asm_watch_dup_kernels (KilnAsmWatch *self);

/* The kernel is the only one that is shown, or NULL for all. While the program has no kernel of the
 * name that was set, it is NULL too. */
const char *kiln_asm_watch_get_kernel (KilnAsmWatch *self);
void kiln_asm_watch_set_kernel (KilnAsmWatch *self, const char *kernel);

/* The table is never NULL. It is made in a thread, so it follows the sides a moment later. */
KilnAsmTable *kiln_asm_watch_get_table (KilnAsmWatch *self);

gboolean kiln_asm_watch_is_busy (KilnAsmWatch *self);
gboolean kiln_asm_watch_is_stale (KilnAsmWatch *self);

G_END_DECLS
