#pragma once

#include "engine/devices/kiln-device.h"

G_BEGIN_DECLS

/* All that a build's outcome hangs on, as digests. */
typedef struct
{
  char *name;    /* of the whole */
  GStrv parts;   /* of each thing that goes into it */
  char *program; /* of the entry file's path and the device's ID, which are not part of it */
} KilnCacheKey;

KilnCacheKey *
kiln_cache_key_new (const char *entry, GBytes *text, const char *options, KilnDevice *device);
void kiln_cache_key_free (KilnCacheKey *self);

/* Sentences on what has changed since a key with @earlier_parts; empty if nothing has. */
char *kiln_cache_key_describe_change (const KilnCacheKey *self, const char *const *earlier_parts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnCacheKey, kiln_cache_key_free)

G_END_DECLS
