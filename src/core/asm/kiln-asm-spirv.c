/* This reads what spirv-dis prints. */

#include <stdlib.h>
#include <string.h>

#include "core/asm/kiln-asm-reader.h"

static const KilnAsmRule rules[] = {
  { KILN_ASM_MEMORY, "OpLoad OpStore OpAtomic OpCopyMemory OpImage OpGroupAsyncCopy OpVariable " },
  { KILN_ASM_BRANCH, "OpBranch OpSwitch OpReturn OpFunctionCall OpUnreachable OpLoopMerge " },
  { KILN_ASM_WAIT, "OpControlBarrier OpMemoryBarrier OpGroupWaitEvents " },
  { KILN_ASM_MOVE, "OpPhi OpComposite OpVectorShuffle OpVectorExtract OpVectorInsert OpBitcast "
                   "OpCopyObject OpFunctionParameter " },
  { KILN_ASM_ARITHMETIC },
};

typedef struct
{
  KilnAsmReader *reader;
  GHashTable *strings; /* Both tables are kept by ID. */
  GHashTable *kernels;
} Spirv;

static gboolean
has_value (gpointer id, gpointer name, gpointer wanted)
{
  return g_strcmp0 (name, wanted) == 0;
}

/* An entry point may only call the function of its name, which then stands for the kernel. */
static void
begin_function (Spirv *self, const char *id)
{
  const char *entry = g_hash_table_lookup (self->kernels, id);
  const char *name = entry != NULL ? entry : id + (*id == '%');

  if (entry != NULL && kiln_assembly_find_function (self->reader->assembly, entry) != NULL)
    kiln_asm_reader_end (self->reader);
  else
    kiln_asm_reader_begin (self->reader, name,
                           g_hash_table_find (self->kernels, has_value, (gpointer) name) != NULL);
}

static void
read_position (Spirv *self, char *operands)
{
  char *numbers = kiln_asm_cut (operands, " ");

  kiln_asm_reader_set_file (self->reader, g_hash_table_lookup (self->strings, operands));
  self->reader->position.line = strtoul (numbers, &numbers, 10);
  self->reader->position.column = strtoul (numbers, NULL, 10);
}

static gboolean
is_bookkeeping (const char *operation)
{
  return g_str_has_prefix (operation, "OpLifetime") ||
         (g_str_has_prefix (operation, "OpExtInst") && strstr (operation, " Debug") != NULL);
}

static void
read_line (Spirv *self, char *code)
{
  g_autofree char *id = g_strndup (code, *code == '%' ? strcspn (code, " ") : 0);
  char *operation = *id != '\0' ? kiln_asm_after (code + strlen (id), "=") : code;
  char *operands;

  if (operation == NULL || !g_str_has_prefix (operation, "Op"))
    return;

  if ((operands = kiln_asm_after (operation, "OpEntryPoint Kernel")) != NULL)
    g_hash_table_insert (self->kernels, g_strndup (operands, strcspn (operands, " ")),
                         kiln_asm_dup_quoted (operands, NULL));
  else if ((operands = kiln_asm_after (operation, "OpString")) != NULL)
    g_hash_table_insert (self->strings, g_steal_pointer (&id),
                         kiln_asm_dup_quoted (operands, NULL));
  else if ((operands = kiln_asm_after (operation, "OpLine ")) != NULL)
    read_position (self, operands);
  else if (g_str_equal (operation, "OpNoLine"))
    self->reader->position.line = 0;
  else if (g_str_has_prefix (operation, "OpFunction "))
    begin_function (self, id);
  else if (g_str_equal (operation, "OpFunctionEnd"))
    kiln_asm_reader_end (self->reader);
  else if (g_str_equal (operation, "OpLabel"))
    {
      /* A position ends with its block. */
      self->reader->position.line = 0;
      kiln_asm_reader_add_label (self->reader, id);
    }
  else if (!is_bookkeeping (operation))
    kiln_asm_reader_add_instruction (self->reader, code, operation,
                                     kiln_asm_rules_classify (rules, operation));
}

void
kiln_asm_read_spirv (KilnAsmReader *reader, GStrv lines)
{
  g_autoptr (GHashTable) strings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) kernels = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Spirv self = { reader, strings, kernels };

  for (; *lines != NULL; lines++)
    read_line (&self, kiln_asm_after (*lines, ""));
}
