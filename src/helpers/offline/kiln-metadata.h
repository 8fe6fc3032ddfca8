#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnMetadata is a node of the plain YAML in which AMD's and Intel's compilers describe their
 * kernels. An item of a list has no key. */
typedef struct
{
  char *key;
  char *value;
  GPtrArray *children;
} KilnMetadata;

KilnMetadata *kiln_metadata_read (const char *text);
void kiln_metadata_free (KilnMetadata *self);

/* Returns the child with that @key, or else a node that has neither a value nor children. */
const KilnMetadata *kiln_metadata_find (const KilnMetadata *self, const char *key);
guint kiln_metadata_count (const KilnMetadata *self);

/* These return a child's value, or else "" and 0. */
const char *kiln_metadata_get_text (const KilnMetadata *self, const char *key);
guint kiln_metadata_get_number (const KilnMetadata *self, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnMetadata, kiln_metadata_free)

G_END_DECLS
