#include "config.h"

#include "core/log/kiln-log-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/cook/kiln-cooked-private.h"
#include "core/cook/kiln-input-name.h"
#include "core/cook/kiln-kernel-place.h"
#include "core/log/kiln-hints.h"
#include "core/log/kiln-log-reader.h"
#include "core/log/kiln-quote.h"

/* Each link error costs a search of the whole source. */
#define MAX_LINK_ERRORS 50

/* These places belong to the driver. They are its headers, and text that it made up. */
static const char *const driver_places[] = {
  "*.h", "*.inc", "<built-in>", "<command line>", "<scratch space>", "<inline asm>",
};

GPtrArray *
kiln_log_parse (const char *log)
{
  g_autoptr (GArray) entries = kiln_log_read_entries (log);
  GPtrArray *diagnostics = kiln_diagnostic_array_new ();

  for (guint i = 0; i < entries->len; i++)
    g_ptr_array_add (diagnostics,
                     kiln_log_entry_to_diagnostic (&g_array_index (entries, KilnLogEntry, i)));
  return diagnostics;
}

static gboolean
is_driver_place (const char *file)
{
  for (gsize i = 0; i < G_N_ELEMENTS (driver_places); i++)
    if (g_pattern_match_simple (driver_places[i], file))
      return TRUE;
  return FALSE;
}

static gboolean
is_quote_of (const char *quote, KilnCooked *cooked, guint cooked_line)
{
  gsize length = 0;
  const char *line = kiln_cooked_get_line (cooked, cooked_line, &length);

  return quote != NULL && line != NULL && kiln_quote_shows (quote, line, length);
}

/* Some drivers report the #line position, and others the line in the cooked source, under a name of
 * their own. The cooker keeps its names apart from those; where the user's #line does not, the
 * quote decides. */
guint
kiln_log_find_cooked_line (KilnCooked *cooked, const KilnLogPosition *position, const char *quote)
{
  KilnLineMap *map = kiln_cooked_get_map (cooked);
  g_autoptr (GString) name = g_string_new (position->file);
  guint named;

  /* Intel doubles backslashes. */
  if (!kiln_line_map_has_name (map, name->str))
    g_string_replace (name, "\\\\", "\\", 0);
  if (!kiln_line_map_has_name (map, name->str))
    return is_driver_place (name->str) ? 0 : position->line;

  named = kiln_line_map_find_named (map, name->str, position->line);
  if (kiln_is_input_name (name->str) &&
      (named == 0 ||
       (is_quote_of (quote, cooked, position->line) && !is_quote_of (quote, cooked, named))))
    return position->line;
  return named;
}

static gboolean
is_in_directive (KilnCooked *cooked, guint cooked_line)
{
  gsize length;
  const char *line = kiln_cooked_get_line (cooked, cooked_line, &length);
  const char *above;

  while ((above = kiln_cooked_get_line (cooked, --cooked_line, &length)) != NULL && length > 0 &&
         above[length - 1] == '\\')
    line = above;
  return line != NULL && line[strspn (line, " \t")] == '#';
}

/* Makes the message the same on every driver, and Kiln's own #errors plain sentences. */
static char *
tidy_message (const char *message, KilnCooked *cooked, guint cooked_line, char **header_folder)
{
  const char *own = strstr (message, "\"" KILN_ERROR_MARK);
  const char *flag;
  GString *tidy;

  if (own != NULL && g_str_has_suffix (own + 1, "\""))
    {
      char *fuller = kiln_cooked_explain_error (cooked, cooked_line, own, header_folder);

      return fuller != NULL ? fuller : g_strndup (own + 1, strlen (own) - 2);
    }

  /* PoCL renames the built-in functions. */
  tidy = g_string_new (message);
  g_string_replace (tidy, "'_cl_", "'", 0);

  /* Only some drivers name the warning's flag, and few of those accept it. */
  flag = g_strrstr (tidy->str, " [-W");
  if (flag != NULL && strchr (flag, ']') == tidy->str + tidy->len - 1)
    g_string_truncate (tidy, flag - tidy->str);

  return g_string_free (tidy, FALSE);
}

