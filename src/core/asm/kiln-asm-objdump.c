/* This reads what objdump prints for PoCL's libraries, each of which is named after its kernel. */

#include <stdlib.h>
#include <string.h>

#include "core/asm/kiln-asm-reader.h"
#include "core/kiln-memory.h"

#define KERNEL_PREFIX "_pocl_kernel_"

/* PoCL renames the built-in functions by macros, which also catch a kernel called "step". */
#define BUILTIN_PREFIX "_cl_"

/* These cover x86 in Intel's notation, and ARM. */
static const KilnAsmRule rules[] = {
  { KILN_ASM_BRANCH, "j call ret b. cbz cbnz tbz tbnz " },
  { KILN_ASM_WAIT, "mfence lfence sfence pause dmb " },
  { KILN_ASM_MEMORY,
    "push pop lock vgather vpgather vscatter vpscatter ldr ldp ldu ld1 str stp stu "
    "st1 " },
  { KILN_ASM_MOVE, "mov vmov kmov fmov vbroadcast vpbroadcast vmaskmov vpmaskmov vzeroupper " },
  { KILN_ASM_SCALAR },
};

typedef struct
{
  KilnAsmReader *reader;
  char *kernel; /* @kernel is the name of the kernel's function in the library at hand. */
  guint64 start;
} Objdump;

/* x86 does arithmetic on single numbers in its vector registers too, with mnemonics that end in
 * "ss" or "sd". */
static gboolean
is_vector (const char *code, gsize mnemonic_length)
{
  g_autofree char *mnemonic = g_strndup (code, mnemonic_length);
  gboolean is_packed = *mnemonic == 'p' || g_str_has_prefix (mnemonic, "vp");
  const char *arm_register = strstr (code, " v");

  if (strstr (code, "mm") == NULL)
    return arm_register != NULL && g_ascii_isdigit (arm_register[2]);
  return is_packed || (!g_str_has_suffix (mnemonic, "ss") && !g_str_has_suffix (mnemonic, "sd") &&
                       !g_str_has_suffix (mnemonic, "2si"));
}

static KilnAsmKind
classify (const char *code, gboolean names_code)
{
  KilnAsmKind kind = kiln_asm_rules_classify (rules, code);

  if (kind == KILN_ASM_MOVE && strchr (code, '[') != NULL)
    return KILN_ASM_MEMORY;
  if (kind == KILN_ASM_SCALAR && names_code && *code == 'b')
    return KILN_ASM_BRANCH;
  if (kind == KILN_ASM_SCALAR && is_vector (code, strcspn (code, " ")))
    return KILN_ASM_VECTOR;
  return kind;
}

/* A jump's target is written as "1234 <function+0x234>", and becomes a label or the function. */
static void
read_instruction (Objdump *self, guint64 address, char *code)
{
  g_autofree char *label = g_strdup_printf (".L%" G_GINT64_MODIFIER "x", address - self->start);
  g_autofree char *text = NULL;
  char *target, *offset, *last_word;

  g_strdelimit (code, "\t", ' ');
  kiln_asm_cut (code, " # ");
  kiln_asm_cut (code, " //");
  target = kiln_asm_cut (code, " <");
  kiln_asm_cut (target, ">");
  offset = kiln_asm_cut (target, "+0x");
  if (*target != '\0' && (last_word = strrchr (code, ' ')) != NULL)
    *last_word = '\0';
  text = g_strconcat (code, " ", *offset != '\0' ? ".L" : target, offset, NULL);

  kiln_asm_reader_add_label (self->reader, label);
  if (strstr (code, "nop") == NULL && !g_str_has_prefix (text, "int3"))
    kiln_asm_reader_add_instruction (self->reader, text, text, classify (text, *target != '\0'));
}

/* PoCL has up to three copies of a kernel, and only the one without a suffix has lines. */
static void
begin_function (Objdump *self, const char *symbol)
{
  const char *suffix = self->kernel != NULL ? kiln_asm_after (symbol, self->kernel) : NULL;
  const char *name = suffix != NULL ? self->kernel + strlen (KERNEL_PREFIX) : symbol;

  if (suffix != NULL && g_str_has_prefix (name, BUILTIN_PREFIX))
    name += strlen (BUILTIN_PREFIX);

  if (suffix == NULL || *suffix == '\0' ||
      kiln_assembly_find_function (self->reader->assembly, name) == NULL)
    kiln_asm_reader_begin (self->reader, name, suffix != NULL);
  else
    kiln_asm_reader_end (self->reader);
}

static void
read_position (Objdump *self, char *line)
{
  char *colon;

  kiln_asm_cut (line, " (discriminator ");
  if ((colon = strrchr (line, ':')) == NULL || !g_ascii_isdigit (colon[1]))
    return;
  *colon = '\0';
  kiln_asm_reader_set_file (self->reader, line + strspn (line, "; "));
  self->reader->position.line = strtoul (colon + 1, NULL, 10);
}

static void
read_line (Objdump *self, char *line)
{
  char *rest;
  guint64 address = g_ascii_strtoull (line, &rest, 16);

  if (*line == ' ' && *rest == ':')
    read_instruction (self, address, kiln_asm_after (rest, ":"));
  else if (rest > line && g_str_has_prefix (rest, " <") && g_str_has_suffix (rest, ">:"))
    {
      kiln_asm_cut (rest, ">:");
      self->start = address;
      begin_function (self, rest + strlen (" <"));
    }
  else if (strstr (line, "file format ") != NULL && *kiln_asm_cut (line, ".so:") != '\0')
    kiln_take_string (&self->kernel, g_strconcat (KERNEL_PREFIX, line, NULL));
  else
    read_position (self, line);
}

void
kiln_asm_read_objdump (KilnAsmReader *reader, GStrv lines)
{
  Objdump self = { reader };

  for (; *lines != NULL; lines++)
    read_line (&self, *lines);
  g_free (self.kernel);
}
