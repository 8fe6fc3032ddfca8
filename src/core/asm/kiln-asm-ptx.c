/* This reads the PTX that NVIDIA's driver gives. */

#include <string.h>

#include "core/asm/kiln-asm-reader.h"

static const KilnAsmRule rules[] = {
  { KILN_ASM_LOCAL, "ld.shared st.shared atom.shared red.shared ld.volatile.shared "
                    "st.volatile.shared " },
  { KILN_ASM_MOVE, "mov. cvta. ld.param st.param " },
  { KILN_ASM_MEMORY, "ld. ldu. st. atom. red. tex. tld4. txq. suld. sust. suq. prefetch " },
  { KILN_ASM_BRANCH, "bra brx call ret exit trap " },
  { KILN_ASM_WAIT, "bar. barrier. membar fence " },
  { KILN_ASM_ARITHMETIC },
};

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
read_heading (Ptx *self, const char *code)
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
read_body (Ptx *self, char *code)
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
  mnemonic = kiln_asm_skip_predicate (self->statement->str);
  kiln_asm_reader_add_instruction (self->reader, self->statement->str, mnemonic,
                                   kiln_asm_rules_classify (rules, mnemonic));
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
        read_heading (&self, code);
      else if (self.depth == 0)
        kiln_asm_reader_end (reader);
      else if (reader->function != NULL)
        read_body (&self, code);
    }
}
