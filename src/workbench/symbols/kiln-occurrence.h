#pragma once

#include "workbench/symbols/kiln-scope.h"

G_BEGIN_DECLS

/* A KilnOccurrenceKind says how a place is related to what was looked for. */
typedef enum
{
  KILN_OCCURRENCE_MATCH, /* A search found the text. */
  KILN_OCCURRENCE_DECLARATION,
  KILN_OCCURRENCE_USE,
  KILN_OCCURRENCE_PROJECT, /* A set-up or an option names the symbol. */
  KILN_OCCURRENCE_MADE_UP, /* A macro uses the symbol here, though its name is not written. */

  /* From here on, the place is doubtful: it has the name, but nothing tells whether it means the
   * symbol. */
  KILN_OCCURRENCE_INACTIVE,
  KILN_OCCURRENCE_UNRESOLVED, /* This is in an unused macro, an attribute or faulty code. */
  KILN_OCCURRENCE_OTHER,      /* This is in host code, or in a file that no program reads. */
  KILN_OCCURRENCE_COMMENT,
  KILN_OCCURRENCE_STRING,
  KILN_N_OCCURRENCE_KINDS,
} KilnOccurrenceKind;

/* A KilnOccurrence borrows from its KilnScope. */
typedef struct
{
  KilnOccurrenceKind kind;
  const KilnScopeFile *file;
  KilnPosition position;
  const char *start; /* @start points into the file's text. */
  gsize length;
} KilnOccurrence;

/* The first is the word that scripts see, and the second is translated. */
const char *kiln_occurrence_kind_get_id (KilnOccurrenceKind kind);
const char *kiln_occurrence_kind_get_label (KilnOccurrenceKind kind);

static inline gboolean
kiln_occurrence_is_doubtful (const KilnOccurrence *self)
{
  return self->kind >= KILN_OCCURRENCE_INACTIVE;
}

/* Says whether the program may break if the place is left out of a rename. */
static inline gboolean
kiln_occurrence_may_be_code (const KilnOccurrence *self)
{
  return self->kind < KILN_OCCURRENCE_COMMENT;
}

/* Returns the line around the place, with at most some hundred bytes on either side, and sets
 * @offset to where the place is in that. */
char *kiln_occurrence_dup_line (const KilnOccurrence *self, gsize *offset);

/* Orders KilnOccurrences by their files, and then by their positions. */
int kiln_occurrence_compare (gconstpointer a, gconstpointer b);

/* Returns a translated phrase such as "12 places in 3 files". */
char *kiln_describe_extent (guint n_places, guint n_files);

/* A KilnTextWalk finds the positions of ever later points in a text, whose lines may end in any
 * way. */
typedef struct
{
  const char *at;
  KilnPosition position;
} KilnTextWalk;

#define KILN_TEXT_WALK_INIT(text) ((KilnTextWalk){ (text), { 1, 1 } })

KilnPosition kiln_text_walk_to_point (KilnTextWalk *self, const char *point);

/* Returns the point at @position, or NULL if the text has none. */
const char *kiln_text_walk_to_position (KilnTextWalk *self, KilnPosition position);

G_END_DECLS
