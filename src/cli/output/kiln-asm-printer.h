#pragma once

#include "cli/base/kiln-input.h"
#include "engine/asm/kiln-assembler.h"

G_BEGIN_DECLS

/* A KilnAsmColumn is one program and profile on one target. */
typedef struct
{
  const KilnInput *input;
  KilnAsmTarget target;
  KilnAsmResult *result;
} KilnAsmColumn;

/* Returns text such as "blur.cl · offline:gfx1030". */
char *kiln_asm_column_dup_title (const KilnAsmColumn *self);

/* These print one column or two, each of which has an assembly. @kernel may be NULL. */
void kiln_asm_print_text (const KilnAsmColumn *columns, guint n_columns, const char *kernel);
void kiln_asm_print_json (const KilnAsmColumn *columns, guint n_columns, const char *kernel);

G_END_DECLS
