#include "config.h"

#include "workbench/symbols/kiln-occurrence.h"

#include <glib/gi18n.h>

/* A generated file can be a single line. */
#define MAX_CONTEXT 400

static const struct
{
  const char *id;
  const char *label;
} kinds[KILN_N_OCCURRENCE_KINDS] = {
  [KILN_OCCURRENCE_MATCH] = { "match" },
  [KILN_OCCURRENCE_DECLARATION] = { "declaration", N_ ("declaration") },
  [KILN_OCCURRENCE_USE] = { "use" },
  [KILN_OCCURRENCE_PROJECT] = { "project", N_ ("in the project") },
  [KILN_OCCURRENCE_MADE_UP] = { "made-up", N_ ("through a macro") },
  [KILN_OCCURRENCE_INACTIVE] = { "inactive", N_ ("inactive branch") },
  [KILN_OCCURRENCE_UNRESOLVED] = { "unresolved", N_ ("unresolved") },
  [KILN_OCCURRENCE_OTHER] = { "other", N_ ("other code") },
  [KILN_OCCURRENCE_COMMENT] = { "comment", N_ ("in a comment") },
  [KILN_OCCURRENCE_STRING] = { "string", N_ ("in a string") },
};

const char *
kiln_occurrence_kind_get_id (KilnOccurrenceKind kind)
{
  return kinds[kind].id;
}

const char *
kiln_occurrence_kind_get_label (KilnOccurrenceKind kind)
{
  return kinds[kind].label != NULL ? _ (kinds[kind].label) : "";
}

char *
kiln_occurrence_dup_line (const KilnOccurrence *self, gsize *offset)
{
  const char *start = self->start;
  const char *end = self->start + self->length;

  while (start > self->file->text && start[-1] != '\n' && self->start - start < MAX_CONTEXT)
    start = g_utf8_prev_char (start);
  while (*end != '\0' && *end != '\n' && (gsize) (end - self->start) < self->length + MAX_CONTEXT)
    end = g_utf8_next_char (end);
  *offset = self->start - start;
  return g_strndup (start, end - start);
}

int
kiln_occurrence_compare (gconstpointer a, gconstpointer b)
{
  const KilnOccurrence *first = a, *second = b;

  if (first->file != second->file)
    return first->file->index < second->file->index ? -1 : 1;
  return (first->start > second->start) - (first->start < second->start);
}

static void
step (KilnTextWalk *self)
{
  if (*self->at == '\n' || (*self->at == '\r' && self->at[1] != '\n'))
    self->position = (KilnPosition){ self->position.line + 1, 1 };
  else
    self->position.character++;
  self->at = g_utf8_next_char (self->at);
}

KilnPosition
kiln_text_walk_to_point (KilnTextWalk *self, const char *point)
{
  while (self->at < point)
    step (self);
  return self->position;
}

const char *
kiln_text_walk_to_position (KilnTextWalk *self, KilnPosition position)
{
  while (*self->at != '\0' &&
         (self->position.line < position.line ||
          (self->position.line == position.line && self->position.character < position.character)))
    step (self);
  return self->position.line == position.line && self->position.character == position.character
             ? self->at
             : NULL;
}

char *
kiln_describe_extent (guint n_places, guint n_files)
{
  g_autofree char *places =
      g_strdup_printf (ngettext ("%u place", "%u places", n_places), n_places);

  /* Translators: the first is such as “12 places” */
  return g_strdup_printf (ngettext ("%s in %u file", "%s in %u files", n_files), places, n_files);
}
