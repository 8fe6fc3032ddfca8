#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-opener.h"
#include "ui/editor/kiln-front-editor.h"
#include "workbench/assembly/kiln-asm-watch.h"

G_BEGIN_DECLS

/* A KilnAsmList shows the rows of a watch's table. It marks those of the cursor's line and brings
 * them into sight, and a row that is activated moves the cursor to its line.
 *
 * :function (string) names the function that the cursor's line was last found in, or is NULL */
#define KILN_TYPE_ASM_LIST (kiln_asm_list_get_type ())
G_DECLARE_FINAL_TYPE (KilnAsmList, kiln_asm_list, KILN, ASM_LIST, AdwBin)

void kiln_asm_list_bind (KilnAsmList *self,
                         KilnAsmWatch *watch,
                         KilnFrontEditor *front,
                         KilnOpener *opener);

const char *kiln_asm_list_get_function (KilnAsmList *self);

/* Scrolls to the next stretch of rows with other instructions, and from the last to the first. */
void kiln_asm_list_show_next_difference (KilnAsmList *self);

G_END_DECLS
