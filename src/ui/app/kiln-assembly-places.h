#pragma once

#include "ui/app/kiln-window.h"
#include "workbench/assembly/kiln-asm-watch.h"

G_BEGIN_DECLS

/* Gives the assembly its actions and its page, and the editors their marks for spills. */
void kiln_assembly_places_install (KilnWindow *window);

KilnAsmWatch *kiln_window_get_asm_watch (KilnWindow *window);

G_END_DECLS
