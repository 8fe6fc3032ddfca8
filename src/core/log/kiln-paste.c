#include "core/log/kiln-paste.h"

#include <string.h>

#include "core/kiln-regex.h"
#include "core/log/kiln-log-lines.h"
#include "core/log/kiln-unwrap.h"

#define MAX_SHARED_WORDS 8

#define COLOUR                                                                                     \
  "(?:\\x1b|\\^\\[|\\\\(?:033|x1b|e|u001b)|\\xe2\\x90\\x9b)\\[[0-9;]*[A-Za-z]|\\[[0-9;]{1,12}m"
#define CLOCK "\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d+)?"
#define NUMBERS "[\\[ ]*-?\\d[\\d.e+-]*(?:[, ]+-?\\d[\\d.e+-]*)+ *\\](?:[] ,\\[]*$| ?\\[ *-?\\d)"
#define PLACED "(?::\\d+:\\d+|\", line \\d+): "

/* Any run of these marks at the start of a line is removed. Intel's "12:34:56: error" is a
 * position, not a time, and a row of numbers is a program's result. */
#define MARKS                                                                                         \
  "^(?: *>(?!>> referenced) ?"                                                                        \
  "|\\d{4}[-/]\\d\\d[-/]\\d\\d[T ]" CLOCK "(?:Z|[+-]\\d\\d:?\\d\\d)?:? ?"                             \
  "|[A-Z][a-z]{2} [ \\d]\\d " CLOCK " \\S+ \\S+: ?"                                                   \
  "|" CLOCK "(?!:? (?:fatal error|error|warning|note|remark): ):? "                                   \
  "|(?:\\d\\d-\\d\\d " CLOCK                                                                          \
  " +(?:\\d+ +\\d+ [VDIWEF] |[VDIWEF]/)|[VDIWEF]/(?=[^:\\n]*\\d\\):))[^:\\n]*: ?"                     \
  "| *\\d+\\.\\d{3,}+(?![,e]| +[-+]?[\\d.]+(?:[ ,]|$)| ?(?:[mun]?s|sec\\w*|[kMG]i?B\\S*|%)(?: |$)) ?" \
  "|\\[(?!Error\\] At word|" NUMBERS ")[^]\\n]{1,48}\\]:? ?"                                          \
  "|(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR) (?!:)"                                                    \
  "|E {7}|E *$|##\\[\\w+\\]|#\\d+ |\\d+>)+"

/* This matches a string as JSON, Python or Rust prints it. */
#define LITERAL "(?<![\\w\\\\])b?(?|\"((?:[^\"\\\\\\n]++|\\\\.)*+)\"|'((?:[^'\\\\\\n]++|\\\\.)*+)')"

/* This matches how the lines of some drivers all begin. */
#define DRIVER_WORDS                                                                               \
  "^(?i:ptxas|aoc:|fcl|ld\\.lld:|fatal|error:?|warning:|note:|undefined)$|:\\d+|^[\"(]"

static char *
erase (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = kiln_regex_new (pattern, G_REGEX_MULTILINE);

  return g_regex_replace_literal (regex, text, -1, 0, "", 0, NULL);
}

static gboolean
unfold_literal (const GMatchInfo *match, GString *result, gpointer unused)
{
  g_autofree char *whole = g_match_info_fetch (match, 0);
  g_autofree char *content = g_match_info_fetch (match, 1);

  if (strstr (content, "\\n") == NULL || !kiln_regex_matches (PLACED, content, 0))
    {
      g_string_append (result, whole);
      return FALSE;
    }

  g_string_append_c (result, '\n');
  for (const char *p = content; *p != '\0'; p++)
    if (*p != '\\' || strchr ("nrt\"'/\\", p[1]) == NULL)
      g_string_append_c (result, *p);
    else if (*++p != 'r')
      g_string_append_c (result, *p == 'n' ? '\n' : *p == 't' ? '\t' : *p);
  g_string_append_c (result, '\n');
  return FALSE;
}

/* g_string_replace() would move the whole rest for each match. */
static void
replace_all (GString *text, const char *find, const char *replacement)
{
  g_auto (GStrv) parts = g_strsplit (text->str, find, -1);
  g_autofree char *replaced = g_strjoinv (replacement, parts);

  g_string_assign (text, replaced);
}

