#pragma once

#include "engine/devices/kiln-device.h"

G_BEGIN_DECLS

/* A KilnCacheKey holds digests of everything that a build's outcome depends on. */
typedef struct
{
  char *name;  /* @name is the digest of the whole. */
  GStrv parts; /* @parts has a digest of each thing that goes into the key. */

  /* @program is a digest of the entry file's path and the device's ID, which are not part of the
   * key. */
  char *program;

  /* @lineage is a digest of those and of every part but the text, so an edit keeps it. */
  char *lineage;
} KilnCacheKey;

KilnCacheKey *
kiln_cache_key_new (const char *entry, GBytes *text, const char *options, KilnDevice *device);
void kiln_cache_key_free (KilnCacheKey *self);

/* Returns sentences on what has changed since a key with @earlier_parts. The result is empty if
 * nothing has changed. */
char *kiln_cache_key_describe_change (const KilnCacheKey *self, const char *const *earlier_parts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnCacheKey, kiln_cache_key_free)

G_END_DECLS
