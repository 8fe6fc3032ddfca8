#include "config.h"

#include "core/source/kiln-citation.h"

static char *
cite (const KilnDiagnostic *self, const char *file)
{
  if (file == NULL || self->line == 0)
    return g_strdup (self->message);
  return g_strdup_printf ("%s:%u: %s", file, self->line, self->message);
}

char *
kiln_diagnostic_cite (const KilnDiagnostic *self)
{
  return cite (self, self->file);
}

char *
kiln_diagnostic_cite_briefly (const KilnDiagnostic *self)
{
  g_autofree char *name = self->file != NULL ? g_filename_display_basename (self->file) : NULL;

  return cite (self, name);
}
