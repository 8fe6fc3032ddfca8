#pragma once

#include "core/asm/kiln-assembly.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_DIFFERENCE_NONE,
  KILN_DIFFERENCE_OPERANDS,    /* Both sides do the same, with other registers or numbers. */
  KILN_DIFFERENCE_INSTRUCTION, /* The sides do something else, or one does nothing. */
} KilnAsmDifference;

typedef struct
{
  const KilnAsmLine *lines[2]; /* Either may be NULL. */
  KilnAsmDifference difference;
} KilnAsmRow;

/* A KilnAsmTable has the rows in which one assembly is shown, or two side by side. It is reference
 * counted and read-only.
 *
 * Two of the same syntax are lined up by their instructions. Others have no instruction in common,
 * so they are lined up by their source lines, and no row counts as a difference. */
typedef struct
{
  KilnAssembly *sides[2]; /* Either may be NULL. */
  GArray *rows;
  guint counts[2][KILN_N_INSTRUCTION_KINDS];
  guint totals[2];

  gboolean has_differences; /* This says whether the rows tell of differences at all. */
  guint n_other_operands;
  guint n_other_instructions;
} KilnAsmTable;

/* See kiln_assembly_list_functions() for @kernel. */
KilnAsmTable *kiln_asm_table_new (KilnAssembly *first, KilnAssembly *second, const char *kernel);
KilnAsmTable *kiln_asm_table_ref (KilnAsmTable *self);
void kiln_asm_table_unref (KilnAsmTable *self);

/* Returns text such as "42 instructions · Arithmetic 30 · Memory 12". The second side also says by
 * how much each count differs from the first's. */
char *kiln_asm_table_describe_counts (const KilnAsmTable *self, guint side);

/* Returns a sentence on how much the sides differ, or NULL if the table does not tell. */
char *kiln_asm_table_describe_differences (const KilnAsmTable *self);

/* Returns the line as it is shown: an instruction is indented, and the others end with a colon. */
char *kiln_asm_line_to_string (const KilnAsmLine *self);

#define KILN_ASM_INDENT "  "

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnAsmTable, kiln_asm_table_unref)

G_END_DECLS
