#pragma once

#include "core/asm/kiln-assembly.h"

G_BEGIN_DECLS

/* A KilnAsmReader fills an assembly for the reader of one syntax. Whatever is added outside a
 * function is dropped. */
typedef struct
{
  KilnAssembly *assembly;
  KilnAsmFunction *function;
  KilnDebugPosition position; /* The instructions that follow get this. */
} KilnAsmReader;

/* A KilnAsmRule gives its @kind to the mnemonics that start with one of the @prefixes, which have a
 * space after each. The first rule that fits wins, and the last has no prefixes. */
typedef struct
{
  KilnAsmKind kind;
  const char *prefixes;
} KilnAsmRule;

KilnAsmKind kiln_asm_rules_classify (const KilnAsmRule *rules, const char *mnemonic);

/* Starts a function, which replaces any other of that @name. */
void kiln_asm_reader_begin (KilnAsmReader *self, const char *name, gboolean is_kernel);
void kiln_asm_reader_end (KilnAsmReader *self);

void kiln_asm_reader_set_file (KilnAsmReader *self, const char *file);
void kiln_asm_reader_add_label (KilnAsmReader *self, const char *name);

/* @mnemonic points into @text, whose white space is evened out. */
void kiln_asm_reader_add_instruction (KilnAsmReader *self,
                                      const char *text,
                                      const char *mnemonic,
                                      KilnAsmKind kind);

/* The first maps the number of each .file directive among @lines to its path. The second reads the
 * @operands of a .loc directive. */
GHashTable *kiln_asm_list_files (GStrv lines);
void kiln_asm_reader_read_loc (KilnAsmReader *self, GHashTable *files, const char *operands);

/* These are for taking a line apart. The first returns what follows @prefix and any white space, or
 * NULL if @text starts otherwise. The second ends @text at @mark and returns what followed, or "".
 * The third returns whether @text ends with a colon, which it removes. */
char *kiln_asm_after (const char *text, const char *prefix);
char *kiln_asm_cut (char *text, const char *mark);
gboolean kiln_asm_take_label (char *text);

/* Returns what follows a predicate such as NVIDIA's "@!P0". */
const char *kiln_asm_skip_predicate (const char *code);

/* Returns what is between the first two quotes, with C's escapes undone, or NULL. @end may be NULL.
 */
char *kiln_asm_dup_quoted (const char *text, const char **end);

/* Each reader may change the @lines, which have no white space at their ends. */
void kiln_asm_read_amd (KilnAsmReader *reader, GStrv lines);
void kiln_asm_read_intel (KilnAsmReader *reader, GStrv lines);
void kiln_asm_read_objdump (KilnAsmReader *reader, GStrv lines);
void kiln_asm_read_ptx (KilnAsmReader *reader, GStrv lines);
void kiln_asm_read_sass (KilnAsmReader *reader, GStrv lines);
void kiln_asm_read_spirv (KilnAsmReader *reader, GStrv lines);

G_END_DECLS
