#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define KILN_CACHE_DEFAULT_LIMIT ((guint64) 256 << 20)

/* A build's log, kernels and binary are files of their own, each written when it is first known. */
typedef enum
{
  KILN_ENTRY_BUILD,   /* This holds the log and the driver's output. */
  KILN_ENTRY_KERNELS, /* This holds the kernels as the worker sent them. */
  KILN_ENTRY_DETAILS, /* This holds the log and the kernels of a build that tells more. */
  KILN_ENTRY_BINARY,

  /* This holds the parts of a program's last key, to tell why the next one misses. */
  KILN_ENTRY_LAST_KEY,

  KILN_ENTRY_PEAKS, /* This holds the bytes and the operations that a device manages in a second. */

  KILN_ENTRY_ASSEMBLY, /* This holds the assembly as the worker sent it. */

  /* This holds a program's last key, its kernels' figures, and those from before that key. */
  KILN_ENTRY_TREND,
} KilnEntryKind;

/* A KilnCache is a folder of checked files, of bounded size, that threads and processes share
 * without locks. Its calls block. */
#define KILN_TYPE_CACHE (kiln_cache_get_type ())
G_DECLARE_FINAL_TYPE (KilnCache, kiln_cache, KILN, CACHE, GObject)

KilnCache *kiln_cache_new (const char *folder, guint64 limit);
KilnCache *kiln_cache_new_for_user (void);

const char *kiln_cache_get_folder (KilnCache *self);
guint64 kiln_cache_get_limit (KilnCache *self);
char *kiln_cache_dup_path (KilnCache *self, const char *name, KilnEntryKind kind);

/* Reads an entry. It fails with G_IO_ERROR_NOT_FOUND if there is no such entry in this version's
 * format, and with G_IO_ERROR_INVALID_DATA if it is damaged, in which case it is removed. */
GVariant *kiln_cache_read (KilnCache *self, const char *name, KilnEntryKind kind, GError **error);

/* Stores an entry. A floating @value is consumed. The entries that were used longest ago make room
 * for it. */
gboolean kiln_cache_write (KilnCache *self,
                           const char *name,
                           KilnEntryKind kind,
                           GVariant *value,
                           GError **error);

/* Returns the bytes that the cache takes on disk. */
guint64 kiln_cache_measure (KilnCache *self, guint *n_builds);
gboolean kiln_cache_clear (KilnCache *self, GError **error);

G_END_DECLS
