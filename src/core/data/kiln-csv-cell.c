#include "core/data/kiln-csv-cell.h"

#include <string.h>

/* Quotes do not keep a spreadsheet from taking a cell for a formula, but an apostrophe does. Some
 * skip blanks before they look. */
static gboolean
may_be_formula (const char *text)
{
  const char *first = text + strspn (text, " ");

  return *first != '\0' && strchr ("=+-@\t\r\n", *first) != NULL;
}

void
kiln_csv_add_text_cell (GString *csv, const char *before, const char *text)
{
  g_string_append_printf (csv, "%s\"%s", before, text != NULL && may_be_formula (text) ? "'" : "");
  for (; text != NULL && *text != '\0'; text++)
    if (*text == '"')
      g_string_append (csv, "\"\"");
    else if (g_ascii_iscntrl (*text) && strchr ("\t\r\n", *text) == NULL)
      g_string_append (csv, "\uFFFD");
    else
      g_string_append_c (csv, *text);
  g_string_append_c (csv, '"');
}
