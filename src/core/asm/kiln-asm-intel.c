/* This reads the .asm files that Intel's graphics compiler dumps, one after another. */

#include <stdlib.h>
#include <string.h>

#include "core/asm/kiln-asm-reader.h"

static const KilnAsmRule rules[] = {
  { KILN_ASM_WAIT, "sync wait nop fence lsc_fence " },
  { KILN_ASM_MEMORY, "send load store atomic " },
  { KILN_ASM_BRANCH, "if else endif while break cont goto join jmpi call ret halt brc brd " },
  { KILN_ASM_MOVE, "mov smov " },
  { KILN_ASM_ARITHMETIC },
};

/* Older chips reach local memory as surface 254, which the last byte of a message's descriptor
 * names. */
static gboolean
is_local (const char *code)
{
  const char *last = strrchr (code, ' ');

  return strstr (code, ".slm") != NULL ||
         (last != NULL && g_str_has_prefix (last, " 0x") && g_str_has_suffix (last, "FE"));
}

/* One instruction sends every kind of message, and only its @comment says which. */
static KilnAsmKind
classify_message (const char *code, const char *comment)
{
  if (strstr (comment, " spill") != NULL || strstr (comment, " fill") != NULL)
    return KILN_ASM_SPILL;
  if (strstr (comment, "end of thread") != NULL)
    return KILN_ASM_BRANCH;
  if (strstr (comment, "fence") != NULL || strstr (comment, "barrier") != NULL)
    return KILN_ASM_WAIT;
  return is_local (code) ? KILN_ASM_LOCAL : KILN_ASM_MEMORY;
}

static void
read_instruction (KilnAsmReader *reader, char *code, char *comment)
{
  const char *predicate_end = *code == '(' ? strchr (code, ')') : NULL;
  g_autofree char *explained = NULL;
  const char *mnemonic, *meaning;
  KilnAsmKind kind;

  /* The braces hold hints for the scheduler, which change with every neighbour. */
  kiln_asm_cut (code, "{");
  mnemonic = predicate_end != NULL && strchr (code, ')') != NULL
                 ? kiln_asm_after (predicate_end, ")")
                 : code;
  kind = kiln_asm_rules_classify (rules, mnemonic);
  if (kind == KILN_ASM_MEMORY)
    kind = classify_message (code, comment);

  kiln_asm_cut (comment, "//");
  meaning = g_str_has_prefix (mnemonic, "send") ? strrchr (comment, ';') : NULL;
  explained = meaning != NULL ? g_strconcat (code, " //", meaning + 1, NULL) : g_strdup (code);
  kiln_asm_reader_add_instruction (reader, explained, explained + (mnemonic - code), kind);
}

static void
read_comment (KilnAsmReader *reader, const char *comment)
{
  const char *rest;

  /* The compiler gathers the functions that are called by address in a kernel of its own. */
  if ((rest = kiln_asm_after (comment, ".kernel ")) != NULL)
    kiln_asm_reader_begin (reader, rest, !g_str_has_prefix (rest, "Intel_Symbol_Table_"));
  else if ((rest = kiln_asm_after (comment, "File:")) != NULL)
    kiln_asm_reader_set_file (reader, rest);
  else if ((rest = kiln_asm_after (comment, "Line ")) != NULL)
    reader->position.line = strtoul (rest, NULL, 10);
}

void
kiln_asm_read_intel (KilnAsmReader *reader, GStrv lines)
{
  for (; *lines != NULL; lines++)
    {
      char *code = kiln_asm_after (*lines, "");
      char *comment = kiln_asm_cut (code, "//");

      if (*code == '\0')
        read_comment (reader, comment);
      else if (kiln_asm_take_label (code))
        kiln_asm_reader_add_label (reader, code);
      else
        read_instruction (reader, code, comment);
    }
}
