#pragma once

#include "core/cook/kiln-cooked.h"

G_BEGIN_DECLS

/* A KilnFingerprint is what the overview keeps of a cook. The cooked sources of a large project
 * would fill gigabytes, since each has its own copy of the headers. */
typedef struct
{
  char *checksum; /* This is NULL if the program could not be cooked. */
  GStrv paths;
  GStrv misses;
  GPtrArray *faults;
  gboolean has_literals;
} KilnFingerprint;

/* Either argument may be NULL. An @error becomes a fault. */
KilnFingerprint *kiln_fingerprint_new (KilnCooked *cooked, const GError *error);
void kiln_fingerprint_free (KilnFingerprint *self);

/* Returns whether both are of the same text, and that has no faults. */
gboolean kiln_fingerprint_matches (const KilnFingerprint *self, const KilnFingerprint *other);

/* Returns whether the cook read the file at @path. */
gboolean kiln_fingerprint_has_path (const KilnFingerprint *self, const char *path);

/* Adds to @set the path of each file that can change the cook of @sources: those, and all that the
 * cook read or missed. The set borrows the paths. */
void kiln_fingerprint_gather_inputs (const KilnFingerprint *self,
                                     const char *const *sources,
                                     GHashTable *set);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnFingerprint, kiln_fingerprint_free)

G_END_DECLS
