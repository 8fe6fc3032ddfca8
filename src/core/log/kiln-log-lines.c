#include "core/log/kiln-log-lines.h"

#include <string.h>

#include "core/cook/kiln-input-name.h"
#include "core/kiln-regex.h"

/* This matches a file's name that a host program has written right behind its own words. */
#define GLUED                                                                                                        \
  "<[a-z -]+>$|(?:BC-src-code|program_source|stringInput\\.cl)$"                                                     \
  "|^[^/\\\\]*?\\K[A-Z]:[/\\\\]"                                                                                     \
  "|^[^/\\\\]*(?:[ :!)=]|(?i:fail(?:ed|ure)\\.?))[^/\\\\]*?\\K(?:input\\.cl$|/(?:tmp|var|home|root|usr|opt|Users)/)" \
  "|^[^/\\\\]*(?:[:=]|(?i:fail(?:ed|ure)))\\K(?:/|\\d+$)"

gboolean
kiln_log_is_caret_line (const char *line)
{
  return line != NULL && strchr (line, '^') != NULL && line[strspn (line, " \t~^|")] == '\0';
}

GPtrArray *
kiln_log_split (char *text)
{
  GPtrArray *lines = g_ptr_array_new ();

  while (*text != '\0')
    {
      char *end = strchrnul (text, '\n');
      char *next = end + (*end == '\n');

      end[end > text && end[-1] == '\r' ? -1 : 0] = '\0';
      g_ptr_array_add (lines, text);
      text = next;
    }
  g_ptr_array_add (lines, NULL);
  return lines;
}

char *
kiln_log_skip_same_word (char *line, const char *model)
{
  while (*model != '\0' && *model != ' ')
    if (g_ascii_isdigit (*model) && g_ascii_isdigit (*line))
      {
        model += strspn (model, G_CSET_DIGITS);
        line += strspn (line, G_CSET_DIGITS);
      }
    else if (*model++ != *line++)
      {
        return NULL;
      }
  return *line == ' ' || *line == '\0' ? line + (*line == ' ') : NULL;
}

static const char *
skip_host_words (const char *text)
{
  static const char *const separators[] = { ": ", "] ", " | ", " - ", "  ", "\t" };

  for (const char *p = text; *p != '\0'; p++)
    {
      /* The driver writes right behind a host program's “Please wait...”. */
      if (p > text && g_ascii_isalnum (p[-1]) && g_str_has_prefix (p, "...") &&
          (g_ascii_isalnum (p[3]) || p[3] == ' '))
        return p + 3 + strspn (p + 3, " ");
      for (gsize i = 0; i < G_N_ELEMENTS (separators); i++)
        if (g_str_has_prefix (p, separators[i]))
          return p + strlen (separators[i]) + strspn (p + strlen (separators[i]), " \t");
    }
  return NULL;
}

void
kiln_log_find_starts (const char *line, const char *starts[KILN_MAX_STARTS])
{
  gsize count = 0;

  for (const char *start = line; start != NULL && count < KILN_MAX_STARTS - 1;
       start = skip_host_words (start))
    starts[count++] = start;
  starts[count] = NULL;
}

static const char *
skip_glued_words (const char *file)
{
  static GRegex *regex;
  g_autoptr (GMatchInfo) match = NULL;
  int start = 0;

  if (g_once_init_enter (&regex))
    g_once_init_leave (&regex, kiln_regex_new (GLUED, 0));
  if (g_regex_match (regex, file, 0, &match))
    g_match_info_fetch_pos (match, 0, &start, NULL);
  return file + start;
}

const char *
kiln_log_trim_file (const char *file)
{
  const char *rest;

  /* A dash between spaces is common in the names of folders. */
  for (const char *p = file; (p = skip_host_words (p)) != NULL;)
    if (p - file < 2 || p[-2] != '-' || strcspn (file, "/\\") >= (gsize) (p - file))
      file = p;

  for (rest = file + strspn (file, " "); *rest != '\0'; rest++)
    if (rest > file && rest[-1] == ' ' &&
        (*rest == '<' || *rest == '/' || kiln_is_input_name (rest) ||
         (g_ascii_isupper (*rest) && g_str_has_prefix (rest + 1, ":\\"))))
      return rest;
  return skip_glued_words (file + strspn (file, " "));
}
