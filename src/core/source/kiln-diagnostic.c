#include "core/source/kiln-diagnostic.h"

#include <string.h>

#include "core/kiln-memory.h"
#include "core/source/kiln-text.h"

KilnDiagnostic *
kiln_diagnostic_new (KilnSeverity severity, const char *message)
{
  KilnDiagnostic *self = g_atomic_rc_box_new0 (KilnDiagnostic);

  self->severity = severity;
  self->message = kiln_text_for_display (message, strlen (message));
  self->included_from = g_array_new (FALSE, FALSE, sizeof (KilnPlace));
  g_array_set_clear_func (self->included_from, (GDestroyNotify) kiln_place_clear);
  return self;
}

KilnDiagnostic *
kiln_diagnostic_ref (KilnDiagnostic *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_diagnostic (gpointer data)
{
  KilnDiagnostic *self = data;

  g_free (self->message);
  g_free (self->file);
  g_free (self->header_folder);
  g_free (self->source_line);
  kiln_place_clear (&self->place);
  kiln_place_clear (&self->original);
  g_clear_pointer (&self->candidates, g_ptr_array_unref);
  g_array_unref (self->included_from);
}

void
kiln_diagnostic_unref (KilnDiagnostic *self)
{
  g_atomic_rc_box_release_full (self, clear_diagnostic);
}

void
kiln_diagnostic_set_source_line (KilnDiagnostic *self, const char *line, gsize length)
{
  kiln_take_string (&self->source_line, kiln_text_for_display (line, length));

  if (self->column > 0)
    {
      g_autofree char *before = kiln_text_for_display (line, MIN (self->column - 1, length));

      self->place.character = g_utf8_strlen (before, -1) + 1;
    }
}

static gsize
measure_gist (const KilnDiagnostic *self)
{
  const char *guess = strstr (self->message, "; did you mean ");

  return guess != NULL ? (gsize) (guess - self->message) : strlen (self->message);
}

char *
kiln_diagnostic_dup_gist (const KilnDiagnostic *self)
{
  return g_strndup (self->message, measure_gist (self));
}

gboolean
kiln_diagnostic_has_same_gist (const KilnDiagnostic *self, const KilnDiagnostic *other)
{
  gsize length = measure_gist (self);

  return length == measure_gist (other) && memcmp (self->message, other->message, length) == 0;
}

GPtrArray *
kiln_diagnostic_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_diagnostic_unref);
}

const char *
kiln_severity_to_string (KilnSeverity severity)
{
  static const char *const names[] = {
    [KILN_SEVERITY_NOTE] = "note",
    [KILN_SEVERITY_WARNING] = "warning",
    [KILN_SEVERITY_ERROR] = "error",
  };

  g_return_val_if_fail (severity < G_N_ELEMENTS (names), NULL);
  return names[severity];
}
