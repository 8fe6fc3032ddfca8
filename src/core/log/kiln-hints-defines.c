/* A -D option rewrites its name in the header that the driver reads before the source, too. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/kiln-regex.h"
#include "core/log/kiln-hints.h"

#define MAX_DIAGNOSTICS 20

#define FOREIGN_HEADER                                                                             \
  "opencl-c(?:-base)?\\.h|\\bcl_kernel\\.h|<built-in>|/clc/|\\b_kernel(?:_c)?\\.h|\\bpocl_\\w+\\.h|_builtin_renames\\.h"
#define OPTIONS_TEXT "<built-in>|<command line>"

static gboolean
is_in (const char *pattern, const KilnDiagnostic *diagnostic)
{
  return diagnostic->place.path == NULL &&
         kiln_regex_matches (pattern,
                             diagnostic->file != NULL ? diagnostic->file : diagnostic->message, 0);
}

const KilnDiagnostic *
kiln_hints_find_header_error (GPtrArray *diagnostics)
{
  for (guint i = 0; i < diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = diagnostics->pdata[i];

      if (diagnostic->severity == KILN_SEVERITY_ERROR)
        return is_in (FOREIGN_HEADER, diagnostic) ? diagnostic : NULL;
    }
  return NULL;
}

/* Adds what the first group of @pattern captures in @text to @names, each once. */
static void
collect (GPtrArray *names, const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = kiln_regex_new (pattern, 0);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, text, 0, &match);
       g_match_info_matches (match) && names->len < MAX_DIAGNOSTICS;
       g_match_info_next (match, NULL))
    {
      g_autofree char *name = g_match_info_fetch (match, 1);

      if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
        g_ptr_array_add (names, g_steal_pointer (&name));
    }
}

/* Appends the lines that the log quotes for errors in the header to @lines, and adds the macros
 * that their notes show to @names. */
static void
read_quotes (GPtrArray *diagnostics, GString *lines, GPtrArray *names)
{
  gboolean is_header_error = FALSE;

  for (guint i = 0; i < MIN (diagnostics->len, MAX_DIAGNOSTICS); i++)
    {
      const KilnDiagnostic *diagnostic = diagnostics->pdata[i];

      if (diagnostic->severity != KILN_SEVERITY_NOTE)
        is_header_error =
            diagnostic->severity == KILN_SEVERITY_ERROR && is_in (FOREIGN_HEADER, diagnostic);
      if (!is_header_error || diagnostic->source_line == NULL)
        continue;

      if (diagnostic->severity == KILN_SEVERITY_NOTE && is_in (OPTIONS_TEXT, diagnostic) &&
          g_str_has_prefix (diagnostic->message, "expanded from here"))
        collect (names, "^\\s*#define (\\w+)", diagnostic->source_line);
      g_string_append_printf (lines, "%s\n", diagnostic->source_line);
    }
}

static void
add_quoted_defines (GPtrArray *names, const char *options, const char *lines)
{
  g_autoptr (GRegex) regex = kiln_regex_new ("(?:^|\\s)-D ?(\\w{1,200})", 0);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, options, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *name = g_match_info_fetch (match, 1);
      g_autofree char *pattern = g_strdup_printf ("\\b(%s)\\b", name);

      collect (names, pattern, lines);
    }
}

void
kiln_hints_find_define_clash (GPtrArray *hints, GPtrArray *diagnostics, const char *options)
{
  const KilnDiagnostic *error = kiln_hints_find_header_error (diagnostics);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autofree char *list = NULL;
  g_autofree char *text = NULL;

  if (error == NULL || kiln_hint_array_has (hints, "define-clash"))
    return;

  /* Without a quote, any name in lower case is a suspect, as headers name their parameters so. */
  read_quotes (diagnostics, lines, names);
  if (names->len == 0 && options != NULL && lines->len > 0)
    add_quoted_defines (names, options, lines->str);
  else if (names->len == 0 && options != NULL && g_str_has_prefix (error->message, "expected "))
    collect (names, "(?:^|\\s)-D ?([a-z]\\w*)", options);
  if (names->len == 0)
    return;

  list = g_strjoinv (", ", (char **) names->pdata);
  text = g_strdup_printf (
      _ ("The errors are in the driver’s own header, where a -D option rewrites a name. Suspects: %s. Rename it, best in capitals with a prefix."),
      list);
  kiln_hint_array_add (hints, "define-clash", text);
}