/* Undoes the escapes of a log that a program has printed as one string, or that was copied from a
 * page's markup. */
static char *
undo_escapes (const char *text)
{
  static const char *const entities[][2] = {
    { "\\u003c", "<" }, { "\\u003e", ">" }, { "&lt;", "<" },   { "&gt;", ">" },  { "&quot;", "\"" },
    { "&#39;", "'" },   { "&#x27;", "'" },  { "&nbsp;", " " }, { "&amp;", "&" },
  };
  g_autoptr (GRegex) literal = kiln_regex_new (LITERAL, 0);
  g_autoptr (GString) plain = g_string_new (text);

  /* Web pages and mail keep their spacing with no-break spaces. */
  replace_all (plain, "\u00a0", " ");

  /* If the text has a bare “<”, nothing has escaped it, and its entities are meant literally. */
  for (gsize i = 0; strchr (text, '<') == NULL && i < G_N_ELEMENTS (entities); i++)
    replace_all (plain, entities[i][0], entities[i][1]);
  return g_regex_replace_eval (literal, plain->str, -1, 0, 0, unfold_literal, NULL, NULL);
}

static gboolean
drop_shared_word (GPtrArray *lines)
{
  g_autofree char *word = NULL;
  guint n_lines = 0, n_placed = 0;

  for (char **line = (char **) lines->pdata; *line != NULL; line++)
    {
      char *start = *line + strspn (*line, " ");

      if (*start == '\0')
        continue;
      if (word == NULL)
        word = g_strndup (start, strcspn (start, " "));
      if (kiln_log_skip_same_word (start, word) == NULL)
        return FALSE;
      n_placed += n_placed == n_lines && kiln_regex_matches (PLACED, start, 0);
      n_lines++;
    }

  /* Where every line is a diagnostic, the word may be part of a path. */
  if (n_lines < 2 || n_placed == n_lines || kiln_regex_matches (DRIVER_WORDS, word, 0))
    return FALSE;

  for (char **line = (char **) lines->pdata; *line != NULL; line++)
    if ((*line)[strspn (*line, " ")] != '\0')
      *line = kiln_log_skip_same_word (*line + strspn (*line, " "), word);
  return TRUE;
}

/* A line such as “[0.5 1.5]” is all marks by its looks. It stays, unless it starts like the line
 * with text above it. */
static char *
erase_marks (const char *text)
{
  g_autofree char *erased = erase (MARKS, text);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_auto (GStrv) rests = g_strsplit (erased, "\n", -1);
  const char *model = NULL;

  for (guint i = 0; lines[i] != NULL && rests[i] != NULL; i++)
    if (*rests[i] != '\0')
      {
        model = lines[i] + strspn (lines[i], " >");
      }
    else
      {
        char *start = lines[i] + strspn (lines[i], " >");

        if (*start == '\0' || (model != NULL && kiln_log_skip_same_word (start, model) != NULL))
          continue;
        g_free (rests[i]);
        rests[i] = g_strdup (start);
      }
  return g_strjoinv ("\n", rests);
}

char *
kiln_paste_clean (const char *text)
{
  g_autofree char *unescaped = undo_escapes (text);
  g_autofree char *colourless = erase (COLOUR, unescaped);

  /* Padding is removed. A single space may be where a line was cut, unless every line has one. */
  g_autofree char *trimmed = erase (
      kiln_regex_matches ("[^ \n]\n", colourless, 0) ? "(?<! ) {2,}$" : "(?<! ) +$", colourless);
  g_autofree char *unmarked = erase_marks (trimmed);
  g_autoptr (GPtrArray) lines = kiln_log_split (trimmed);
  g_autoptr (GPtrArray) plain = kiln_log_split (unmarked);
  g_autofree char *joined = NULL;

  for (guint i = 0; i < MAX_SHARED_WORDS && drop_shared_word (plain); i++)
    continue;

  /* A shared word can hide marks behind it. */
  joined = kiln_unwrap (lines, plain);
  return erase_marks (joined);
}
