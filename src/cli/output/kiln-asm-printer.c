#include "config.h"

#include "cli/output/kiln-asm-printer.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "cli/output/kiln-kernel-printer.h"
#include "core/asm/kiln-asm-table.h"

/* A longer instruction pushes what follows it to the right. */
#define MAX_WIDTH 64

static const struct
{
  const char *name;
  char sign;
} differences[] = {
  [KILN_DIFFERENCE_NONE] = { NULL, ' ' },
  [KILN_DIFFERENCE_OPERANDS] = { "operands", '~' },
  [KILN_DIFFERENCE_INSTRUCTION] = { "instruction", '|' },
};

char *
kiln_asm_column_dup_title (const KilnAsmColumn *self)
{
  g_autofree char *program = kiln_input_dup_title (self->input);

  return g_strjoin (" · ", program, kiln_device_get_id (self->target.device), NULL);
}

static KilnAsmTable *
make_table (const KilnAsmColumn *columns, guint n_columns, const char *kernel)
{
  return kiln_asm_table_new (columns[0].result->assembly,
                             n_columns > 1 ? columns[1].result->assembly : NULL, kernel);
}

static gboolean
is_shown (const KilnKernel *kernel, const char *chosen)
{
  return chosen == NULL || g_str_equal (kernel->name, chosen);
}

/* Text */

static void
print_summary (const KilnAsmColumn *column,
               const KilnAsmTable *table,
               guint side,
               const char *chosen)
{
  g_autofree char *title = kiln_asm_column_dup_title (column);
  g_autofree char *counts = kiln_asm_table_describe_counts (table, side);
  g_autoptr (GString) plain_counts = g_string_new (counts);

  kiln_print_styled (stdout, KILN_STYLE_BOLD, "%s · %s\n", title, column->result->compiler);
  g_string_replace (plain_counts, "\u00a0", " ", 0);
  kiln_print (stdout, "  %s\n", plain_counts->str);

  for (guint i = 0; i < column->result->kernels->len; i++)
    {
      const KilnKernel *kernel = column->result->kernels->pdata[i];
      g_autofree char *figures = is_shown (kernel, chosen) ? kiln_kernel_summarize (kernel) : NULL;

      if (figures != NULL)
        kiln_print (stdout, "  %s: %s\n", kernel->name, figures);
    }
}

static char *
dup_cell (const KilnAsmLine *line)
{
  g_autofree char *text = line != NULL ? kiln_asm_line_to_string (line) : g_strdup ("");

  return line != NULL && line->kind == KILN_ASM_SPILL
             /* Translators: marks an instruction that saves a register in memory, or gets it back
              */
             ? g_strdup_printf ("%s [%s]", text, _ ("spill"))
             : g_steal_pointer (&text);
}

static int
measure_column (const KilnAsmTable *table, guint side)
{
  glong width = 0;

  for (guint i = 0; i < table->rows->len && width < MAX_WIDTH; i++)
    {
      g_autofree char *cell = dup_cell (g_array_index (table->rows, KilnAsmRow, i).lines[side]);

      width = MAX (width, g_utf8_strlen (cell, -1));
    }
  return (int) MIN (width, MAX_WIDTH);
}

static char
get_sign (const KilnAsmRow *row)
{
  if (row->difference != KILN_DIFFERENCE_NONE && (row->lines[0] == NULL || row->lines[1] == NULL))
    return row->lines[0] != NULL ? '<' : '>';
  return differences[row->difference].sign;
}

static void
append_cell (GString *text, const KilnAsmLine *line, int width)
{
  g_autofree char *cell = dup_cell (line);

  g_string_append_printf (text, "%s%*s ", cell, (int) MAX (width - g_utf8_strlen (cell, -1), 0),
                          "");
}

static gboolean
is_same_place (const KilnPlace *a, const KilnPlace *b)
{
  return a->line == b->line && g_strcmp0 (a->path, b->path) == 0;
}

/* A place is named where it changes, and holds for the instructions below. */
static void
append_place (GString *text, const KilnAsmRow *row, KilnPlace *last)
{
  const KilnAsmLine *line = row->lines[0] != NULL ? row->lines[0] : row->lines[1];

  if (line->kind == KILN_ASM_HEADING)
    *last = (KilnPlace){ 0 };
  if (line->kind >= KILN_N_INSTRUCTION_KINDS || is_same_place (&line->place, last))
    return;

  *last = line->place;
  if (last->path != NULL)
    g_string_append_printf (text, "; %s:%u", kiln_input_spell_path (last->path), last->line);
  else
    g_string_append (text, "; –");
}

static KilnStyle
get_style (const KilnAsmRow *row)
{
  if (row->difference == KILN_DIFFERENCE_INSTRUCTION)
    return KILN_STYLE_WARNING;
  return row->lines[0] != NULL && row->lines[0]->kind == KILN_ASM_HEADING ? KILN_STYLE_BOLD
                                                                          : KILN_STYLE_PLAIN;
}

