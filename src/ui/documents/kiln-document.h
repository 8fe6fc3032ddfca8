#pragma once

#include <gtksourceview/gtksource.h>

#include "core/source/kiln-text.h"
#include "ui/documents/kiln-buffer-position.h"
#include "workbench/files/kiln-disk.h"

G_BEGIN_DECLS

/* A KilnFileState says how the file compares with the one that a document was read from or saved
 * to. */
typedef enum
{
  KILN_FILE_SAME,
  KILN_FILE_CHANGED, /* The document has changes of its own, or cannot show the new file. */
  KILN_FILE_DELETED,
} KilnFileState;

/* A KilnDocument is the text of one file.
 *
 * ::edited (const KilnEdit *edit) follows each change.
 * ::file-state-changed */
#define KILN_TYPE_DOCUMENT (kiln_document_get_type ())
G_DECLARE_FINAL_TYPE (KilnDocument, kiln_document, KILN, DOCUMENT, GtkSourceBuffer)

/* An untitled document has a made-up @path, by which the cooker knows it. */
KilnDocument *kiln_document_new (const char *path, gboolean untitled, const KilnTextFormat *format);

const char *kiln_document_get_path (KilnDocument *self);
const char *kiln_document_get_title (KilnDocument *self);
gboolean kiln_document_is_untitled (KilnDocument *self);
const KilnTextFormat *kiln_document_get_format (KilnDocument *self);
void kiln_document_set_format (KilnDocument *self, const KilnTextFormat *format);

/* The first gives the text as it is, and the second with LF for every kind of line end. */
char *kiln_document_dup_text (KilnDocument *self);
char *kiln_document_dup_lines (KilnDocument *self);

/* The document's file is to be reached by @path from now on. */
void kiln_document_move (KilnDocument *self, const char *path);

/* Returns whether the text is not on the disk. It differs from the buffer's own flag, which undoing
 * clears. ::modified-changed covers both. */
gboolean kiln_document_is_modified (KilnDocument *self);

/* Makes it count as modified until it is saved or reloaded. */
void kiln_document_mark_unsaved (KilnDocument *self);

/* The checksum is the kiln_text_checksum() of the file that the text started from. With NULL, a
 * save replaces whatever is there. */
const char *kiln_document_get_checksum (KilnDocument *self);
void kiln_document_set_checksum (KilnDocument *self, const char *checksum);

/* Reads the file, and reloads or sets the file state if it has changed. */
void kiln_document_check_file (KilnDocument *self);
KilnFileState kiln_document_get_file_state (KilnDocument *self);

/* These are the two answers to KILN_FILE_CHANGED. A reload can be undone. */
void kiln_document_keep_text (KilnDocument *self);
void
kiln_document_reload_async (KilnDocument *self, GAsyncReadyCallback callback, gpointer user_data);
gboolean kiln_document_reload_finish (KilnDocument *self, GAsyncResult *result, GError **error);

/* Returns the bytes that a save would write, or UTF-8 if the file's encoding cannot hold the
 * text. */
GBytes *kiln_document_dup_contents (KilnDocument *self);

/* Makes later saves plain UTF-8, for a text that has outgrown its encoding. */
void kiln_document_use_utf8 (KilnDocument *self);

/* On success, the document belongs to @path. */
void kiln_document_save_async (KilnDocument *self,
                               const char *path,
                               KilnSaveMode mode,
                               GAsyncReadyCallback callback,
                               gpointer user_data);
gboolean kiln_document_save_finish (KilnDocument *self, GAsyncResult *result, GError **error);

G_END_DECLS
