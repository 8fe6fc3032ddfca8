#include "core/source/kiln-filling.h"

#include <string.h>

#include "core/kiln-regex.h"

/* A type of at most this many tokens may stand between a variable and its value. */
#define MAX_TYPE_LENGTH 6

/* The patterns first pass over comments and strings, so that the format of a printf() in a kernel
 * is no placeholder. In the sure one, "%(int)s" is a remainder and a cast. */
#define NOT_CODE "(?://.*|/\\*(?s:.*?)(?:\\*/|\\z)|\"(?:[^\"\\\\\\n]|\\\\.)*+\"?)(*SKIP)(*FAIL)|"
#define SURE_PLACEHOLDER                                                                           \
  "%\\((?!u?(?:char|short|int|long)\\)|size_t\\))\\w+\\)[-+.\\d]*[sdrifg]\\b|\\$\\{|\\{%"
#define LIKELY_PLACEHOLDER                                                                         \
  "%(?:\\(\\w+\\)|\\d\\$)?[-+.\\d]*(?:ll?|z)?[sdriufg]\\b|\\$\\w|\\{\\{ *\\w+ *\\}\\}|"            \
  "\\{[\\w.]*(?:[:!][^{}\\s]*)?\\}(?!\\})"

typedef enum
{
  USE_PLAIN,
  USE_JOINS,
  USE_FILLS,
  USE_APPENDS,
} Use;

/* Returns the placeholder's place in the host file, or NULL. */
static const char *
find_placeholder (KilnExcerpt *excerpt, gboolean must_be_sure)
{
  g_autoptr (GRegex) regex = kiln_regex_new (
      must_be_sure ? NOT_CODE SURE_PLACEHOLDER : NOT_CODE SURE_PLACEHOLDER "|" LIKELY_PLACEHOLDER,
      0);
  g_autoptr (GMatchInfo) match = NULL;
  KilnSpot origin;
  int offset;

  if (!g_regex_match (regex, kiln_excerpt_get_text (excerpt, NULL), 0, &match))
    return NULL;
  g_match_info_fetch_pos (match, 0, &offset, NULL);
  origin = kiln_excerpt_locate_offset (excerpt, offset);
  return kiln_spot_get_position (&origin);
}

/* Returns the name of the function or macro that gets the token in an argument, or 0. */
static guint
find_callee (KilnHostFile *file, guint token)
{
  guint bracket = kiln_host_file_get_bracket (file, token);

  if (kiln_host_file_is (file, bracket - 1, "!"))
    return bracket - 2;
  return kiln_host_file_is (file, bracket, "(") ? bracket - 1 : 0;
}

/* A value that comes after the format in a call is put into that, and is not filled in itself. */
static gboolean
follows_format (KilnHostFile *file, guint token)
{
  guint bracket = kiln_host_file_get_bracket (file, token);

  for (guint i = bracket + 1; i < token; i = kiln_host_file_skip (file, i))
    if (kiln_host_file_is_kind (file, i, KILN_HOST_STRING))
      return TRUE;
  return FALSE;
}

/* Tells what is done with the value of the tokens from @start to before @end. */
static Use
classify_use (KilnHostFile *file, guint start, guint end)
{
  const KilnHostLanguage *language = file->language;
  guint method = kiln_host_file_is (file, end, ".") ? end + 1 : 0;
  guint callee = find_callee (file, start);

  if (kiln_host_file_is (file, end, "+=") || kiln_host_file_is (file, method, language->appenders))
    return USE_APPENDS;
  if (kiln_host_file_is (file, callee, language->fillers))
    return follows_format (file, start) ? USE_JOINS : USE_FILLS;
  if (kiln_host_file_is (file, method, language->fillers) ||
      (kiln_host_file_is (file, end, "% %=") &&
       kiln_host_language_has (language, KILN_HOST_FORMAT_OPERATOR)))
    return USE_FILLS;
  if (kiln_host_file_is (file, start - 1, "+ += <<") || kiln_host_file_is (file, end, "+") ||
      kiln_host_file_is (file, callee, language->appenders))
    return USE_JOINS;
  return USE_PLAIN;
}

