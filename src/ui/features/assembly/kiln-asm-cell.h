#pragma once

#include <gtk/gtk.h>

#include "core/asm/kiln-asm-table.h"

G_BEGIN_DECLS

/* A KilnAsmCell shows one side of a row: an instruction after the number of its source line. */
#define KILN_TYPE_ASM_CELL (kiln_asm_cell_get_type ())
G_DECLARE_FINAL_TYPE (KilnAsmCell, kiln_asm_cell, KILN, ASM_CELL, GtkBox)

/* Shows a @side of the row at @position, whose source line is now line @number of its file. */
void kiln_asm_cell_show (KilnAsmCell *self,
                         const KilnAsmTable *table,
                         guint position,
                         guint side,
                         guint number);

G_END_DECLS
