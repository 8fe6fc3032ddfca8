#include "config.h"

#include "workbench/symbols/kiln-text-search.h"

#include <glib/gi18n.h>

#include "core/kiln-paths.h"

GRegex *
kiln_search_compile (const char *text, KilnSearchFlags flags, GError **error)
{
  GRegexCompileFlags options = (flags & KILN_SEARCH_IGNORE_CASE) != 0 ? G_REGEX_CASELESS : 0;
  g_autofree char *pattern = NULL;
  g_autofree char *word = NULL;
  g_autoptr (GRegex) regex = NULL;

  if (*text == '\0' || !g_utf8_validate (text, -1, NULL))
    {
      g_set_error_literal (error, G_REGEX_ERROR, G_REGEX_ERROR_COMPILE,
                           _ ("The text to find is empty, or is not UTF-8."));
      return NULL;
    }

  /* An error should speak of the pattern as it was typed. */
  pattern = (flags & KILN_SEARCH_REGEX) != 0 ? g_strdup (text) : g_regex_escape_string (text, -1);
  regex = g_regex_new (pattern, options, 0, error);
  if (regex == NULL || (flags & KILN_SEARCH_WORDS) == 0)
    return g_steal_pointer (&regex);

  word = g_strdup_printf ("(?<!\\w)(?:%s)(?!\\w)", pattern);
  return g_regex_new (word, options, 0, error);
}

static gboolean
search_file (const KilnScopeFile *file,
             GRegex *regex,
             guint limit,
             GArray *found,
             GCancellable *cancellable,
             GError **error)
{
  const char *line = file->text;

  for (guint number = 1; *line != '\0' && found->len < limit; number++)
    {
      const char *line_end = strchrnul (line, '\n');
      g_autoptr (GMatchInfo) info = NULL;
      GError *failure = NULL;
      int start, end;

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (g_regex_match_full (regex, line, line_end - line, 0, G_REGEX_MATCH_NOTEMPTY, &info,
                              &failure) &&
          g_match_info_fetch_pos (info, 0, &start, &end) && start <= end)
        {
          KilnOccurrence match = { KILN_OCCURRENCE_MATCH,
                                   file,
                                   { number, g_utf8_strlen (line, start) + 1 },
                                   line + start,
                                   end - start };

          g_array_append_val (found, match);
        }
      if (failure != NULL)
        {
          g_propagate_prefixed_error (error, failure, "%s:%u: ", file->name, number);
          return FALSE;
        }
      line = line_end + (*line_end != '\0');
    }
  return TRUE;
}

static gboolean
has_several_programs (const KilnScope *scope)
{
  for (guint i = 1; i < scope->programs->len; i++)
    {
      const KilnScopeProgram *first = scope->programs->pdata[0], *other = scope->programs->pdata[i];

      if (other->reference_of == NULL && !g_str_equal (first->name, other->name))
        return TRUE;
    }
  return FALSE;
}

/* The headers in the folder of many programs count as theirs, even if none includes them yet. */
static gboolean
is_searched (const KilnScope *scope, const KilnScopeFile *file)
{
  if (file->role == KILN_SCOPE_NEIGHBOUR)
    return kiln_path_is_header (file->path);
  return file->role == KILN_SCOPE_SOURCE || !scope->is_lone;
}

GArray *
kiln_search_scope (KilnScope *scope,
                   GRegex *regex,
                   guint limit,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (KilnOccurrence));

  if (!kiln_scope_load (scope, cancellable, error))
    return NULL;
  if (has_several_programs (scope))
    kiln_scope_load_neighbours (scope, cancellable);

  for (guint i = 0; i < scope->files->len; i++)
    if (is_searched (scope, scope->files->pdata[i]) &&
        !search_file (scope->files->pdata[i], regex, limit, found, cancellable, error))
      return NULL;
  return g_steal_pointer (&found);
}
