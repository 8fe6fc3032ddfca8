#pragma once

#include "core/asm/kiln-asm-syntax.h"
#include "core/cook/kiln-cooked.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_ASM_ARITHMETIC, /* A GPU does this for each work-item. */
  KILN_ASM_VECTOR,     /* A processor does this for several values at once. */
  KILN_ASM_SCALAR,     /* A GPU does this once for a wave, and a processor for one value. */
  KILN_ASM_MOVE,
  KILN_ASM_MEMORY,
  KILN_ASM_LOCAL,
  KILN_ASM_SPILL, /* This saves a register in memory, or gets it back. */
  KILN_ASM_BRANCH,
  KILN_ASM_WAIT,
  KILN_N_INSTRUCTION_KINDS,

  KILN_ASM_LABEL = KILN_N_INSTRUCTION_KINDS,
  KILN_ASM_HEADING, /* This names a function. */
} KilnAsmKind;

/* A KilnDebugPosition is where a compiler says that an instruction came from. What it does not tell
 * is NULL or 0. */
typedef struct
{
  const char *file;
  guint line;
  guint column;
} KilnDebugPosition;

typedef struct
{
  const char *text; /* @text is UTF-8. */
  KilnAsmKind kind;
  guint mnemonic_start;
  guint mnemonic_end;
  KilnDebugPosition position;
  KilnPlace place; /* @place is a whole line of the user's, or has no path. */
} KilnAsmLine;

typedef struct
{
  const char *name;
  gboolean is_kernel;
  GArray *lines;          /* @lines holds KilnAsmLines, of which the first is the heading. */
  GHashTable *references; /* @references is the set of words that may name a label or a function. */
} KilnAsmFunction;

/* A KilnAssembly holds a program's instructions, without the directives, the comments and the
 * labels that nothing jumps to. It is reference counted and read-only. */
typedef struct
{
  KilnAsmSyntax syntax;
  GPtrArray *functions;
  KilnCooked *cooked;
  GStringChunk *strings;
} KilnAssembly;

/* Reads a tool's @text, which may hold any bytes. Lines get their places through @cooked, unless
 * that is NULL. */
KilnAssembly *kiln_assembly_new (KilnAsmSyntax syntax, const char *text, KilnCooked *cooked);
KilnAssembly *kiln_assembly_ref (KilnAssembly *self);
void kiln_assembly_unref (KilnAssembly *self);

KilnAsmFunction *kiln_assembly_find_function (const KilnAssembly *self, const char *name);

/* Returns the KilnAsmFunctions of the @kernel and of all that it calls, or of every kernel if that
 * is NULL. A program without kernels gives all its functions. */
GPtrArray *kiln_assembly_list_functions (const KilnAssembly *self, const char *kernel);

/* Returns a floating "a(ayuu)" with the KilnDebugPosition of each instruction that spills in those
 * functions. */
GVariant *kiln_assembly_list_spills (const KilnAssembly *self, const char *kernel);

/* Returns the user's line that @position stands for. It has no path if there is none. */
KilnPlace kiln_debug_position_find_place (const KilnDebugPosition *self, KilnCooked *cooked);

/* These return "amd", "ptx" and so on, and "arithmetic", "memory" and so on, untranslated. */
const char *kiln_asm_syntax_to_string (KilnAsmSyntax syntax);
const char *kiln_asm_kind_to_string (KilnAsmKind kind);

/* Returns what instructions of this @kind are called, such as "Local memory". */
const char *kiln_asm_kind_get_title (KilnAsmKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnAssembly, kiln_assembly_unref)

G_END_DECLS