KilnDiagnostic *
kiln_log_diagnose (KilnCooked *cooked,
                   KilnSeverity severity,
                   const char *message,
                   const KilnLogPosition *position,
                   guint cooked_line)
{
  KilnLineMap *map = kiln_cooked_get_map (cooked);
  const char *text = NULL;
  gsize length = 0;
  KilnDiagnostic *diagnostic;
  KilnSpan line;

  if (!kiln_line_map_look_up (map, cooked_line, &line))
    {
      g_autofree char *name = position->file != NULL ? g_path_get_basename (position->file) : NULL;
      g_autofree char *told = NULL;

      if (name != NULL)
        /* Translators: a compiler's message, then a file's name and a line in it */
        told = g_strdup_printf (_ ("%s (in %s, line %u)"), message, name, position->line);
      return kiln_diagnostic_new (severity, told != NULL ? told : message);
    }

  diagnostic = kiln_diagnostic_new (severity, message);
  if (line.kind == KILN_SPAN_COPIED)
    text = kiln_cooked_get_line (cooked, cooked_line, &length);
  kiln_line_map_place (map, &line, text != NULL ? position->column : 0, text, length, diagnostic);
  return diagnostic;
}

static void
map_entry (const KilnLogEntry *entry, KilnCooked *cooked, GPtrArray *diagnostics)
{
  guint line = kiln_log_find_cooked_line (cooked, &entry->position, entry->quote);
  g_autofree char *header_folder = NULL;
  g_autofree char *message = tidy_message (entry->message, cooked, line, &header_folder);
  guint spelt = kiln_log_find_cooked_line (cooked, &entry->spelling, NULL);
  KilnDiagnostic *diagnostic;

  /* PoCL points at a macro's name even when the fault is in an argument; the others point there. */
  if (spelt != 0 && line != 0 && spelt >= line && !is_in_directive (cooked, spelt))
    {
      g_ptr_array_add (diagnostics, kiln_log_diagnose (cooked, entry->severity, message,
                                                       &entry->spelling, spelt));
      return;
    }

  diagnostic = kiln_log_diagnose (cooked, entry->severity, message, &entry->position, line);
  diagnostic->header_folder = g_steal_pointer (&header_folder);
  g_ptr_array_add (diagnostics, diagnostic);
  if (spelt != 0)
    g_ptr_array_add (diagnostics,
                     kiln_log_diagnose (cooked, KILN_SEVERITY_NOTE, _ ("expanded from this macro"),
                                        &entry->spelling, spelt));
}

void
kiln_log_place_link_errors (GPtrArray *diagnostics, KilnCooked *cooked)
{
  for (guint i = 0, n_tried = 0; i < diagnostics->len && n_tried < MAX_LINK_ERRORS; i++)
    {
      KilnDiagnostic *diagnostic = diagnostics->pdata[i];
      g_autofree char *symbol = NULL;

      if (diagnostic->severity != KILN_SEVERITY_ERROR || diagnostic->file != NULL ||
          diagnostic->line != 0)
        continue;

      n_tried++;
      symbol = kiln_hints_dup_missing_symbol (diagnostic->message);
      if (symbol != NULL)
        kiln_cooked_place_at_use (cooked, symbol, diagnostic);
    }
}

GPtrArray *
kiln_log_map (const char *log, KilnCooked *cooked)
{
  g_autoptr (GArray) entries = kiln_log_read_entries (log);
  GPtrArray *diagnostics = kiln_diagnostic_array_new ();

  for (guint i = 0; i < entries->len; i++)
    map_entry (&g_array_index (entries, KilnLogEntry, i), cooked, diagnostics);
  kiln_log_place_link_errors (diagnostics, cooked);
  return diagnostics;
}
