#include "core/log/kiln-log-reader.h"

#include <string.h>

#include "core/kiln-regex.h"
#include "core/log/kiln-dialects.h"
#include "core/log/kiln-log-lines.h"
#include "core/log/kiln-wordings.h"
#include "core/source/kiln-text.h"

/* A Passage is some lines of a log that are read together. */
typedef struct
{
  KilnLineRole role;
  KilnLogEntry entry;
  char **first;
  char **last;
} Passage;

/* A Survey says what a log has that only a driver writes. */
typedef struct
{
  gboolean has_trailer;
  gboolean has_message;
  gboolean has_error;
  gboolean has_placed_error;
} Survey;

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
    }
  if (*caret == NULL || !kiln_log_is_caret_line (*caret))
    return;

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
      g_autofree char *tail = g_strstrip (g_strdup (*++*line));

      entry->message = g_strstrip (g_strconcat (head, " ", tail, NULL));
    }

  read_quote (entry, line);
}

/* LLVM's verifier has hundreds of complaints, and shows the instruction below each. */
static gboolean
is_complaint (char *const *line)
{
  return g_ascii_isupper (**line) && g_str_has_suffix (*line, "!") && line[1] != NULL &&
         kiln_regex_matches (KILN_LLVM_INSTRUCTION, line[1], G_REGEX_ANCHORED);
}

static Passage
read_passage (char **line, gboolean is_paste)
{
  const char *starts[KILN_MAX_STARTS] = { *line };
  Passage self = { .first = line, .last = line };

  if (is_paste)
    kiln_log_find_starts (*line, starts);
  self.role = kiln_dialects_read (starts, &self.entry);
  tidy_file (&self.entry.position, is_paste);

  if (self.role == KILN_LINE_IS_UNKNOWN && is_complaint (line))
    {
      self.role = KILN_LINE_IS_MESSAGE;
      self.entry = (KilnLogEntry){ KILN_SEVERITY_ERROR, g_strdup (*line) };
    }
  if (self.role == KILN_LINE_IS_VAGUE && !is_paste)
    self.role = KILN_LINE_IS_MESSAGE;

  /* A host program's heading may end in a colon too, but does not go on with a message. */
  if (self.role == KILN_LINE_IS_MESSAGE ||
      (self.role == KILN_LINE_IS_VAGUE && line[1] != NULL &&
       kiln_dialects_read ((const char *[]){ line[1], NULL }, NULL) == KILN_LINE_IS_UNKNOWN))
    read_tail (&self.entry, &self.last);
  if (is_paste && self.entry.position.line > 0 && self.entry.quote == NULL)
    self.entry.next_line = g_strdup (self.last[1]);
  return self;
}

/* Compilers write the severity in lower case, and first in their log. */
static gboolean
is_in_compilers_style (const Passage *passage)
{
  static GRegex *regex;

  if (g_once_init_enter (&regex))
    g_once_init_leave (
        &regex,
        kiln_regex_new ("(?:^|(?i:log|info|output): +)(?:(?:fatal )?error|warning|note):", 0));
  return passage->role == KILN_LINE_IS_VAGUE && g_regex_match (regex, *passage->first, 0, NULL);
}

static Survey
survey (GArray *passages)
{
  Survey self = { 0 };

  for (guint i = 0; i < passages->len; i++)
    {
      const Passage *passage = &g_array_index (passages, Passage, i);
      gboolean is_error = passage->entry.severity == KILN_SEVERITY_ERROR;

      self.has_trailer |= passage->role == KILN_LINE_IS_TRAILER;
      if (passage->role != KILN_LINE_IS_MESSAGE && !is_in_compilers_style (passage))
        continue;
      self.has_message = TRUE;
      self.has_error |= is_error;
      self.has_placed_error |= is_error && passage->entry.position.line > 0;
    }
  return self;
}

static gboolean
only_tells_of_failure (const Passage *passage)
{
  static GRegex *regex;

  if (g_once_init_enter (&regex))
    g_once_init_leave (
        &regex,
        kiln_regex_new (
            "fail|[Cc]ould ?n|[Uu]nable to (?!execute)|exit|abort|while |(?:compil|build)\\w* error",
            0));
  return g_regex_match (regex, passage->entry.message, 0, NULL);
}

/* A vague line is the host program's if the driver has said something better. */
static gboolean
is_drivers (const Passage *passage, const Survey *survey)
{
  if (passage->role != KILN_LINE_IS_VAGUE)
    return passage->role == KILN_LINE_IS_MESSAGE;
  if (is_in_compilers_style (passage))
    return !survey->has_placed_error || !only_tells_of_failure (passage);
  if (passage->entry.severity != KILN_SEVERITY_ERROR)
    return !survey->has_message && !survey->has_trailer;
  return !survey->has_error && !(survey->has_trailer && only_tells_of_failure (passage));
}

static void
add_entry (GArray *entries, KilnLogEntry *entry)
{
  entry->is_from_macro = entry->spelling.line > 0;
  if (entries->len > 0 && (g_str_has_prefix (entry->message, "expanded from") ||
                           g_str_has_prefix (entry->message, "instantiated from")))
    g_array_index (entries, KilnLogEntry, entries->len - 1).is_from_macro = TRUE;
  g_array_append_val (entries, *entry);
}

static GArray *
take_entries (GArray *passages, GString *unread)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (KilnLogEntry));
  Survey found = survey (passages);
  KilnLogEntry trailer = { 0 };
  gboolean has_error = FALSE;

  g_array_set_clear_func (entries, (GDestroyNotify) kiln_log_entry_clear);
  for (guint i = 0; i < passages->len; i++)
    {
      Passage *passage = &g_array_index (passages, Passage, i);

      if (is_drivers (passage, &found))
        {
          has_error |= passage->entry.severity == KILN_SEVERITY_ERROR;
          add_entry (entries, &passage->entry);
          continue;
        }

      for (char **line = passage->first; unread != NULL && line <= passage->last; line++)
        if (**line != '\0')
          g_string_append_printf (unread, "%s\n", *line);
      if (passage->role == KILN_LINE_IS_TRAILER && trailer.message == NULL)
        trailer = passage->entry;
      else
        kiln_log_entry_clear (&passage->entry);
    }

  if (trailer.message != NULL && !has_error)
    g_array_append_val (entries, trailer);
  else
    kiln_log_entry_clear (&trailer);
  return entries;
}

static GArray *
read_entries (const char *log, GString *unread)
{
  g_autofree char *text = kiln_text_for_display (log, strlen (log));
  g_autoptr (GPtrArray) lines = kiln_log_split (text);
  g_autoptr (GArray) passages = g_array_new (FALSE, FALSE, sizeof (Passage));

  for (char **line = (char **) lines->pdata; *line != NULL;)
    {
      Passage passage = read_passage (line, unread != NULL);

      g_array_append_val (passages, passage);
      line = passage.last + 1;
    }
  return take_entries (passages, unread);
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
