#include "config.h"

#include "core/log/kiln-explanation.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/cook/kiln-cooked-private.h"
#include "core/cook/kiln-dump.h"
#include "core/cook/kiln-input-name.h"
#include "core/kiln-regex.h"
#include "core/log/kiln-dialects.h"
#include "core/log/kiln-hints.h"
#include "core/log/kiln-log-private.h"
#include "core/log/kiln-log-reader.h"
#include "core/log/kiln-log.h"
#include "core/log/kiln-paste.h"
#include "core/source/kiln-text.h"

/* This matches the temporary files in which drivers keep their input. */
#define TEMPORARY                                                                                  \
  "(?:^|[/\\\\])(?:tempfile_\\w+\\.cl|OCL\\w+(?:\\.tmp)?\\.cl|CompileSource|source\\.cl|t_\\d+_\\d+\\.cl)$"

static gboolean
names_whole_source (const char *file, KilnCooked *dump)
{
  g_autofree char *ours = g_path_get_basename (kiln_cooked_get_paths (dump)[0]);
  g_autofree char *theirs = file != NULL ? g_path_get_basename (file) : NULL;

  return file == NULL || kiln_is_input_name (file) || g_str_equal (ours, theirs) ||
         kiln_regex_matches (TEMPORARY, file, 0);
}

/* Returns FALSE if the entry claims a place in the dump that cannot be right. @line is 0 if the
 * entry is about another file. */
static gboolean
find_line (const KilnLogEntry *entry, KilnCooked *dump, guint *line)
{
  const KilnLogPosition *position = &entry->position;
  gsize length = 0;

  *line = 0;
  if (position->line == 0)
    return TRUE;

  if (position->file != NULL && kiln_line_map_has_name (kiln_cooked_get_map (dump), position->file))
    *line = kiln_log_find_cooked_line (dump, position, entry->quote);
  else if (names_whole_source (position->file, dump))
    *line = position->line;
  else
    return TRUE;

  return kiln_cooked_get_line (dump, *line, &length) != NULL && position->column <= length + 1 &&
         (entry->quote == NULL || kiln_log_is_quote_of (entry->quote, dump, *line));
}

static char *
find_mismatch (GArray *entries, KilnCooked *dump)
{
  for (guint i = 0; i < entries->len; i++)
    {
      const KilnLogEntry *entry = &g_array_index (entries, KilnLogEntry, i);
      guint line;

      if (!find_line (entry, dump, &line))
        return g_strdup_printf (
            _ ("The log does not fit this source: what it says of line %u is not there. Its places are left as it gives them."),
            entry->position.line);
    }
  return NULL;
}

char *
kiln_log_decode (GBytes *raw)
{
  GString *bytes = g_string_new_len (g_bytes_get_data (raw, NULL), g_bytes_get_size (raw));
  g_autoptr (GBytes) mended = NULL;
  g_autoptr (GBytes) printable = NULL;
  GBytes *text;
  gsize length;
  char *data;

  /* Windows adds a CR to a log that has them already, when it is written as text. */
  g_string_replace (bytes, "\r\r\n", "\n", 0);
  mended = g_string_free_to_bytes (bytes);
  text = kiln_text_normalize (mended, NULL);

  /* A host program may have written the NUL that ends the log. */
  data = g_bytes_unref_to_data (text, &length);
  for (gsize i = 0; i < length; i++)
    if (data[i] == '\0')
      data[i] = ' ';
  printable = g_bytes_new_take (data, length);
  return kiln_text_decode (printable, NULL, NULL);
}

static void
find_hints (KilnExplanation *self, const char *log, KilnCooked *dump)
{
  self->hints = kiln_hint_array_new ();
  if (self->mismatch != NULL)
    kiln_hint_array_add (self->hints, "log-mismatch", self->mismatch);
  else if (dump != NULL)
    {
      kiln_log_place_link_errors (self->diagnostics, dump);
      kiln_hints_find_in_source (self->hints, self->diagnostics, dump);
    }
  kiln_hints_find (self->hints, self->diagnostics, self->unread, self->options);
  kiln_hints_find_in_assembly (self->hints, log, dump);
}

KilnExplanation *
kiln_explanation_new (GBytes *log, GBytes *source, const char *source_path, const char *options)
{
  KilnExplanation *self = g_new0 (KilnExplanation, 1);
  g_autofree char *pasted = kiln_log_decode (log);
  g_autofree char *text = kiln_paste_clean (pasted);
  g_autoptr (KilnCooked) dump = source != NULL ? kiln_dump_read (source, source_path) : NULL;
  GString *unread = g_string_new (NULL);
  g_autoptr (GArray) entries = kiln_log_read_paste (text, unread);

  self->driver = kiln_dialects_name_driver (text);
  self->options = options != NULL ? g_strdup (options) : kiln_paste_find_options (text);
  self->unread = g_string_free (unread, FALSE);
  self->diagnostics = kiln_diagnostic_array_new ();
  if (dump != NULL)
    self->mismatch = find_mismatch (entries, dump);

  for (guint i = 0; i < entries->len; i++)
    {
      const KilnLogEntry *entry = &g_array_index (entries, KilnLogEntry, i);
      guint line = 0;

      if (dump != NULL && self->mismatch == NULL)
        find_line (entry, dump, &line);
      g_ptr_array_add (self->diagnostics,
                       line != 0 ? kiln_log_diagnose (dump, entry->severity, entry->message,
                                                      &entry->position, line)
                                 : kiln_log_entry_to_diagnostic (entry));
    }
  find_hints (self, text, dump);
  return self;
}

void
kiln_explanation_free (KilnExplanation *self)
{
  g_free (self->options);
  g_ptr_array_unref (self->diagnostics);
  g_ptr_array_unref (self->hints);
  g_free (self->unread);
  g_free (self->mismatch);
  g_free (self);
}
