#pragma once

#include "ui/features/assembly/kiln-asm-list.h"

G_BEGIN_DECLS

/* A KilnAsmPage shows a watch's instructions under its choices and figures. The watch is wanted
 * while the page is on show. */
#define KILN_TYPE_ASM_PAGE (kiln_asm_page_get_type ())
G_DECLARE_FINAL_TYPE (KilnAsmPage, kiln_asm_page, KILN, ASM_PAGE, AdwBin)

GtkWidget *kiln_asm_page_new (KilnAsmWatch *watch, KilnFrontEditor *front, KilnOpener *opener);

G_END_DECLS
