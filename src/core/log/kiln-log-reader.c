#include "core/log/kiln-log-reader.h"

#include <string.h>

#include "core/kiln-regex.h"
#include "core/log/kiln-dialects.h"
#include "core/log/kiln-log-lines.h"
#include "core/source/kiln-text.h"

#define PLACED_ERROR                                                                               \
  "(?::[1-9]\\d*:\\d+|\", line \\d+): (?:fatal |catastrophic )?error|error: \\S+:[1-9]\\d*:\\d+"

static void
tidy_file (KilnLogPosition *position, gboolean is_paste)
{
  g_autofree char *file = g_steal_pointer (&position->file);
  const char *name = file != NULL && is_paste ? kiln_log_trim_file (file) : file;

  if (name != NULL && *name != '\0' && !g_str_equal (name, "<unknown>"))
    position->file = g_strdup (name);
}

static gboolean
is_continuation (const KilnLogEntry *entry, char *const *next)
{
  if (*next == NULL || **next == '\0' || kiln_log_is_caret_line (next[0]) ||
      kiln_log_is_caret_line (next[1]))
    return FALSE;
  if (*entry->message == '\0' ||
      (entry->position.line == 0 && g_str_has_suffix (entry->message, ":")))
    return TRUE;
  return entry->position.line > 0 && entry->position.column == 0 &&
         g_str_has_prefix (*next, KILN_LOG_CONTINUATION);
}

/* Newer versions of clang put the line's number before a quoted line. */
static const char *
skip_gutter (const char *quote, const char *caret)
{
  const char *bar = strstr (quote, "| ");

  return bar != NULL && strchr (caret, '|') != NULL ? bar + 2 : quote;
}

/* A paste may have gained an empty line after each of its own. */
static char **
find_next (char **line)
{
  return line + (line[1] != NULL && *line[1] == '\0' && line[2] != NULL ? 2 : 1);
}

/* A quoted source line may look like anything, a message included. */
static void
read_quote (KilnLogEntry *entry, char ***line)
{
  char **quoted = *line + 1, **caret = quoted + 1;
  const char *quote;

  if (*quoted == NULL)
    return;
  if (!kiln_log_is_caret_line (*caret))
    {
      quoted = find_next (*line);
      caret = find_next (quoted);
      if (!kiln_log_is_caret_line (*caret))
        return;
    }

  quote = skip_gutter (*quoted, *caret);
  entry->quote = g_strdup (quote);
  entry->caret = (strchr (*caret, '^') - *caret) - (quote - *quoted) + 1;
  *line = caret;
}

/* Takes the lines after *@line that belong to its message. */
static void
read_tail (KilnLogEntry *entry, char ***line)
{
  while (is_continuation (entry, *line + 1))
    {
      g_autofree char *head = entry->message;

      entry->message = g_strstrip (g_strconcat (head, " ", g_strstrip (*++*line), NULL));
    }

  read_quote (entry, line);
}

/* Beside errors that have places, a line that only says “Error: …” is the host program's. */
static gboolean
may_be_host_line (const char *line, const KilnLogEntry *entry)
{
  return entry->position.line == 0 && entry->position.file == NULL &&
         (g_str_has_prefix (line, "Error: ") || g_str_has_prefix (line, "ERROR: "));
}

static void
add_entry (GArray *entries, KilnLogEntry *entry)
{
  entry->is_from_macro = entry->spelling.line > 0;
  if (entries->len > 0 && g_str_has_prefix (entry->message, "expanded from "))
    g_array_index (entries, KilnLogEntry, entries->len - 1).is_from_macro = TRUE;
  g_array_append_val (entries, *entry);
}

static GArray *
read_entries (const char *log, GString *unread)
{
  g_autofree char *text = kiln_text_for_display (log, strlen (log));
  gboolean has_placed_error = unread != NULL && kiln_regex_matches (PLACED_ERROR, text, 0);
  g_autoptr (GPtrArray) lines = kiln_log_split (text);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (KilnLogEntry));
  KilnLogEntry trailer = { 0 };
  gboolean has_error = FALSE;

  g_array_set_clear_func (entries, (GDestroyNotify) kiln_log_entry_clear);
  for (char **line = (char **) lines->pdata; *line != NULL; line++)
    {
      const char *starts[KILN_MAX_STARTS] = { *line };
      KilnLogEntry entry = { 0 };
      KilnLineRole role;

      if (unread != NULL)
        kiln_log_find_starts (*line, starts);
      role = kiln_dialects_read (starts, &entry);
      tidy_file (&entry.position, unread != NULL);

      if (role == KILN_LINE_IS_MESSAGE && !(has_placed_error && may_be_host_line (*line, &entry)))
        {
          read_tail (&entry, &line);
          has_error |= entry.severity == KILN_SEVERITY_ERROR;
          if (unread != NULL && entry.quote == NULL)
            entry.next_line = g_strdup (line[1]);
          add_entry (entries, &entry);
          continue;
        }

      if (unread != NULL && **line != '\0')
        g_string_append_printf (unread, "%s\n", *line);
      if (role == KILN_LINE_IS_TRAILER && trailer.message == NULL)
        trailer = entry;
      else
        kiln_log_entry_clear (&entry);
    }

  if (trailer.message != NULL && !has_error)
    g_array_append_val (entries, trailer);
  else
    kiln_log_entry_clear (&trailer);
  return entries;
}

GArray *
kiln_log_read_entries (const char *log)
{
  return read_entries (log, NULL);
}

GArray *
kiln_log_read_paste (const char *log, GString *unread)
{
  return read_entries (log, unread);
}
