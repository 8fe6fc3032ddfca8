#pragma once

#include "core/data/kiln-record.h"

G_BEGIN_DECLS

#define KILN_NO_VALUE G_MAXUINT

/* A KilnFieldMatch pairs the named columns of a file with the values of a struct. */
typedef struct
{
  const KilnRecord *record;

  /* For each number in one of the file's records, this has the index of its value in the struct.
   * Padding has KILN_NO_VALUE. */
  GArray *targets;

  guint8 *is_given;
} KilnFieldMatch;

KilnFieldMatch kiln_field_match_new (const KilnRecord *record);
void kiln_field_match_clear (KilnFieldMatch *self);

/* Adds the file's next @count numbers, which it calls @name. */
gboolean kiln_field_match_add (KilnFieldMatch *self, const char *name, gsize count, GError **error);

/* Refuses a file that lacks a field, unless that is named like padding. */
gboolean kiln_field_match_check_complete (const KilnFieldMatch *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KilnFieldMatch, kiln_field_match_clear)

G_END_DECLS
