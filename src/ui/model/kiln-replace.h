#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The blocking half of kiln_disk_write_async(). */
gboolean kiln_replace_file (const char *path, GBytes *contents, GError **error);

G_END_DECLS
