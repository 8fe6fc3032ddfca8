#pragma once

#include "core/source/kiln-source.h"

G_BEGIN_DECLS

/* A KilnSourceCache holds scanned files, from unsaved text or from the disk. A file is scanned
 * again only if it changed. */
typedef struct _KilnSourceCache KilnSourceCache;

KilnSourceCache *kiln_source_cache_new (void);
void kiln_source_cache_free (KilnSourceCache *self);

/* Makes @contents stand for the file at @path, from the next round on. Any thread may call this at
 * any time. */
void kiln_source_cache_set_unsaved (KilnSourceCache *self, const char *path, GBytes *contents);

/* Starts a round. Within a round, all the paths of one file give the same KilnSource. */
void kiln_source_cache_begin_round (KilnSourceCache *self);

/* Returns whether there is something other than a folder at the normalized @path. */
gboolean kiln_source_cache_has (KilnSourceCache *self, const char *path);

/* Returns the source at @path, which stays valid until the next round. */
KilnSource *kiln_source_cache_get (KilnSourceCache *self, const char *path, GError **error);

G_END_DECLS
