#include "config.h"

#include "core/asm/kiln-asm-table.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/asm/kiln-alignment.h"

static gboolean
is_instruction (const KilnAsmLine *line)
{
  return line != NULL && line->kind < KILN_N_INSTRUCTION_KINDS;
}

static KilnAsmDifference
compare (const KilnAsmLine *a, const KilnAsmLine *b)
{
  guint length;

  if (!is_instruction (a) || !is_instruction (b))
    return is_instruction (a) || is_instruction (b) ? KILN_DIFFERENCE_INSTRUCTION
                                                    : KILN_DIFFERENCE_NONE;
  if (g_str_equal (a->text, b->text))
    return KILN_DIFFERENCE_NONE;

  length = a->mnemonic_end - a->mnemonic_start;
  return length == b->mnemonic_end - b->mnemonic_start &&
                 memcmp (a->text + a->mnemonic_start, b->text + b->mnemonic_start, length) == 0
             ? KILN_DIFFERENCE_OPERANDS
             : KILN_DIFFERENCE_INSTRUCTION;
}

static void
add_row (KilnAsmTable *self, const KilnAsmLine *first, const KilnAsmLine *second)
{
  KilnAsmRow row = { { first, second },
                     self->has_differences ? compare (first, second) : KILN_DIFFERENCE_NONE };

  for (guint side = 0; side < 2; side++)
    if (is_instruction (row.lines[side]))
      {
        self->counts[side][row.lines[side]->kind]++;
        self->totals[side]++;
      }
  self->n_other_operands += row.difference == KILN_DIFFERENCE_OPERANDS;
  self->n_other_instructions += row.difference == KILN_DIFFERENCE_INSTRUCTION;
  g_array_append_val (self->rows, row);
}

static guint
make_key (const KilnAsmLine *line, gboolean by_instruction)
{
  guint key = 0;

  if (!is_instruction (line))
    return line->kind;
  if (!by_instruction)
    return line->place.path != NULL ? g_str_hash (line->place.path) + line->place.line : 0;

  for (guint i = line->mnemonic_start; i < line->mnemonic_end; i++)
    key = key * 131 + (guchar) line->text[i];
  return key;
}

static GArray *
list_keys (const KilnAsmFunction *function, gboolean by_instruction)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; function != NULL && i < function->lines->len; i++)
    {
      guint key = make_key (&g_array_index (function->lines, KilnAsmLine, i), by_instruction);

      g_array_append_val (keys, key);
    }
  return keys;
}

/* Returns the line at @next and moves on, unless that has come to @end. */
static const KilnAsmLine *
take_line (const KilnAsmFunction *function, guint *next, guint end)
{
  return function != NULL && *next < end ? &g_array_index (function->lines, KilnAsmLine, (*next)++)
                                         : NULL;
}

static void
add_rows_up_to (KilnAsmTable *self,
                const KilnAsmFunction *first,
                const KilnAsmFunction *second,
                KilnPairing *next,
                KilnPairing end)
{
  while (next->first < end.first || next->second < end.second)
    add_row (self, take_line (first, &next->first, end.first),
             take_line (second, &next->second, end.second));
}

static void
add_functions (KilnAsmTable *self, const KilnAsmFunction *first, const KilnAsmFunction *second)
{
  g_autoptr (GArray) first_keys = list_keys (first, self->has_differences);
  g_autoptr (GArray) second_keys = list_keys (second, self->has_differences);
  g_autoptr (GArray) pairings = kiln_align (first_keys, second_keys);
  KilnPairing next = { 0, 0 };

  for (guint i = 0; i < pairings->len; i++)
    add_rows_up_to (self, first, second, &next, g_array_index (pairings, KilnPairing, i));
  add_rows_up_to (self, first, second, &next, (KilnPairing){ first_keys->len, second_keys->len });
}

static gboolean
has_name (gconstpointer function, gconstpointer name)
{
  return g_str_equal (((const KilnAsmFunction *) function)->name, name);
}

