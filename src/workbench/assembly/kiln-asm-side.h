#pragma once

#include "engine/asm/kiln-assembler.h"
#include "workbench/builds/kiln-scheduler.h"

G_BEGIN_DECLS

/* A KilnAsmSide keeps the active program's assembly on one target, under one profile, in step with
 * the scheduler's cooks.
 *
 * :result (KilnAsmResult), :failure (string) and :busy (gboolean) as their getters below */
#define KILN_TYPE_ASM_SIDE (kiln_asm_side_get_type ())
G_DECLARE_FINAL_TYPE (KilnAsmSide, kiln_asm_side, KILN, ASM_SIDE, GObject)

/* @worker is the flag that gives it a worker of its own. */
KilnAsmSide *kiln_asm_side_new (KilnScheduler *scheduler, KilnBuildFlags worker);

/* It builds nothing unless it is wanted, and catches up when it is wanted again. */
void kiln_asm_side_set_wanted (KilnAsmSide *self, gboolean wanted);

/* The target may have no device. A NULL profile is the one that the program has at the time. */
const KilnAsmTarget *kiln_asm_side_get_target (KilnAsmSide *self);
const char *kiln_asm_side_get_profile (KilnAsmSide *self);
void kiln_asm_side_aim (KilnAsmSide *self, const KilnAsmTarget *target, const char *profile);

/* Returns the newest result that has an assembly, or NULL. It outlasts edits that do not build. */
KilnAsmResult *kiln_asm_side_get_result (KilnAsmSide *self);

/* Returns where a line of that result is after the edits since. */
guint kiln_asm_side_follow (KilnAsmSide *self, const KilnPlace *place);

/* Returns why the newest text has no assembly, or NULL. */
const char *kiln_asm_side_get_failure (KilnAsmSide *self);
gboolean kiln_asm_side_is_busy (KilnAsmSide *self);

/* Returns whether the result is of anything but the present text and options. */
gboolean kiln_asm_side_is_stale (KilnAsmSide *self);

G_END_DECLS
