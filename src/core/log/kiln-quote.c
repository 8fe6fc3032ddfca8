#include "core/log/kiln-quote.h"

#include <string.h>

#include "core/kiln-regex.h"

#define CUT "^\\s*(?:\\.{3}|…)|(?:\\.{3}|…)\\s*$"
#define STAND_IN "<(?:U\\+[0-9A-F]{4,6}|[89A-F][0-9A-F])>"

void
kiln_gist_set (GString *gist, const char *line, gsize length)
{
  gsize n_kept = 0;

  g_string_set_size (gist, length);
  for (gsize i = 0; i < length; i++)
    if (g_ascii_isgraph (line[i]))
      gist->str[n_kept++] = line[i];
  g_string_truncate (gist, n_kept);
}

char *
kiln_quote_dup_gist (const char *quote, gboolean *is_cut)
{
  static GRegex *cut, *additions;
  GString *gist = g_string_new (NULL);
  g_autofree char *plain = NULL;

  if (g_once_init_enter (&additions))
    {
      cut = kiln_regex_new (CUT, 0);
      g_once_init_leave (&additions, kiln_regex_new (CUT "|" STAND_IN, 0));
    }

  *is_cut = g_regex_match (cut, quote, 0, NULL);
  plain = g_regex_replace_literal (additions, quote, -1, 0, "", 0, NULL);
  kiln_gist_set (gist, plain, strlen (plain));
  return g_string_free (gist, FALSE);
}

gboolean
kiln_quote_shows (const char *quote, const char *line, gsize length)
{
  g_autoptr (GString) ours = g_string_new (NULL);
  g_autoptr (GString) whole = g_string_new (NULL);
  g_autofree char *theirs = NULL;
  gboolean is_cut;

  kiln_gist_set (ours, line, length);
  kiln_gist_set (whole, quote, strlen (quote));
  if (g_string_equal (ours, whole))
    return TRUE;

  theirs = kiln_quote_dup_gist (quote, &is_cut);
  return is_cut ? strstr (ours->str, theirs) != NULL : g_str_equal (ours->str, theirs);
}
