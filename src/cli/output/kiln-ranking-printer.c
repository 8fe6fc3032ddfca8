#include "config.h"

#include "cli/output/kiln-ranking-printer.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "cli/output/kiln-json.h"
#include "engine/run/kiln-run.h"
#include "workbench/tuning/kiln-ranking-words.h"

/* So many of the variants that are ok are shown, and as many of the others. */
#define MAX_SHOWN 20

/* Text */

static char *
describe_figure (gint64 figure)
{
  return figure >= 0 ? g_strdup_printf ("%" G_GINT64_FORMAT, figure) : g_strdup ("");
}

/* Returns the cells that are lined up, for a @variant or else for the heading. */
static GStrv
list_cells (const KilnRanking *ranking, const KilnVariant *variant)
{
  GPtrArray *cells = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  const KilnMacroSpace *space = ranking->space;

  for (guint i = 0; i < space->n_axes; i++)
    g_ptr_array_add (cells, g_strdup (variant != NULL
                                          ? kiln_macro_space_get_value (space, variant->point, i)
                                          : space->axes[i].name));
  g_ptr_array_add (cells, variant == NULL        ? g_strdup (_ ("Time"))
                          : variant->seconds > 0 ? kiln_seconds_describe (variant->seconds)
                                                 : g_strdup (""));
  if (kiln_ranking_has_registers (ranking))
    g_ptr_array_add (cells, variant != NULL ? describe_figure (variant->registers)
                                            : g_strdup (_ ("Registers")));
  if (kiln_ranking_has_spills (ranking))
    g_ptr_array_add (cells,
                     variant != NULL ? describe_figure (variant->spills) : g_strdup (_ ("Spills")));
  return (GStrv) g_ptr_array_free (cells, FALSE);
}

static void
print_cells (GStrv cells, const glong *widths, KilnStyle style)
{
  for (guint i = 0; cells[i] != NULL; i++)
    kiln_print_styled (stdout, style, "%*s%s  ", (int) (widths[i] - g_utf8_strlen (cells[i], -1)),
                       "", cells[i]);
}

static void
print_standing (const KilnRanking *ranking, guint index)
{
  const KilnVariant *variant = ranking->variants->pdata[index];

  kiln_print_styled (stdout,
                     variant->reason != NULL      ? KILN_STYLE_ERROR
                     : index < ranking->n_winners ? KILN_STYLE_GOOD
                                                  : KILN_STYLE_PLAIN,
                     "%s", kiln_ranking_describe_standing (ranking, index));
  if (variant->reason != NULL)
    kiln_print (stdout, ": %.*s", (int) strcspn (variant->reason, "\n"), variant->reason);
  kiln_print (stdout, "\n");
}

static gboolean
is_shown (const KilnRanking *ranking, guint index, gboolean verbose)
{
  return verbose || (index < ranking->n_ok ? index : index - ranking->n_ok) < MAX_SHOWN;
}

static void
print_table (const KilnRanking *ranking, gboolean verbose)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_autofree glong *widths = NULL;
  guint n_shown = 0;

  g_ptr_array_add (rows, list_cells (ranking, NULL));
  for (guint i = 0; i < ranking->variants->len; i++)
    if (is_shown (ranking, i, verbose))
      g_ptr_array_add (rows, list_cells (ranking, ranking->variants->pdata[i]));

  widths = g_new0 (glong, g_strv_length (rows->pdata[0]));
  for (guint i = 0; i < rows->len; i++)
    for (GStrv cells = rows->pdata[i], cell = cells; *cell != NULL; cell++)
      widths[cell - cells] = MAX (widths[cell - cells], g_utf8_strlen (*cell, -1));

  print_cells (rows->pdata[0], widths, KILN_STYLE_BOLD);
  kiln_print_styled (stdout, KILN_STYLE_BOLD, "%s", _ ("Verdict"));
  kiln_print (stdout, "\n");
  for (guint i = 0; i < ranking->variants->len; i++)
    if (is_shown (ranking, i, verbose))
      {
        print_cells (rows->pdata[++n_shown], widths, KILN_STYLE_PLAIN);
        print_standing (ranking, i);
      }

  if (n_shown < ranking->variants->len)
    kiln_print (stdout,
                ngettext ("%u more variant is left out; -v shows all.\n",
                          "%u more variants are left out; -v shows all.\n",
                          ranking->variants->len - n_shown),
                ranking->variants->len - n_shown);
  kiln_print (stdout, "\n");
}

