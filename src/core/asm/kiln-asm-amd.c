/* This reads what LLVM writes for AMD's GPUs. */

#include <string.h>

#include "core/asm/kiln-asm-reader.h"

static const KilnAsmRule rules[] = {
  { KILN_ASM_LOCAL, "ds_ " },
  { KILN_ASM_WAIT, "s_wait s_barrier s_nop s_sleep s_delay_alu s_clause buffer_gl buffer_wb "
                   "buffer_inv global_wb global_inv v_nop " },
  { KILN_ASM_MEMORY, "global_ flat_ buffer_ tbuffer_ scratch_ image_ s_load s_store s_buffer_ " },
  { KILN_ASM_BRANCH, "s_branch s_cbranch s_endpgm s_setpc s_swappc s_call s_trap " },
  { KILN_ASM_MOVE, "v_mov s_mov v_dual_mov v_readlane v_readfirstlane v_writelane v_accvgpr " },
  { KILN_ASM_SCALAR, "s_ " },
  { KILN_ASM_ARITHMETIC },
};

static void
read_directive (KilnAsmReader *reader, GHashTable *files, char *directive)
{
  char *operands;

  if ((operands = kiln_asm_after (directive, ".loc\t")) != NULL)
    kiln_asm_reader_read_loc (reader, files, operands);
  else if ((operands = kiln_asm_after (directive, ".type")) != NULL &&
           g_str_equal (kiln_asm_cut (operands, ","), "@function"))
    {
      g_autofree char *unquoted = kiln_asm_dup_quoted (operands, NULL);

      kiln_asm_reader_begin (reader, unquoted != NULL ? unquoted : operands, FALSE);
    }
  else if (kiln_asm_after (directive, ".amdhsa_kernel ") != NULL && reader->function != NULL)
    reader->function->is_kernel = TRUE;
  else if (kiln_asm_after (directive, ".size") != NULL)
    kiln_asm_reader_end (reader);
}

void
kiln_asm_read_amd (KilnAsmReader *reader, GStrv lines)
{
  g_autoptr (GHashTable) files = kiln_asm_list_files (lines);

  for (; *lines != NULL; lines++)
    {
      char *code = kiln_asm_after (*lines, "");
      const char *comment = kiln_asm_cut (code, ";");
      gboolean spills = strstr (comment, "-byte ") != NULL &&
                        (strstr (comment, "Spill") != NULL || strstr (comment, "Reload") != NULL);

      if (kiln_asm_take_label (code))
        kiln_asm_reader_add_label (reader, code);
      else if (*code == '.')
        read_directive (reader, files, code);
      else if (*code != '\0')
        kiln_asm_reader_add_instruction (
            reader, code, code, spills ? KILN_ASM_SPILL : kiln_asm_rules_classify (rules, code));
    }
}
