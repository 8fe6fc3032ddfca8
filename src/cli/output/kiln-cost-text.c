#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "cli/base/kiln-console.h"
#include "cli/base/kiln-input.h"
#include "cli/output/kiln-cost-printer.h"
#include "core/cost/kiln-cost-limits.h"
#include "core/cost/kiln-cost-words.h"

#define WRAP_WIDTH 96
#define MAX_CODE_LENGTH 100

/* The line's number and its executions come before a column for each KilnCostKind. */
#define N_COUNTS 2
#define N_COLUMNS (N_COUNTS + KILN_N_COST_KINDS)

static const char *const headings[N_COLUMNS] = {
  N_ ("line"), N_ ("runs"), N_ ("sectors/ideal"), N_ ("banks"), N_ ("divergence"),
};

static const KilnStyle styles[] = {
  [KILN_GRADE_IDEAL] = KILN_STYLE_PLAIN,
  [KILN_GRADE_MILD] = KILN_STYLE_NOTE,
  [KILN_GRADE_COSTLY] = KILN_STYLE_WARNING,
};

static void
print_wrapped (const char *indent, const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  glong column = 0;

  for (char **word = words; *word != NULL; word++)
    {
      glong length = g_utf8_strlen (*word, -1);

      if (column > 0 && column + length >= WRAP_WIDTH)
        {
          kiln_print (stdout, "\n");
          column = 0;
        }
      kiln_print (stdout, "%s%s", column > 0 ? " " : indent, *word);
      column += length + 1;
    }
  kiln_print (stdout, "\n");
}

static char *
dup_cell (const KilnLineCost *line, guint column)
{
  char *figure;

  if (line == NULL)
    return g_strdup (_ (headings[column]));
  if (column < N_COUNTS)
    return g_strdup_printf ("%" G_GUINT64_FORMAT,
                            column == 0 ? line->where->line : line->executions);
  figure = kiln_line_cost_format (line, column - N_COUNTS);
  return figure != NULL ? figure : g_strdup ("");
}

static glong
measure_cell (const KilnLineCost *line, guint column)
{
  g_autofree char *cell = dup_cell (line, column);

  return g_utf8_strlen (cell, -1);
}

/* A NULL @line stands for the headings. */
static void
print_row (const KilnLineCost *line, const glong widths[N_COLUMNS])
{
  const char *text = line != NULL ? line->where->source_line : NULL;

  for (guint i = 0; i < N_COLUMNS; i++)
    {
      const KilnCostSpot *spot = line != NULL && i >= N_COUNTS ? line->worst[i - N_COUNTS] : NULL;
      g_autofree char *cell = dup_cell (line, i);

      kiln_print (stdout, "  %*s", (int) (widths[i] - g_utf8_strlen (cell, -1)), "");
      kiln_print_styled (stdout,
                         styles[spot != NULL ? kiln_cost_spot_grade (spot) : KILN_GRADE_IDEAL],
                         "%s", cell);
    }

  if (text != NULL)
    {
      glong length = g_utf8_strlen (text, -1);
      g_autofree char *code = g_utf8_substring (text, 0, MIN (length, MAX_CODE_LENGTH));

      kiln_print (stdout, " | %s%s", g_strchomp (code), length > MAX_CODE_LENGTH ? "…" : "");
    }
  kiln_print (stdout, "\n");
}

static void
print_table (const KilnGroupCost *group)
{
  const char *file = NULL;
  glong widths[N_COLUMNS];

  for (guint i = 0; i < N_COLUMNS; i++)
    {
      widths[i] = measure_cell (NULL, i);
      for (guint j = 0; j < group->lines->len; j++)
        widths[i] = MAX (widths[i], measure_cell (group->lines->pdata[j], i));
    }

  for (guint i = 0; i < group->lines->len; i++)
    {
      const KilnLineCost *line = group->lines->pdata[i];

      if (g_strcmp0 (file, line->where->file) != 0)
        {
          kiln_print (stdout, "%s:\n", kiln_input_spell_file (line->where));
          print_row (NULL, widths);
        }
      file = line->where->file;
      print_row (line, widths);
    }
}