/* Returns the variable or macro that gets the value at @start, or 0. */
static guint
find_variable (KilnHostFile *file, guint start)
{
  guint name = start - 2;

  if (kiln_host_file_is_kind (file, start - 2, KILN_HOST_DIRECTIVE))
    return start - 1;
  if (!kiln_host_file_is (file, start - 1, "=") ||
      kiln_host_file_is (file, kiln_host_file_get_bracket (file, start), "("))
    return 0;

  for (guint i = name; i > 1 && name - i < MAX_TYPE_LENGTH; i--)
    if (kiln_host_file_is_kind (file, i, KILN_HOST_BREAK) || kiln_host_file_is (file, i, "; { }"))
      break;
    else if (kiln_host_file_is (file, i, ":") &&
             (kiln_host_file_is (file, i - 2, "let mut const static") || i == 2 ||
              kiln_host_file_is_kind (file, i - 2, KILN_HOST_BREAK)) &&
             !kiln_host_file_is (file, i - 1, "else try"))
      return i - 1;

  return kiln_host_file_is (file, name, "]") ? kiln_host_file_get_bracket (file, name) - 1 : name;
}

static gboolean
is_assigned (KilnHostFile *file, guint use)
{
  guint next =
      kiln_host_file_is (file, use + 1, "[") ? kiln_host_file_skip (file, use + 1) : use + 1;

  return kiln_host_file_is (file, use - 1, "let mut") ||
         (kiln_host_file_is (file, next, "=") &&
          !kiln_host_file_is (file, kiln_host_file_get_bracket (file, use), "("));
}

static guint
find_statement_end (KilnHostFile *file, guint token)
{
  while (!kiln_host_file_is (file, token, "; }") &&
         !kiln_host_file_is_kind (file, token, KILN_HOST_BREAK) &&
         !kiln_host_file_is_kind (file, token, KILN_HOST_END))
    token = kiln_host_file_skip (file, token);
  return token;
}

/* A constant may be used above its definition, unless the name has another value there. */
static guint
find_first_use (KilnHostFile *file, guint variable)
{
  guint first = variable;

  for (guint use = variable; (use = kiln_host_file_get_previous_use (file, use)) != 0; first = use)
    if (is_assigned (file, use))
      return variable;
  return first;
}

/* Follows the variable until it gets another value. Programs also join a source with other text
 * just to print it, so a use counts only if it must change the text, or if no use is plain. */
static void
check_variable (KilnHostExpression *expression, KilnHostFile *file, guint variable)
{
  const char *placeholder = find_placeholder (expression->excerpt, FALSE);
  gboolean has_plain_use = FALSE;
  KilnFlaw doubt = { 0 };
  guint end = G_MAXUINT;

  for (guint use = find_first_use (file, variable); use != 0 && use < end;
       use = kiln_host_file_get_next_use (file, use))
    {
      const char *position = kiln_host_file_get (file, use)->start;
      Use kind = classify_use (file, use, use + 1);

      if (use == variable)
        continue;

      if (is_assigned (file, use))
        end = MIN (end, find_statement_end (file, use));
      else if (kind == USE_FILLS && placeholder != NULL)
        kiln_flaw_set (&expression->flaw, placeholder, kiln_flaw_describe_filling ());
      else if (kind == USE_PLAIN)
        has_plain_use = TRUE;
      else
        kiln_flaw_set (
            kind == USE_APPENDS || end != G_MAXUINT ? &expression->flaw : &doubt, position,
            kind == USE_FILLS ? kiln_flaw_describe_filling () : kiln_flaw_describe_joining ());
    }

  if (!has_plain_use)
    kiln_flaw_set (&expression->flaw, doubt.position, doubt.message);
}

/* The first line of a kernel, as an item of a list, is no program by itself. */
static gboolean
is_fragment (KilnHostExpression *expression, KilnHostFile *file)
{
  const char *text = kiln_excerpt_get_text (expression->excerpt, NULL);

  return strchr (text, '}') == NULL &&
         (kiln_host_file_is (file, find_callee (file, expression->start),
                             "append push push_back add write strcpy") ||
          (kiln_host_file_is (file, expression->end, ",") &&
           kiln_host_file_is (file, kiln_host_file_get_bracket (file, expression->start), "[ {")));
}

void
kiln_filling_check (KilnHostExpression *expression, KilnHostFile *file)
{
  const char *start = kiln_host_file_get (file, expression->start)->start;
  Use use = classify_use (file, expression->start, expression->end);
  const char *placeholder = find_placeholder (expression->excerpt, use != USE_FILLS);
  guint variable = find_variable (file, expression->start);

  if (placeholder != NULL || use == USE_FILLS)
    kiln_flaw_set (&expression->flaw, placeholder != NULL ? placeholder : start,
                   kiln_flaw_describe_filling ());
  else if (use != USE_PLAIN || is_fragment (expression, file))
    kiln_flaw_set (&expression->flaw, start, kiln_flaw_describe_joining ());
  else if (kiln_host_file_is_kind (file, variable, KILN_HOST_WORD))
    check_variable (expression, file, variable);
}
