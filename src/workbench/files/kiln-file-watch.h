#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A KilnFileWatch tells when files are written, replaced, deleted or created, also behind a symlink
 * or in a folder that is not there yet.
 *
 * ::changed (const char *path)
 * ::looked when every change from before the last look that was asked for has been told */
#define KILN_TYPE_FILE_WATCH (kiln_file_watch_get_type ())
G_DECLARE_FINAL_TYPE (KilnFileWatch, kiln_file_watch, KILN, FILE_WATCH, GObject)

KilnFileWatch *kiln_file_watch_new (void);

/* A path that is new to the watch counts as changed: it may have been since it was read, and file
 * times are too coarse to tell. */
void kiln_file_watch_set_paths (KilnFileWatch *self, const char *const *paths);

/* Adds one path. Many that are added together share a look. */
void kiln_file_watch_add_path (KilnFileWatch *self, const char *path);

/* Looks for changes that the system has not announced. */
void kiln_file_watch_look (KilnFileWatch *self);

G_END_DECLS
