#pragma once

#include "ui/editor/kiln-front-editor.h"
#include "workbench/assembly/kiln-asm-watch.h"

G_BEGIN_DECLS

/* KilnSpillMarks tints the lines that spill in the editor in front, and names the devices. */
#define KILN_TYPE_SPILL_MARKS (kiln_spill_marks_get_type ())
G_DECLARE_FINAL_TYPE (KilnSpillMarks, kiln_spill_marks, KILN, SPILL_MARKS, GObject)

KilnSpillMarks *
kiln_spill_marks_new (KilnFrontEditor *front, KilnScheduler *scheduler, KilnAsmWatch *watch);

G_END_DECLS
