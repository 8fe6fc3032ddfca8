#include "core/tune/kiln-ranking-export.h"

#include <math.h>

#include "core/data/kiln-csv-cell.h"
#include "core/kiln-regex.h"

#define MILLISECONDS 1000

static const char *const invalidities[KILN_N_VARIANT_VERDICTS] = {
  [KILN_VARIANT_OK] = "correct",          [KILN_VARIANT_WRONG] = "correctness",
  [KILN_VARIANT_SLOW] = "constraints",    [KILN_VARIANT_FAULTY] = "correctness",
  [KILN_VARIANT_NOT_BUILT] = "compile",   [KILN_VARIANT_REFUSED] = "runtime",
  [KILN_VARIANT_CRASHED] = "runtime",     [KILN_VARIANT_TIMEOUT] = "timeout",
  [KILN_VARIANT_UNAVAILABLE] = "runtime",
};

/* These are the numbers that JSON and a spreadsheet read as C does. */
static gboolean
is_number (const char *value)
{
  return kiln_regex_matches ("^-?(0|[1-9][0-9]*)(\\.[0-9]+)?$", value, 0);
}

static void
add_double (GString *text, double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (text,
                   g_ascii_formatd (digits, sizeof digits, "%.9g", isfinite (number) ? number : 0));
}

/* CSV */

static void
add_figure_cell (GString *csv, gint64 figure)
{
  g_string_append_c (csv, ',');
  if (figure >= 0)
    g_string_append_printf (csv, "%" G_GINT64_FORMAT, figure);
}

static void
add_row (GString *csv, const KilnMacroSpace *space, const KilnVariant *variant, gboolean is_winner)
{
  for (guint i = 0; i < space->n_axes; i++)
    {
      const char *value = kiln_macro_space_get_value (space, variant->point, i);

      if (is_number (value))
        g_string_append (csv, value);
      else
        kiln_csv_add_text_cell (csv, "", value);
      g_string_append_c (csv, ',');
    }

  g_string_append_printf (csv, "%s,", kiln_variant_verdict_to_string (variant->verdict));
  if (variant->seconds > 0)
    add_double (csv, variant->seconds);
  g_string_append_printf (csv, ",%d,%d", is_winner, variant->is_dropped);
  add_figure_cell (csv, variant->registers);
  add_figure_cell (csv, variant->spills);
  kiln_csv_add_text_cell (csv, ",", variant->reason);
  g_string_append (csv, "\r\n");
}

char *
kiln_ranking_to_csv (const KilnRanking *self)
{
  GString *csv = g_string_new (NULL);

  for (guint i = 0; i < self->space->n_axes; i++)
    g_string_append_printf (csv, "%s,", self->space->axes[i].name);
  g_string_append (csv, "verdict,seconds,winner,dropped,registers,spills,reason\r\n");
  for (guint i = 0; i < self->variants->len; i++)
    add_row (csv, self->space, self->variants->pdata[i], self->is_final && i < self->n_winners);
  return g_string_free (csv, FALSE);
}

/* T4 */

static void
add_json_value (GString *json, const char *value)
{
  if (is_number (value))
    {
      g_string_append (json, value);
      return;
    }

  g_string_append_c (json, '"');
  for (; *value != '\0'; value++)
    if (*value == '"' || *value == '\\' || g_ascii_iscntrl (*value))
      g_string_append_printf (json, "\\u%04x", (guint) *value);
    else
      g_string_append_c (json, *value);
  g_string_append_c (json, '"');
}

/* A @value below 0 is not known. */
static void
add_measurement (GString *json, const char *name, double value, const char *unit)
{
  if (value < 0)
    return;

  g_string_append_printf (
      json, "%s{\"name\": \"%s\", \"value\": ", json->str[json->len - 1] != '[' ? ", " : "", name);
  add_double (json, value);
  g_string_append_printf (json, ", \"unit\": \"%s\"}", unit);
}

/* The schema names no unit for its times, and other tuners write milliseconds. */
static void
add_times (GString *json, const KilnVariant *variant)
{
  g_string_append (json, "\"times\": {\"compilation_time\": ");
  add_double (json, variant->build_seconds * MILLISECONDS);
  g_string_append (json, ", \"runtimes\": [");
  for (guint i = 0; i < variant->times->len; i++)
    add_double (g_string_append (json, i > 0 ? ", " : ""),
                g_array_index (variant->times, double, i) * MILLISECONDS);
  g_string_append (json, "]}");
}

static void
add_result (GString *json, const KilnMacroSpace *space, const KilnVariant *variant)
{
  g_autoptr (GDateTime) date = g_date_time_new_from_unix_utc (variant->date);
  g_autofree char *timestamp = date != NULL ? g_date_time_format_iso8601 (date) : g_strdup ("");

  g_string_append_printf (json, "\n    {\"timestamp\": \"%s\", \"configuration\": {", timestamp);
  for (guint i = 0; i < space->n_axes; i++)
    {
      g_string_append_printf (json, "%s\"%s\": ", i > 0 ? ", " : "", space->axes[i].name);
      add_json_value (json, kiln_macro_space_get_value (space, variant->point, i));
    }

  add_times (g_string_append (json, "}, "), variant);
  g_string_append_printf (json,
                          ", \"invalidity\": \"%s\", \"correctness\": %d, "
                          "\"objectives\": [\"time\"], \"measurements\": [",
                          invalidities[variant->verdict], variant->verdict == KILN_VARIANT_OK);
  add_measurement (json, "time", variant->seconds > 0 ? variant->seconds * MILLISECONDS : -1, "ms");
  add_measurement (json, "registers", (double) variant->registers, "");
  add_measurement (json, "spills", (double) variant->spills, "B");
  g_string_append (json, "]}");
}

char *
kiln_ranking_to_t4 (const KilnRanking *self)
{
  GString *json = g_string_new ("{\n  \"schema_version\": \"1.0.0\",\n  \"results\": [");

  for (guint i = 0; i < self->variants->len; i++)
    add_result (g_string_append (json, i > 0 ? "," : ""), self->space, self->variants->pdata[i]);
  return g_string_free (g_string_append (json, "\n  ]\n}\n"), FALSE);
}
