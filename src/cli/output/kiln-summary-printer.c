#include "cli/output/kiln-summary-printer.h"

#include "cli/base/kiln-console.h"

#define GAP 3

/* Profiles that would pass this width go into a table below. */
#define MAX_WIDTH 100

typedef struct
{
  GPtrArray *outcomes;
  GPtrArray *inputs;
  GPtrArray *devices; /* their names */
} Table;

static guint
measure (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  guint width = 0;

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    width += kiln_console_measure (g_utf8_get_char (p));
  return width;
}

static const KilnOutcome *
find_outcome (const Table *table, guint row, guint column)
{
  for (guint i = 0; i < table->outcomes->len; i++)
    {
      const KilnOutcome *outcome = table->outcomes->pdata[i];

      if (outcome->input == table->inputs->pdata[column] &&
          g_str_equal (kiln_outcome_get_device_name (outcome), table->devices->pdata[row]))
        return outcome;
    }
  return NULL;
}

static const char *
get_cell (const Table *table, guint row, guint column)
{
  const KilnOutcome *outcome = find_outcome (table, row, column);

  return outcome != NULL ? outcome->summary : "";
}

static const char *
get_profile (const Table *table, guint column)
{
  return ((const KilnInput *) table->inputs->pdata[column])->profile;
}

static guint
measure_column (const Table *table, guint column)
{
  guint width = measure (get_profile (table, column));

  for (guint row = 0; row < table->devices->len; row++)
    width = MAX (width, measure (get_cell (table, row, column)));
  return width + GAP;
}

/* Each cell pads the one before it, so that no line ends in spaces. */
static void
print_cell (const char *text, KilnStyle style, guint width, guint *padding)
{
  kiln_print (stdout, "%*s", (int) *padding, "");
  kiln_print_styled (stdout, style, "%s", text);
  *padding = width - measure (text);
}

static void
print_columns (const Table *table, guint first, guint end, guint margin)
{
  guint padding = 0;

  kiln_print (stdout, "\n");
  print_cell (((const KilnInput *) table->inputs->pdata[0])->name, KILN_STYLE_BOLD, margin,
              &padding);
  for (guint column = first; column < end; column++)
    print_cell (get_profile (table, column), KILN_STYLE_BOLD, measure_column (table, column),
                &padding);

  for (guint row = 0; row < table->devices->len; row++)
    {
      kiln_print (stdout, "\n");
      padding = 0;
      print_cell (table->devices->pdata[row], KILN_STYLE_PLAIN, margin, &padding);
      for (guint column = first; column < end; column++)
        {
          const KilnOutcome *outcome = find_outcome (table, row, column);

          print_cell (get_cell (table, row, column),
                      outcome != NULL ? kiln_outcome_get_style (outcome) : KILN_STYLE_PLAIN,
                      measure_column (table, column), &padding);
        }
    }
  kiln_print (stdout, "\n");
}

void
kiln_summary_print (GPtrArray *outcomes)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();
  g_autoptr (GPtrArray) devices = g_ptr_array_new ();
  Table table = { outcomes, inputs, devices };
  guint margin = 0;

  for (guint i = 0; i < outcomes->len; i++)
    {
      const KilnOutcome *outcome = outcomes->pdata[i];
      const char *device = kiln_outcome_get_device_name (outcome);

      if (!g_ptr_array_find (inputs, outcome->input, NULL))
        g_ptr_array_add (inputs, (gpointer) outcome->input);
      if (!g_ptr_array_find_with_equal_func (devices, device, g_str_equal, NULL))
        g_ptr_array_add (devices, (gpointer) device);
      margin = MAX (margin, MAX (measure (device), measure (outcome->input->name)) + GAP);
    }

  for (guint first = 0, end = 1; inputs->len > 1 && first < inputs->len; first = end++)
    {
      guint width = margin + measure_column (&table, first);

      while (end < inputs->len && (width += measure_column (&table, end)) <= MAX_WIDTH + GAP)
        end++;
      print_columns (&table, first, end, margin);
    }
}
