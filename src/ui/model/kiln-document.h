#pragma once

#include <gtksourceview/gtksource.h>

#include "kiln-edit-log.h"
#include "kiln-text.h"

G_BEGIN_DECLS

/* The text of one file.
 *
 * ::edited (const KilnEdit *edit) follows each change. */
#define KILN_TYPE_DOCUMENT (kiln_document_get_type ())
G_DECLARE_FINAL_TYPE (KilnDocument, kiln_document, KILN, DOCUMENT, GtkSourceBuffer)

/* An untitled document has a made-up @path, by which the cooker knows it. */
KilnDocument *kiln_document_new (const char *path, gboolean untitled, const KilnTextFormat *format);

const char *kiln_document_get_path (KilnDocument *self);
const char *kiln_document_get_title (KilnDocument *self);
gboolean kiln_document_is_untitled (KilnDocument *self);
gboolean kiln_document_is_modified (KilnDocument *self);

/* The bytes that a save would write, or UTF-8 if the file's encoding cannot hold the text. */
GBytes *kiln_document_dup_contents (KilnDocument *self);

/* Makes later saves plain UTF-8, for a text that has outgrown its encoding. */
void kiln_document_use_utf8 (KilnDocument *self);

/* On success, the document belongs to @path. */
void kiln_document_save_async (KilnDocument *self,
                               const char *path,
                               GAsyncReadyCallback callback,
                               gpointer user_data);
gboolean kiln_document_save_finish (KilnDocument *self, GAsyncResult *result, GError **error);

/* Whether the name is that of a file which is only ever included. */
gboolean kiln_path_is_header (const char *path);

G_END_DECLS
