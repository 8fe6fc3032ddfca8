#include "config.h"

#include "core/log/kiln-explanation.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/cook/kiln-cooked-private.h"
#include "core/cook/kiln-dump.h"
#include "core/kiln-memory.h"
#include "core/log/kiln-driver-guess.h"
#include "core/log/kiln-hints.h"
#include "core/log/kiln-line-fit.h"
#include "core/log/kiln-log-names.h"
#include "core/log/kiln-log-private.h"
#include "core/log/kiln-log-reader.h"
#include "core/log/kiln-log.h"
#include "core/log/kiln-mentions.h"
#include "core/log/kiln-paste.h"
#include "core/log/kiln-placing.h"
#include "core/source/kiln-text.h"

static gboolean
is_named_by_directive (const KilnLogEntry *entry, KilnCooked *dump)
{
  return entry->position.file != NULL &&
         kiln_line_map_has_name (kiln_cooked_get_map (dump), entry->position.file);
}

/* Returns FALSE if the entry is about another file. Otherwise @line is where it claims to be in the
 * dump, which is 0 if no #line gives that position. */
static gboolean
find_line (const KilnLogEntry *entry, KilnCooked *dump, guint *line)
{
  const KilnLogPosition *position = &entry->position;

  if (position->line == 0)
    return FALSE;
  if (is_named_by_directive (entry, dump))
    {
      *line = kiln_log_find_cooked_line (dump, position, entry->quote);
      return TRUE;
    }
  *line = position->line;
  return kiln_log_name_is_input (position->file) ||
         kiln_log_name_count_shared (position->file, kiln_cooked_get_paths (dump)[0]) > 0;
}

/* A source that is not known to be the driver's needs more than a lack of contradictions. */
static char *
find_mismatch (GArray *entries, KilnCooked *dump, gboolean needs_proof)
{
  g_autoptr (KilnCodeText) text =
      kiln_code_text_new (NULL, kiln_source_new (g_bytes_ref (kiln_cooked_get_text (dump))));
  gboolean has_claim = FALSE, has_proof = FALSE;

  for (guint i = 0, line; i < entries->len; i++)
    {
      const KilnLogEntry *entry = &g_array_index (entries, KilnLogEntry, i);
      KilnFit fit;

      if (!find_line (entry, dump, &line))
        continue;

      fit = kiln_line_judge_fit (kiln_code_text_get_line (text, line), entry);
      if (fit == KILN_FIT_IMPOSSIBLE)
        return g_strdup_printf (
            _ ("The log does not fit this source: what it says of line %u is not there. Kiln does not rely on its line numbers."),
            entry->position.line);
      if (!is_named_by_directive (entry, dump))
        {
          has_claim = TRUE;
          has_proof |= fit == KILN_FIT_CONFIRMED;
        }
    }

  if (!needs_proof || !has_claim || has_proof)
    return NULL;
  return g_strdup (_ (
      "Nothing in the log shows that the driver got this source. Kiln does not rely on its line numbers."));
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

/* The entry takes over what the dump tells of its line, which helps to find that in a program. */
static KilnDiagnostic *
diagnose_in_dump (KilnLogEntry *entry, KilnCooked *dump, guint line)
{
  KilnDiagnostic *diagnostic =
      kiln_log_diagnose (dump, entry->severity, entry->message, &entry->position, line);
  gboolean is_renamed = g_strcmp0 (diagnostic->file, diagnostic->place.path) != 0;

  kiln_take_string (&entry->position.file, is_renamed ? g_strdup (diagnostic->file) : NULL);
  kiln_take_string (&entry->quote, g_strdup (diagnostic->source_line));
  entry->position.line = diagnostic->line;
  entry->caret = entry->position.column;
  return diagnostic;
}

KilnExplanation *
kiln_explanation_new (GBytes *log, GBytes *source, const char *source_path, const char *options)
{
  KilnExplanation *self = g_new0 (KilnExplanation, 1);
  g_autofree char *pasted = kiln_log_decode (log);
  g_autofree char *text = kiln_paste_clean (pasted);
  g_autoptr (KilnCooked) dump =
      source != NULL ? kiln_dump_read (source, source_path != NULL ? source_path : "cooked") : NULL;
  GString *unread = g_string_new (NULL);

  self->entries = kiln_log_read_paste (text, unread);
  self->driver = kiln_guess_driver (text);
  self->options = options != NULL ? g_strdup (options) : kiln_mentions_find_options (text);
  self->saved_source = kiln_mentions_find_saved_source (text);
  self->unread = g_string_free (unread, FALSE);
  self->diagnostics = kiln_diagnostic_array_new ();
  if (dump != NULL)
    self->mismatch = find_mismatch (self->entries, dump, source_path == NULL);

  for (guint i = 0, line; i < self->entries->len; i++)
    {
      KilnLogEntry *entry = &g_array_index (self->entries, KilnLogEntry, i);

      g_ptr_array_add (self->diagnostics,
                       dump != NULL && self->mismatch == NULL && find_line (entry, dump, &line)
                           ? diagnose_in_dump (entry, dump, line)
                           : kiln_log_entry_to_diagnostic (entry));
    }
  find_hints (self, text, dump);

  for (guint i = 0; source_path == NULL && i < self->diagnostics->len; i++)
    kiln_place_clear (&((KilnDiagnostic *) self->diagnostics->pdata[i])->place);
  return self;
}

void
kiln_explanation_place (KilnExplanation *self, GPtrArray *texts, gboolean is_whole)
{
  if (kiln_place_in_program (self->entries, self->diagnostics, texts, is_whole))
    kiln_hint_array_add (
        self->hints, "not-in-program",
        _ ("The log is about a line that this program does not have. It may be of another version, or of text that the host program adds."));
}

void
kiln_explanation_free (KilnExplanation *self)
{
  g_array_unref (self->entries);
  g_free (self->options);
  g_free (self->saved_source);
  g_ptr_array_unref (self->diagnostics);
  g_ptr_array_unref (self->hints);
  g_free (self->unread);
  g_free (self->mismatch);
  g_free (self);
}