static GPtrArray *
list_functions (const KilnAssembly *assembly, const char *kernel)
{
  return assembly != NULL ? kiln_assembly_list_functions (assembly, kernel) : g_ptr_array_new ();
}

KilnAsmTable *
kiln_asm_table_new (KilnAssembly *first, KilnAssembly *second, const char *kernel)
{
  KilnAsmTable *self = g_atomic_rc_box_new0 (KilnAsmTable);
  g_autoptr (GPtrArray) firsts = list_functions (first, kernel);
  g_autoptr (GPtrArray) seconds = list_functions (second, kernel);

  self->sides[0] = first != NULL ? kiln_assembly_ref (first) : NULL;
  self->sides[1] = second != NULL ? kiln_assembly_ref (second) : NULL;
  self->rows = g_array_new (FALSE, FALSE, sizeof (KilnAsmRow));
  self->has_differences = first != NULL && second != NULL && first->syntax == second->syntax;

  for (guint i = 0; i < firsts->len; i++)
    {
      const KilnAsmFunction *function = firsts->pdata[i];
      guint twin;

      add_functions (self, function,
                     g_ptr_array_find_with_equal_func (seconds, function->name, has_name, &twin)
                         ? g_ptr_array_steal_index (seconds, twin)
                         : NULL);
    }
  for (guint i = 0; i < seconds->len; i++)
    add_functions (self, NULL, seconds->pdata[i]);
  return self;
}

KilnAsmTable *
kiln_asm_table_ref (KilnAsmTable *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_table (gpointer data)
{
  KilnAsmTable *self = data;

  g_clear_pointer (&self->sides[0], kiln_assembly_unref);
  g_clear_pointer (&self->sides[1], kiln_assembly_unref);
  g_array_unref (self->rows);
}

void
kiln_asm_table_unref (KilnAsmTable *self)
{
  g_atomic_rc_box_release_full (self, clear_table);
}

/* The spaces inside one count do not break. */
static void
append_excess (GString *text, guint count, guint base)
{
  if (count != base)
    g_string_append_printf (text, "\u00a0(%s%u)", count > base ? "+" : "−",
                            MAX (count, base) - MIN (count, base));
}

char *
kiln_asm_table_describe_counts (const KilnAsmTable *self, guint side)
{
  guint base = self->sides[0] != NULL ? 0 : side;
  GString *text = g_string_new (NULL);

  g_string_printf (
      text, g_dngettext (GETTEXT_PACKAGE, "%u instruction", "%u instructions", self->totals[side]),
      self->totals[side]);
  append_excess (text, self->totals[side], self->totals[base]);

  for (KilnAsmKind kind = 0; kind < KILN_N_INSTRUCTION_KINDS; kind++)
    if (self->counts[side][kind] > 0 || self->counts[base][kind] > 0)
      {
        g_autoptr (GString) title = g_string_new (kiln_asm_kind_get_title (kind));

        g_string_replace (title, " ", "\u00a0", 0);
        g_string_append_printf (text, " · %s\u00a0%u", title->str, self->counts[side][kind]);
        append_excess (text, self->counts[side][kind], self->counts[base][kind]);
      }
  return g_string_free (text, FALSE);
}

char *
kiln_asm_table_describe_differences (const KilnAsmTable *self)
{
  if (!self->has_differences)
    return NULL;
  if (self->n_other_instructions + self->n_other_operands == 0)
    return g_strdup (_ ("Both sides have the same instructions."));
  return g_strdup_printf (_ ("Rows with other instructions: %u. Rows with other operands: %u."),
                          self->n_other_instructions, self->n_other_operands);
}

char *
kiln_asm_line_to_string (const KilnAsmLine *self)
{
  return is_instruction (self) ? g_strconcat (KILN_ASM_INDENT, self->text, NULL)
                               : g_strconcat (self->text, ":", NULL);
}
