#pragma once

#include <gio/gio.h>

#include "core/project/kiln-project.h"
#include "core/source/kiln-text.h"

G_BEGIN_DECLS

/* These functions read and write files off the main loop. */

#define KILN_STANDARD_INPUT_NAME "<stdin>"

typedef struct
{
  char *path; /* @path is normalized, or NULL for standard input. */
  char *text;
  KilnTextFormat format;
  char *checksum;
} KilnTextFile;

/* A KilnSaveMode says what a save does about changes that another program has made to the file. */
typedef enum
{
  KILN_SAVE_CHECKED, /* The save fails with G_IO_ERROR_WRONG_ETAG. */
  KILN_SAVE_OVERWRITE,
} KilnSaveMode;

void kiln_text_file_free (KilnTextFile *self);

/* Returns the bytes of a file, of a /dev/fd/N, or of standard input for "-". It blocks. */
GBytes *kiln_disk_read (const char *path, GError **error);

/* These decode a file or standard input. The first blocks. */
KilnTextFile *kiln_disk_read_text (const char *path, GError **error);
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

/* Does the same, but fails with G_IO_ERROR_WRONG_ETAG if there is a file whose checksum is not
 * @expected, unless that is NULL. It gives the new checksum too. */
void kiln_disk_update_async (const char *path,
                             GBytes *contents,
                             const char *expected,
                             GAsyncReadyCallback callback,
                             gpointer user_data);
char *kiln_disk_update_finish (GAsyncResult *result, char **checksum, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnTextFile, kiln_text_file_free)

G_END_DECLS
