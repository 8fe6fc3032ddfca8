#include "core/log/kiln-unwrap.h"

#include <string.h>

#include "core/kiln-regex.h"
#include "core/log/kiln-dialects.h"
#include "core/log/kiln-log-lines.h"

/* These are the widths that mail programs and editors fill to, with room for quote marks. */
#define MIN_MAIL_WIDTH 64
#define MAX_MAIL_WIDTH 84

#define MAX_QUOTE_LINES 4
#define MAX_SIGNATURE_LINES 16

/* What has been joined is read again for each line, so it must stay short. */
#define MAX_JOINED_LENGTH 8192

/* No message ends like this: in a small word, a comma or its severity, or inside quotes or
 * brackets. */
#define OPEN_END                                                                                   \
  "(?: (?:an?|the|of|to|for|from|with|in|on|at|by|is|are|be|not|and|or|but|than|did|you|mean)"     \
  "|,|(?i:error|warning|note):| '[^']*| \"[^\"]*|\\([^)]*) ?$"

/* A host program prints no line like this, so it must be the end of a message. */
#define MESSAGE_END "^['\"]|^\\((?!\\))|\\[-W[\\w#=,+-]+\\]$|^\\S+:\\d+:\\d+$"

static const guint console_widths[] = { 72, 79, 80, 100, 119, 120, 132 };

typedef struct
{
  char **pasted;
  char **plain;
  guint n_lines;
  guint width; /* @width is that of the widest line that has a space to break at. */
} Log;

static guint
get_length (const Log *log, guint i)
{
  return g_utf8_strlen (log->pasted[i], -1);
}

static gboolean
is_understood (const char *line)
{
  const char *starts[KILN_MAX_STARTS];

  kiln_log_find_starts (line, starts);
  return kiln_dialects_read (starts, NULL) != KILN_LINE_IS_UNKNOWN;
}

static gboolean
is_understood_only_joined (const char *line, const char *gap, const char *next)
{
  g_autofree char *joined = g_strconcat (line, gap, next, NULL);

  return is_understood (joined) && !is_understood (line) && !is_understood (next);
}

/* Returns the width at which lines were cut, or 0. */
static guint
find_console_width (const Log *log)
{
  guint widest = 0;
  gboolean follows_widest = FALSE;

  for (guint i = 0; i < log->n_lines; i++)
    widest = MAX (widest, get_length (log, i));

  for (gsize i = 0; i < G_N_ELEMENTS (console_widths); i++)
    if (widest == console_widths[i])
      return widest;

  for (guint i = 0; widest >= 60 && i + 1 < log->n_lines; i++)
    {
      gboolean is_widest = get_length (log, i) == widest;

      /* Lines that start alike are of one length because they are of one kind. */
      if (follows_widest && kiln_log_skip_same_word (log->plain[i], log->plain[i - 1]) != NULL)
        follows_widest = FALSE;
      if (is_widest &&
          (follows_widest || is_understood_only_joined (log->plain[i], "", log->plain[i + 1])))
        return widest;
      follows_widest = is_widest;
    }
  return 0;
}

/* A line can also fill the width by chance. */
static gboolean
is_cut (const char *so_far, char *const *rest)
{
  if (rest[0] == NULL || *rest[0] == '\0' || kiln_log_is_caret_line (so_far) ||
      kiln_log_is_caret_line (rest[0]))
    return FALSE;
  return !is_understood (so_far) || !(is_understood (rest[0]) || kiln_log_is_caret_line (rest[1]) ||
                                      g_str_has_prefix (rest[0], KILN_LOG_CONTINUATION));
}

static guint
find_mail_width (const Log *log)
{
  guint width = MIN_MAIL_WIDTH;

  for (guint i = 0; i < log->n_lines; i++)
    if (strchr (log->plain[i] + strspn (log->plain[i], " \t"), ' ') != NULL &&
        !kiln_log_is_caret_line (log->plain[i]))
      width = MAX (width, get_length (log, i));
  return width;
}

/* Returns whether the next line starts with a word that had no room on this one. */
static gboolean
is_full (const Log *log, guint i)
{
  const char *next = i + 1 < log->n_lines ? log->plain[i + 1] : "";
  gsize word = strcspn (next, " \t");

  return word > 0 && !kiln_log_is_caret_line (next) &&
         get_length (log, i) + 1 + g_utf8_strlen (next, word) > log->width;
}

