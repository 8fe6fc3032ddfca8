/* This reads the PTX that NVIDIA's driver gives, and the SASS that nvdisasm prints. */

#include <stdlib.h>
#include <string.h>

#include "core/asm/kiln-asm-reader.h"

static const KilnAsmRule ptx_rules[] = {
  { KILN_ASM_LOCAL, "ld.shared st.shared atom.shared red.shared ld.volatile.shared "
                    "st.volatile.shared " },
  { KILN_ASM_MOVE, "mov. cvta. ld.param st.param " },
  { KILN_ASM_MEMORY, "ld. ldu. st. atom. red. tex. tld4. txq. suld. sust. suq. prefetch " },
  { KILN_ASM_BRANCH, "bra brx call ret exit trap " },
  { KILN_ASM_WAIT, "bar. barrier. membar fence " },
  { KILN_ASM_ARITHMETIC },
};

static const KilnAsmRule sass_rules[] = {
  { KILN_ASM_LOCAL, "LDS STS ATOMS " },
  { KILN_ASM_MOVE, "MOV UMOV IMAD.MOV S2R S2UR CS2R R2UR LDC ULDC " },
  { KILN_ASM_MEMORY, "LD ST ATOM RED. REDG TEX TLD TXQ SULD SUST " },
  { KILN_ASM_BRANCH, "BRA BRX JMP CALL RET EXIT BREAK BPT " },
  { KILN_ASM_WAIT, "BAR MEMBAR DEPBAR ERRBAR WARPSYNC BSSY BSYNC YIELD CCTL " },
  { KILN_ASM_SCALAR, "U " },
  { KILN_ASM_ARITHMETIC },
};

static const char *
skip_predicate (const char *code)
{
  return *code == '@' ? kiln_asm_after (code + strcspn (code, " \t"), "") : code;
}

/* PTX */

typedef struct
{
  KilnAsmReader *reader;
  GHashTable *files;
  GString *name; /* @name is that of the function whose body may come next. */
  gboolean is_kernel;
  GString *statement; /* A call takes several lines. */
  int depth;
} Ptx;

static void
read_ptx_heading (Ptx *self, const char *code)
{
  const char *entry = strstr (code, ".entry");
  const char *name = entry != NULL ? entry : strstr (code, ".func");

  if (name != NULL)
    {
      name = kiln_asm_after (name + strcspn (name, " \t("), "");
      if (*name == '(')
        name = kiln_asm_after (name + strcspn (name, ")"), ")");
      g_string_truncate (self->name, 0);
      if (name != NULL)
        g_string_append_len (self->name, name, (gssize) strcspn (name, " \t("));
      self->is_kernel = entry != NULL;
    }

  if (strchr (code, '{') != NULL && self->name->len > 0)
    kiln_asm_reader_begin (self->reader, self->name->str, self->is_kernel);
  if (strpbrk (code, "{;") != NULL)
    g_string_truncate (self->name, 0);
}

static void
read_ptx_body (Ptx *self, char *code)
{
  const char *operands = kiln_asm_after (code, ".loc");
  const char *mnemonic;

  if (operands != NULL && g_ascii_isdigit (*operands))
    kiln_asm_reader_read_loc (self->reader, self->files, operands);
  if (self->statement->len == 0)
    code += strspn (code, "{} \t");
  if (*code == '.' || *code == '\0')
    return;
  if (kiln_asm_take_label (code))
    {
      kiln_asm_reader_add_label (self->reader, code);
      return;
    }

  g_string_append_printf (self->statement, "%s ", code);
  if (strchr (code, ';') == NULL)
    return;

  *strrchr (self->statement->str, ';') = '\0';
  mnemonic = skip_predicate (self->statement->str);
  kiln_asm_reader_add_instruction (self->reader, self->statement->str, mnemonic,
                                   kiln_asm_rules_classify (ptx_rules, mnemonic));
  g_string_truncate (self->statement, 0);
}

void
kiln_asm_read_ptx (KilnAsmReader *reader, GStrv lines)
{
  g_autoptr (GHashTable) files = kiln_asm_list_files (lines);
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GString) statement = g_string_new (NULL);
  Ptx self = { reader, files, name, FALSE, statement };

  for (; *lines != NULL; lines++)
    {
      char *code = kiln_asm_after (*lines, "");
      int depth = self.depth;

      kiln_asm_cut (code, "//");
      if (g_str_has_prefix (code, ".file"))
        continue;
      for (const char *p = code; *p != '\0'; p++)
        self.depth = MAX (self.depth + (*p == '{') - (*p == '}'), 0);

      if (depth == 0)
        read_ptx_heading (&self, code);
      else if (self.depth == 0)
        kiln_asm_reader_end (reader);
      else if (reader->function != NULL)
        read_ptx_body (&self, code);
    }
}

/* SASS */

static void
read_sass_position (KilnAsmReader *reader, const char *remark)
{
  const char *rest = NULL;
  g_autofree char *file = kiln_asm_dup_quoted (remark, &rest);
  const char *number = file != NULL ? kiln_asm_after (rest, ", line") : NULL;

  kiln_asm_reader_set_file (reader, file);
  reader->position.line = number != NULL ? strtoul (number, NULL, 10) : 0;
}

static void
read_sass_instruction (KilnAsmReader *reader, char *line)
{
  char *code = kiln_asm_after (kiln_asm_cut (line, "*/"), "");
  gboolean spills = strstr (code, "SpillRefill") != NULL;
  const char *mnemonic;

  kiln_asm_cut (code, ";");
  kiln_asm_cut (code, "(*");
  mnemonic = skip_predicate (code);

  /* These only fill up the section. */
  if (!g_str_equal (code, "NOP"))
    kiln_asm_reader_add_instruction (reader, code, mnemonic,
                                     spills ? KILN_ASM_SPILL
                                            : kiln_asm_rules_classify (sass_rules, mnemonic));
}

void
kiln_asm_read_sass (KilnAsmReader *reader, GStrv lines)
{
  for (; *lines != NULL; lines++)
    {
      char *line = kiln_asm_after (*lines, "");
      char *rest;

      if ((rest = kiln_asm_after (line, ".section\t.text.")) != NULL)
        {
          kiln_asm_cut (rest, ",");
          kiln_asm_reader_begin (reader, rest, FALSE);
        }
      else if ((rest = kiln_asm_after (line, "//## File")) != NULL)
        read_sass_position (reader, rest);
      else if (g_str_has_prefix (line, "/*"))
        read_sass_instruction (reader, line);
      else if (strstr (line, "STO_CUDA_ENTRY") != NULL && reader->function != NULL)
        reader->function->is_kernel = TRUE;
      else if (kiln_asm_take_label (line))
        kiln_asm_reader_add_label (reader, line);
    }
}
