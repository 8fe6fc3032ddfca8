#pragma once

#include <gio/gio.h>

#include "kiln-project.h"
#include "kiln-text.h"

G_BEGIN_DECLS

/* Reading and writing, off the main loop. */

typedef struct
{
  char *path; /* normalized; NULL for standard input */
  char *text;
  KilnTextFormat format;
} KilnTextFile;

void kiln_text_file_free (KilnTextFile *self);

/* The path "-" is standard input. */
void kiln_disk_read_text_async (const char *path, GAsyncReadyCallback callback, gpointer user_data);
KilnTextFile *kiln_disk_read_text_finish (GAsyncResult *result, GError **error);

void
kiln_disk_read_project_async (const char *path, GAsyncReadyCallback callback, gpointer user_data);
KilnProject *kiln_disk_read_project_finish (GAsyncResult *result, GError **error);

/* Replaces the file, keeping its permissions and any symlink that leads to it. A failure leaves
 * the old contents. It gives the normalized path. */
void kiln_disk_write_async (const char *path,
                            GBytes *contents,
                            GAsyncReadyCallback callback,
                            gpointer user_data);
char *kiln_disk_write_finish (GAsyncResult *result, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnTextFile, kiln_text_file_free)

G_END_DECLS