/* Returns whether a source line, whole or broken, may start at @i and end above a caret. */
static gboolean
may_be_quote (const Log *log, guint i)
{
  for (guint last = i + MAX_QUOTE_LINES - 1;
       i < last && is_full (log, i) && !is_understood (log->plain[i + 1]);)
    i++;
  return kiln_log_is_caret_line (log->plain[i + 1]);
}

typedef enum
{
  BREAK_NONE,
  BREAK_POSSIBLE,
  BREAK_PLAIN, /* The words show that there is a break. */
} Break;

/* Judges whether a mail program has broken the driver's line @so_far after line @i. */
static Break
judge_break (const Log *log, guint i, const char *so_far)
{
  const char *next = log->plain[i + 1];

  if (!is_full (log, i) || kiln_log_is_caret_line (log->plain[i + 2]) || is_understood (next))
    return BREAK_NONE;
  if (!is_understood (so_far))
    return is_understood_only_joined (so_far, " ", next) ? BREAK_PLAIN : BREAK_NONE;
  if (kiln_regex_matches (OPEN_END, so_far, 0) || kiln_regex_matches (MESSAGE_END, next, 0))
    return BREAK_PLAIN;
  if (g_ascii_isupper (*next) || g_str_has_suffix (so_far, ":") || may_be_quote (log, i + 1))
    return BREAK_NONE;

  /* Nothing else stands between a message and its quote. */
  return log->plain[i + 2] != NULL && kiln_log_is_caret_line (log->plain[i + 3]) ? BREAK_PLAIN
                                                                                 : BREAK_POSSIBLE;
}

/* One line that happens to be the widest proves nothing, nor do those that a console may have cut.
 */
static gboolean
is_mailed (const Log *log, guint console_width)
{
  guint n_possible = 0;

  for (guint i = 0; log->width <= MAX_MAIL_WIDTH && i < log->n_lines; i++)
    {
      Break kind = judge_break (log, i, log->plain[i]);

      if (kind == BREAK_NONE || get_length (log, i) == console_width ||
          get_length (log, i + 1) == console_width)
        continue;
      if (kind == BREAK_PLAIN || ++n_possible > 1)
        return TRUE;
    }
  return FALSE;
}

/* A position without its message shows a break in any log. */
static gboolean
ends_in_position (const char *line)
{
  return g_str_has_suffix (line, ":") && kiln_regex_matches (":\\d+:\\d+:( fatal)?$", line, 0);
}

/* A function's signature that a later line closes also shows a break. */
static gboolean
ends_in_signature (const char *line, char *const *rest)
{
  const char *start = strstr (line, ": in function ");

  if (start == NULL || strstr (start, "): ") != NULL)
    return FALSE;
  if (g_str_has_suffix (start, "):"))
    return *rest != NULL;
  for (guint i = 0; i < MAX_SIGNATURE_LINES && rest[i] != NULL && !is_understood (rest[i]); i++)
    if (strstr (rest[i], "):") != NULL)
      return TRUE;
  return FALSE;
}

char *
kiln_unwrap (GPtrArray *lines, GPtrArray *plain)
{
  Log log = { (char **) lines->pdata, (char **) plain->pdata, MIN (lines->len, plain->len) - 1 };
  GString *text = g_string_new (NULL);
  guint console_width = find_console_width (&log);
  gboolean mailed;
  gsize start = 0;

  log.width = find_mail_width (&log);
  mailed = is_mailed (&log, console_width);

  for (guint i = 0; i < log.n_lines; i++)
    {
      const char *so_far = g_string_append (text, log.plain[i])->str + start;
      gboolean has_room = text->len - start < MAX_JOINED_LENGTH;

      if (has_room && !mailed && console_width > 0 && get_length (&log, i) == console_width &&
          is_cut (so_far, log.plain + i + 1))
        continue;

      if (ends_in_position (log.plain[i]) ||
          (has_room && ends_in_signature (so_far, log.plain + i + 1)) ||
          (has_room && mailed && judge_break (&log, i, so_far) != BREAK_NONE))
        g_string_append (text, g_str_has_suffix (so_far, " ") ? "" : " ");
      else
        start = g_string_append_c (text, '\n')->len;
    }
  return g_string_free (text, FALSE);
}