static void
print_picture (const KilnGroupCost *group, const KilnCostSpot *spot)
{
  const KilnCostPicture picture = kiln_cost_spot_draw (spot);
  g_autofree char *caption = kiln_cost_spot_dup_caption (spot, group);

  kiln_print (stdout, "  %s:\n ", caption);
  for (guint lane = 0; lane < MIN (KILN_N_LANES, group->n_items - spot->example.first_item); lane++)
    if (picture.bins[lane] < 0)
      kiln_print (stdout, "  ·");
    else if (spot->kind == KILN_COST_DIVERGENCE && picture.n_bins <= 'Z' - 'A')
      kiln_print (stdout, "  %c", 'A' + picture.bins[lane]);
    else
      kiln_print (stdout, " %2d", picture.bins[lane]);
  kiln_print (stdout, "\n");
}

static void
print_spot (const KilnGroupCost *group, const KilnLineCost *line, const KilnCostSpot *spot)
{
  g_autoptr (KilnDiagnostic) place =
      kiln_group_cost_diagnose (group, line, spot, KILN_SEVERITY_NOTE, "");
  g_autofree char *title = kiln_cost_spot_dup_title (spot);
  g_autofree char *cost = kiln_cost_spot_describe (spot);

  kiln_print (stdout, "\n");
  kiln_print_styled (stdout, KILN_STYLE_BOLD, "%s:%u:%u: ", kiln_input_spell_file (place),
                     place->line, MAX (place->column, 1));
  kiln_print_styled (stdout, styles[kiln_cost_spot_grade (spot)], "%s: %s", title, cost);
  kiln_print (stdout, "\n");
  print_picture (group, spot);
  if (spot->advice != NULL)
    print_wrapped ("  ", spot->advice);
}

static void
print_measures (const KilnStepCost *step)
{
  kiln_print (stdout, "\n%s\n ", _ ("The most in any modelled work-group, as CostLimit names it:"));
  for (KilnMeasure measure = 0; measure < KILN_N_MEASURES; measure++)
    {
      g_autofree char *figure =
          g_ascii_formatd (g_malloc (G_ASCII_DTOSTR_BUF_SIZE), G_ASCII_DTOSTR_BUF_SIZE, "%.10g",
                           kiln_step_cost_measure (step, measure));

      kiln_print (stdout, " %s=%s", kiln_measure_get_name (measure), figure);
    }
  kiln_print (stdout, "\n\n");
}

void
kiln_costs_print (const GPtrArray *steps, gboolean verbose)
{
  for (guint i = 0; i < steps->len; i++)
    {
      const KilnGroupCost *group = kiln_step_cost_get_group (steps->pdata[i], 0);
      g_autofree char *title = kiln_group_cost_describe (group);

      kiln_print_styled (stdout, KILN_STYLE_BOLD, "%s", title);
      kiln_print (stdout, "\n");
      print_table (group);
      for (guint j = 0; j < group->lines->len; j++)
        {
          const KilnLineCost *line = group->lines->pdata[j];
          g_autoptr (GPtrArray) spots = kiln_line_cost_list_spots (line, verbose);

          for (guint k = 0; k < spots->len; k++)
            print_spot (group, line, spots->pdata[k]);
        }
      print_measures (steps->pdata[i]);
    }
  print_wrapped ("", kiln_cost_describe_model ());
}

void
kiln_rates_print (FILE *stream, const KilnRates *rates, gboolean names_kernels)
{
  g_autofree char *peaks = kiln_peaks_describe (&rates->peaks);

  for (guint i = 0; i < rates->steps->len; i++)
    {
      const KilnStepRates *step = &g_array_index (rates->steps, KilnStepRates, i);
      g_autofree char *bytes = kiln_rate_describe (&step->bytes, rates->peaks.bytes, FALSE);
      g_autofree char *flops = kiln_rate_describe (&step->flops, rates->peaks.flops, TRUE);

      kiln_print (stream, "  %s%s%s · %s\n", names_kernels ? step->kernel : "",
                  names_kernels ? " · " : "", bytes, flops);
    }
  if (peaks != NULL)
    kiln_print (stream, "  %s\n", peaks);
  kiln_print_notes (stream, "  ", rates->notes);
}
