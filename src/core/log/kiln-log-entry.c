#include "core/log/kiln-log-entry.h"

void
kiln_log_entry_clear (KilnLogEntry *self)
{
  g_free (self->message);
  g_free (self->position.file);
  g_free (self->spelling.file);
  g_free (self->quote);
  g_free (self->next_line);
}

KilnDiagnostic *
kiln_log_entry_to_diagnostic (const KilnLogEntry *self)
{
  KilnDiagnostic *diagnostic = kiln_diagnostic_new (self->severity, self->message);

  diagnostic->file = g_strdup (self->position.file);
  diagnostic->line = self->position.line;
  diagnostic->column = self->position.column;

  /* The quote's tabs have become spaces, so the column does not apply to it. */
  diagnostic->source_line = g_strdup (self->quote);
  return diagnostic;
}
