#include "core/log/kiln-mentions.h"

#include <string.h>

#include "core/kiln-memory.h"
#include "core/kiln-regex.h"

/* This matches how a host program announces its options. PoCL names a single bad one in the same
 * words, and CFLAGS and the like are those of the host's own compiler. */
#define LABEL                                                                                                              \
  "(?i:(?:(?<!invalid build |unknown build |unknown |invalid )option|options|opts|(?<!c|xx|pp|ld|c |c_|xx |xx_|\\+ )flags" \
  "|(?:build|compiler?|opencl|\\bo?cl)[ _]?(?:arg(?:ument)?s|param(?:eter)?s)|defines)"                                    \
  "(?: used| are| is| were|[ _]?str(?:ing)?| for [^:\\n]{1,60})?[\"']?(?: *[:=]+>?| (?=[\"'\\[(]?-(?-i:[DI]|cl-))) *"      \
  "|(?:compiling|building|built|compiled)\\b.{0,120}? (?:with|using):? (?=[\"'\\[(]?-(?-i:[DI]|cl-)))"

#define FIRST "-(?!-|=)"
#define OPTIONS                                                                                    \
  "(?|\\(options: (-.*)\\)$|Invalid build options \"(-.*)\""                                       \
  "|" LABEL "(?|\" *(" FIRST ".*)\"|' *(" FIRST ".*)'|\\[ *(" FIRST ".*)\\]|\\( *(" FIRST          \
  ".*)\\)|\\[(['\"]-.*)\\]|(" FIRST ".*))"                                                         \
  "|^ ?(-(?:[DI]|cl-|f[a-z]).*+)(?!\\n[ \\t~]*\\^))"

/* This matches what closes a banner or a sentence. */
#define ORNAMENT "(?:\\s+(?:([=*#~<>|-])\\g{-1}+|\\.{3}|[*#|])|={3,}|\\.{3})+$"

/* Some host programs name the source behind its options. */
#define SOURCE "(?<!-[DIs]|-include| ) +[^-\\s'\"=][^\\s'\"=]*\\.cl$"

#define FIRST_ERROR "(?::\\d+|line \\d+): (?:fatal |catastrophic )?error|^error: "

static gboolean
closes_nothing (const char *options, char opening, char closing)
{
  int depth = 0;

  for (const char *p = options; *p != '\0'; p++)
    depth += (*p == opening) - (*p == closing);
  return depth < 0 && options[strlen (options) - 1] == closing;
}

static char *
replace (const char *pattern, const char *text, const char *replacement)
{
  g_autoptr (GRegex) regex = kiln_regex_new (pattern, 0);

  return g_regex_replace_literal (regex, text, -1, 0, replacement, 0, NULL);
}

static char *
tidy_options (char *found)
{
  char *options = replace (ORNAMENT, g_strstrip (found), "");

  /* Python prints a list of strings. */
  if (*options != '-')
    kiln_take_string (&options, replace ("^['\"]|['\"](?:, ?['\"]|$)", options, " "));
  if (closes_nothing (options, '(', ')') || closes_nothing (options, '[', ']'))
    options[strlen (options) - 1] = '\0';
  kiln_take_string (&options, replace (SOURCE, options, ""));
  return g_strstrip (options);
}

/* A paste may tell of many builds, and the one that matters is that of its first error. */
char *
kiln_mentions_find_options (const char *log)
{
  g_autoptr (GRegex) error = kiln_regex_new (FIRST_ERROR, G_REGEX_MULTILINE);
  g_autoptr (GRegex) regex = kiln_regex_new (OPTIONS, G_REGEX_MULTILINE);
  g_autoptr (GMatchInfo) error_match = NULL;
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *found = NULL;
  int error_start = 0, start;

  if (g_regex_match (error, log, 0, &error_match))
    g_match_info_fetch_pos (error_match, 0, &error_start, NULL);

  for (g_regex_match (regex, log, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_match_info_fetch_pos (match, 0, &start, NULL);
      if (found != NULL && start > error_start)
        break;
      kiln_take_string (&found, g_match_info_fetch (match, 1));
    }
  return found != NULL ? tidy_options (found) : NULL;
}

char *
kiln_mentions_find_saved_source (const char *log)
{
  g_autoptr (GRegex) regex = kiln_regex_new ("\\(source saved as (.{1,4096}?\\.cl)\\)", 0);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, log, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
}