void
kiln_ranking_print (const KilnRanking *ranking, KilnDevice *device, gboolean verbose)
{
  g_autofree char *counts = kiln_ranking_describe_counts (ranking);
  g_autofree char *winner = kiln_ranking_describe_winner (ranking);
  g_autofree char *margin = kiln_ranking_describe_margin (ranking);

  if (ranking->variants->len > 0)
    print_table (ranking, verbose);
  kiln_print (stdout, "%s · %s\n%s\n", kiln_device_get_id (device), counts, ranking->basis);
  kiln_print_notes (stdout, "", ranking->notes);
  kiln_print_styled (stdout, ranking->n_winners > 0 ? KILN_STYLE_GOOD : KILN_STYLE_ERROR, "%s",
                     winner);
  kiln_print (stdout, "\n");
  if (margin != NULL)
    kiln_print (stdout, "%s\n", margin);
}

/* JSON */

static void
add_figure (JsonBuilder *json, const char *name, gint64 figure)
{
  kiln_json_add_int_if_known (json, name, figure, figure >= 0);
}

static void
add_number (JsonBuilder *json, const char *name, double number)
{
  if (number > 0)
    kiln_json_add_double (json, name, number);
  else
    kiln_json_add_string (json, name, NULL);
}

static void
add_variant (JsonBuilder *json, const KilnMacroSpace *space, const KilnVariant *variant)
{
  kiln_json_begin_object (json, "values");
  for (guint i = 0; variant->point != KILN_UNTUNED && i < space->n_axes; i++)
    kiln_json_add_string (json, space->axes[i].name,
                          kiln_macro_space_get_value (space, variant->point, i));
  json_builder_end_object (json);

  kiln_json_add_string (json, "verdict", kiln_variant_verdict_to_string (variant->verdict));
  add_number (json, "seconds", variant->seconds);
  kiln_json_add_string (json, "reason", variant->reason);
  kiln_json_add_int (json, "turns", variant->times->len);
  kiln_json_add_boolean (json, "dropped", variant->is_dropped);
  add_figure (json, "registers", variant->registers);
  add_figure (json, "spills", variant->spills);
}

static void
add_named_variant (JsonBuilder *json,
                   const char *name,
                   const KilnRanking *ranking,
                   const KilnVariant *variant)
{
  if (variant == NULL)
    {
      kiln_json_add_string (json, name, NULL);
      return;
    }

  kiln_json_begin_object (json, name);
  add_variant (json, ranking->space, variant);
  json_builder_end_object (json);
}

static void
add_summary (JsonBuilder *json, const KilnRanking *ranking)
{
  add_named_variant (json, "untuned", ranking, ranking->untuned);
  add_number (json, "gain", kiln_ranking_get_gain (ranking));
  kiln_json_add_boolean (json, "final", ranking->is_final);
  kiln_json_add_boolean (json, "disputed", ranking->is_disputed);
  add_figure (json, "wanted", ranking->n_wanted > 0 ? (gint64) ranking->n_wanted : -1);
  kiln_json_add_int (json, "resumed", ranking->n_resumed);

  kiln_json_add_strings (json, "notes", ranking->notes);
}

void
kiln_ranking_add_to_json (const KilnRanking *ranking, JsonBuilder *json)
{
  add_named_variant (json, "best", ranking,
                     ranking != NULL ? kiln_ranking_get_best (ranking) : NULL);
  kiln_json_begin_array (json, "results");
  for (guint i = 0; ranking != NULL && i < ranking->variants->len; i++)
    {
      add_variant (json_builder_begin_object (json), ranking->space, ranking->variants->pdata[i]);
      kiln_json_add_boolean (json, "winner", ranking->is_final && i < ranking->n_winners);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);

  if (ranking != NULL)
    add_summary (json, ranking);
}
