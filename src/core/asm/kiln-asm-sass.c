/* This reads the report of a verbose ptxas, followed by the SASS that nvdisasm prints. */

#include <stdlib.h>
#include <string.h>

#include "core/asm/kiln-asm-reader.h"
#include "core/asm/kiln-ptxas-report.h"

static const KilnAsmRule rules[] = {
  { KILN_ASM_LOCAL, "LDS STS ATOMS " },
  { KILN_ASM_MOVE, "MOV UMOV IMAD.MOV S2R S2UR CS2R R2UR LDC ULDC " },
  { KILN_ASM_MEMORY, "LD ST ATOM RED. REDG TEX TLD TXQ SULD SUST " },
  { KILN_ASM_BRANCH, "BRA BRX JMP CALL RET EXIT BREAK BPT " },
  { KILN_ASM_WAIT, "BAR MEMBAR DEPBAR ERRBAR WARPSYNC BSSY BSYNC YIELD CCTL " },
  { KILN_ASM_SCALAR, "U " },
  { KILN_ASM_ARITHMETIC },
};

/* An Access is a load or a store at a fixed place of the stack frame. */
typedef struct
{
  guint index; /* @index is that of its line. */
  guint offset;
  int size;
  gboolean is_store;
} Access;

typedef struct
{
  KilnAsmReader *reader;
  GString *log;
  GArray *accesses;
  const char *routine; /* A kernel's section holds what it calls too, each with its own frame. */
} Sass;

static void
note_access (Sass *self, const char *mnemonic)
{
  static const char frame[] = "[R1";
  const char *address = strstr (mnemonic, frame);
  g_autofree char *name = NULL;
  Access access = { self->reader->function->lines->len - 1, 0, 4, *mnemonic == 'S' };

  if (!g_str_has_prefix (mnemonic, access.is_store ? "STL" : "LDL") || address == NULL)
    return;

  address += strlen (frame);
  if (g_str_has_prefix (address, "+0x"))
    access.offset = strtoul (address, NULL, 16);
  else if (*address != ']')
    return;

  name = g_strndup (mnemonic, strcspn (mnemonic, " "));
  if (g_str_has_suffix (name, ".128"))
    access.size = 16;
  else if (g_str_has_suffix (name, ".64"))
    access.size = 8;
  else if (g_str_has_suffix (name, "16"))
    access.size = 2;
  else if (g_str_has_suffix (name, "8"))
    access.size = 1;
  g_array_append_val (self->accesses, access);
}

static int
compare_downwards (gconstpointer a, gconstpointer b)
{
  guint first = ((const Access *) a)->offset, second = ((const Access *) b)->offset;

  return (first < second) - (first > second);
}

/* Spills look like accesses to private arrays, but lie above those in the frame. Returns how many
 * of the highest accesses move just the bytes that the @report tells of, or 0 if none do. */
static guint
count_spills (GArray *accesses, KilnPtxasReport report)
{
  guint count = 0;

  g_array_sort (accesses, compare_downwards);
  for (; count < accesses->len && (report.spill_stores > 0 || report.spill_loads > 0); count++)
    {
      const Access *access = &g_array_index (accesses, Access, count);

      *(access->is_store ? &report.spill_stores : &report.spill_loads) -= access->size;
    }
  return report.spill_stores == 0 && report.spill_loads == 0 ? count : 0;
}

static void
end_routine (Sass *self)
{
  const KilnAsmFunction *function = self->reader->function;
  KilnPtxasReport report;
  guint count = 0;

  if (self->accesses->len > 0 &&
      kiln_ptxas_report_read (&report, self->log->str, function->name, self->routine))
    count = count_spills (self->accesses, report);
  for (guint i = 0; i < count; i++)
    g_array_index (function->lines, KilnAsmLine, g_array_index (self->accesses, Access, i).index)
        .kind = KILN_ASM_SPILL;
  g_array_set_size (self->accesses, 0);
}

static void
read_position (KilnAsmReader *reader, const char *remark)
{
  const char *rest = NULL;
  g_autofree char *file = kiln_asm_dup_quoted (remark, &rest);
  const char *number = file != NULL ? kiln_asm_after (rest, ", line") : NULL;

  kiln_asm_reader_set_file (reader, file);
  reader->position.line = number != NULL ? strtoul (number, NULL, 10) : 0;
}

static void
read_instruction (Sass *self, char *line)
{
  char *code = kiln_asm_after (kiln_asm_cut (line, "*/"), "");
  const char *mnemonic;

  kiln_asm_cut (code, ";");
  kiln_asm_cut (code, "(*");
  mnemonic = kiln_asm_skip_predicate (code);

  /* These only fill up the section. */
  if (g_str_equal (code, "NOP"))
    return;

  kiln_asm_reader_add_instruction (self->reader, code, mnemonic,
                                   kiln_asm_rules_classify (rules, mnemonic));
  note_access (self, mnemonic);
}

/* A function that the kernel calls has the label "$KERNEL$FUNCTION". */
static void
read_label (Sass *self, const char *label)
{
  if (*label == '$')
    {
      end_routine (self);
      self->routine = strrchr (label, '$') + 1;
    }
  kiln_asm_reader_add_label (self->reader, label);
}

static void
read_line (Sass *self, char *line)
{
  char *rest;

  if ((rest = kiln_asm_after (line, ".section\t.text.")) != NULL)
    {
      end_routine (self);
      kiln_asm_cut (rest, ",");
      kiln_asm_reader_begin (self->reader, rest, FALSE);
      self->routine = rest;
    }
  else if (self->reader->function == NULL)
    g_string_append_printf (self->log, "%s\n", line);
  else if ((rest = kiln_asm_after (line, "//## File")) != NULL)
    read_position (self->reader, rest);
  else if (g_str_has_prefix (line, "/*"))
    read_instruction (self, line);
  else if (strstr (line, "STO_CUDA_ENTRY") != NULL)
    self->reader->function->is_kernel = TRUE;
  else if (kiln_asm_take_label (line))
    read_label (self, line);
}

void
kiln_asm_read_sass (KilnAsmReader *reader, GStrv lines)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (GArray) accesses = g_array_new (FALSE, FALSE, sizeof (Access));
  Sass self = { reader, log, accesses };

  for (; *lines != NULL; lines++)
    read_line (&self, kiln_asm_after (*lines, ""));
  end_routine (&self);
}
