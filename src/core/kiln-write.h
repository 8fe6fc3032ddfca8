#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef enum
{
  KILN_WRITE_FLAGS_NONE = 0,
  KILN_WRITE_FLAGS_PRIVATE = 1 << 0, /* Only the owner may read a new file. */

  /* The write does not wait for the disk, so a power cut may damage the file. */
  KILN_WRITE_FLAGS_NO_SYNC = 1 << 1,

  KILN_WRITE_FLAGS_STREAMS = 1 << 2, /* The path may be a pipe or a device. */
} KilnWriteFlags;

/* Writes all of @contents to @path, or leaves the file as it was. The file keeps its permissions,
 * its owner and its links. It blocks, and an error's message names the file.
 *
 * Every file that Kiln writes goes through here. */
gboolean kiln_write_file (const char *path, GBytes *contents, KilnWriteFlags flags, GError **error);

/* Writes a string as kiln_write_file() writes bytes. */
gboolean kiln_write_text (const char *path, const char *text, KilnWriteFlags flags, GError **error);

/* Tells ahead of long work whether @path could be written at all. */
gboolean kiln_write_check (const char *path, KilnWriteFlags flags, GError **error);

G_END_DECLS
