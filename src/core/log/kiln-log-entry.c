#include "core/log/kiln-log-entry.h"

#include <string.h>

#include "core/log/kiln-dialects.h"
#include "core/log/kiln-paste.h"
#include "core/source/kiln-regex.h"
#include "core/source/kiln-text.h"

#define PLACED_ERROR                                                                               \
  "(?::[1-9]\\d*:\\d+|\", line \\d+): (?:fatal |catastrophic )?error|error: \\S+:[1-9]\\d*:\\d+"

static const char *const input_names[] = {
  "input.cl", "<kernel>", "<source>", "<program source>", "BC-src-code", "program_source",
};

gboolean
kiln_log_is_input_name (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (input_names); i++)
    if (g_str_equal (name, input_names[i]))
      return TRUE;

  /* Intel numbers its sources. */
  return name[strspn (name, "0123456789")] == '\0';
}

static void
clear_entry (gpointer data)
{
  KilnLogEntry *entry = data;

  g_free (entry->message);
  g_free (entry->position.file);
  g_free (entry->spelling.file);
  g_free (entry->quote);
}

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

static void
tidy_file (KilnLogPosition *position, gboolean is_paste)
{
  g_autofree char *file = g_steal_pointer (&position->file);
  const char *name = file != NULL && is_paste ? kiln_paste_trim_file (file) : file;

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

/* Newer clangs put the line's number before it. */
static const char *
skip_gutter (const char *quote, const char *caret)
{
  const char *bar = strstr (quote, "| ");

  return bar != NULL && strchr (caret, '|') != NULL ? bar + 2 : quote;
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

  /* A quoted source line may look like anything, a message included. */
  if ((*line)[1] != NULL && kiln_log_is_caret_line ((*line)[2]))
    {
      entry->quote = g_strdup (skip_gutter ((*line)[1], (*line)[2]));
      *line += 2;
    }
}

/* Beside errors that have places, a line that only says “Error: …” is the host program's. */
static gboolean
may_be_host_line (const char *line, const KilnLogEntry *entry)
{
  return entry->position.line == 0 && entry->position.file == NULL &&
         (g_str_has_prefix (line, "Error: ") || g_str_has_prefix (line, "ERROR: "));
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

  g_array_set_clear_func (entries, clear_entry);
  for (char **line = (char **) lines->pdata; *line != NULL; line++)
    {
      const char *starts[KILN_MAX_STARTS] = { *line };
      KilnLogEntry entry = { 0 };
      KilnLineRole role;

      if (unread != NULL)
        kiln_paste_find_starts (*line, starts);
      role = kiln_dialects_read (starts, &entry);
      tidy_file (&entry.position, unread != NULL);

      if (role == KILN_LINE_IS_MESSAGE && !(has_placed_error && may_be_host_line (*line, &entry)))
        {
          read_tail (&entry, &line);
          has_error |= entry.severity == KILN_SEVERITY_ERROR;
          g_array_append_val (entries, entry);
          continue;
        }

      if (unread != NULL && **line != '\0')
        g_string_append_printf (unread, "%s\n", *line);
      if (role == KILN_LINE_IS_TRAILER && trailer.message == NULL)
        trailer = entry;
      else
        clear_entry (&entry);
    }

  if (trailer.message != NULL && !has_error)
    g_array_append_val (entries, trailer);
  else
    clear_entry (&trailer);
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

KilnDiagnostic *
kiln_log_entry_to_diagnostic (const KilnLogEntry *self)
{
  KilnDiagnostic *diagnostic = kiln_diagnostic_new (self->severity, self->message);

  diagnostic->file = g_strdup (self->position.file);
  diagnostic->line = self->position.line;
  diagnostic->column = self->position.column;

  /* Its tabs have become spaces, so the column does not count in it. */
  diagnostic->source_line = g_strdup (self->quote);
  return diagnostic;
}