void
kiln_asm_print_text (const KilnAsmColumn *columns, guint n_columns, const char *kernel)
{
  g_autoptr (KilnAsmTable) table = make_table (columns, n_columns, kernel);
  g_autofree char *difference = kiln_asm_table_describe_differences (table);
  const int widths[] = { measure_column (table, 0), measure_column (table, 1) };
  KilnPlace last = { 0 };

  for (guint side = 0; side < n_columns; side++)
    print_summary (&columns[side], table, side, kernel);
  if (difference != NULL)
    kiln_print (stdout, "%s\n", difference);

  for (guint i = 0; i < table->rows->len; i++)
    {
      const KilnAsmRow *row = &g_array_index (table->rows, KilnAsmRow, i);
      gboolean is_heading = row->lines[row->lines[0] == NULL]->kind == KILN_ASM_HEADING;
      g_autoptr (GString) text = g_string_new (is_heading ? "\n" : "");

      append_cell (text, row->lines[0], widths[0]);
      if (n_columns > 1)
        append_cell (g_string_append_c (g_string_append_c (text, get_sign (row)), ' '),
                     row->lines[1], widths[1]);
      append_place (text, row, &last);
      kiln_print_styled (stdout, get_style (row), "%s\n", g_strchomp (text->str));
    }
}

/* JSON */

static void
add_line (JsonBuilder *json, const KilnAsmLine *line)
{
  json_builder_begin_object (json);
  kiln_json_add_string (json, "text", line->text);
  kiln_json_add_string (json, "kind", kiln_asm_kind_to_string (line->kind));
  kiln_json_add_string (json, "file",
                        line->place.path != NULL ? kiln_input_spell_path (line->place.path) : NULL);
  kiln_json_add_int_if_known (json, "line", line->place.line, line->place.path != NULL);
  json_builder_end_object (json);
}

static void
add_listing (JsonBuilder *json,
             const KilnAsmColumn *column,
             const KilnAsmTable *table,
             guint side,
             const char *chosen)
{
  const KilnAsmResult *result = column->result;

  json_builder_begin_object (json);
  kiln_json_add_device (json, column->target.device);
  kiln_json_add_string (json, "profile", column->input->profile);
  kiln_json_add_string (json, "compiler", result->compiler);
  kiln_json_add_string (json, "syntax", kiln_asm_syntax_to_string (result->syntax));
  kiln_json_add_int (json, "instructions", table->totals[side]);

  kiln_json_begin_object (json, "counts");
  for (KilnAsmKind kind = 0; kind < KILN_N_INSTRUCTION_KINDS; kind++)
    kiln_json_add_int (json, kiln_asm_kind_to_string (kind), table->counts[side][kind]);
  json_builder_end_object (json);

  kiln_json_begin_array (json, "kernels");
  for (guint i = 0; i < result->kernels->len; i++)
    if (is_shown (result->kernels->pdata[i], chosen))
      kiln_kernel_add_to_json (result->kernels->pdata[i], json);
  json_builder_end_array (json);

  kiln_json_begin_array (json, "lines");
  for (guint i = 0; i < table->rows->len; i++)
    if (g_array_index (table->rows, KilnAsmRow, i).lines[side] != NULL)
      add_line (json, g_array_index (table->rows, KilnAsmRow, i).lines[side]);
  json_builder_end_object (json_builder_end_array (json));
}

static void
add_rows (JsonBuilder *json, const KilnAsmTable *table)
{
  static const char *const names[] = { "first", "second" };
  guint next[] = { 0, 0 };

  kiln_json_begin_array (json, "rows");
  for (guint i = 0; i < table->rows->len; i++)
    {
      const KilnAsmRow *row = &g_array_index (table->rows, KilnAsmRow, i);

      json_builder_begin_object (json);
      for (guint side = 0; side < G_N_ELEMENTS (names); side++)
        if (row->lines[side] != NULL)
          kiln_json_add_int (json, names[side], next[side]++);
        else
          kiln_json_add_string (json, names[side], NULL);
      kiln_json_add_string (json, "difference", differences[row->difference].name);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

void
kiln_asm_print_json (const KilnAsmColumn *columns, guint n_columns, const char *kernel)
{
  g_autoptr (KilnAsmTable) table = make_table (columns, n_columns, kernel);
  g_autoptr (JsonBuilder) json = kiln_json_begin ();

  kiln_json_begin_array (json, "listings");
  for (guint side = 0; side < n_columns; side++)
    add_listing (json, &columns[side], table, side, kernel);
  json_builder_end_array (json);

  if (n_columns > 1)
    add_rows (json, table);
  kiln_json_print (json);
}
