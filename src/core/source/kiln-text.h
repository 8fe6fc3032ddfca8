#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define KILN_MAX_FILE_SIZE ((gsize) 64 << 20)

typedef enum
{
  KILN_ENCODING_UTF8,
  KILN_ENCODING_LATIN1, /* This includes the additions of Windows-1252. */
  KILN_ENCODING_UTF16LE,
  KILN_ENCODING_UTF16BE,
} KilnEncoding;

typedef enum
{
  KILN_LINE_END_LF,
  KILN_LINE_END_CRLF,
  KILN_LINE_END_CR,
  KILN_LINE_END_MIXED, /* Each line end is written as the text has it. */
} KilnLineEnd;

/* A KilnTextFormat says how a file was saved. All zeros mean plain UTF-8 with LF. */
typedef struct
{
  KilnEncoding encoding;
  KilnLineEnd line_end;
  gboolean bom;
} KilnTextFormat;

/* Reads a regular file of at most KILN_MAX_FILE_SIZE. Never waits on a FIFO or a device. */
GBytes *kiln_text_read (const char *path, GError **error);

/* Returns a checksum that tells one content of a file from another. Sessions store it, so it must
 * never change. */
char *kiln_text_checksum (GBytes *raw);

/* Returns UTF-8 with LF line ends and no BOM. Binary data is KILN_ERROR_NOT_TEXT. A stray byte
 * becomes one character for private use. An editor asks for the @format, and then mixed line ends
 * stay. */
char *kiln_text_decode (GBytes *raw, KilnTextFormat *format, GError **error);

/* Undoes kiln_text_decode() byte for byte. A character that the encoding lacks is
 * KILN_ERROR_ENCODING. */
GBytes *kiln_text_encode (const char *text, const KilnTextFormat *format, GError **error);

/* Returns the bytes as a driver gets them, with LF line ends, no BOM, and UTF-8 in place of
 * UTF-16. */
GBytes *kiln_text_normalize (GBytes *raw, gboolean *had_bom);

/* Returns valid UTF-8 for any bytes, with one U+FFFD for each stray byte and NUL. */
char *kiln_text_for_display (const char *bytes, gsize length);

/* Returns the number of line ends in normalized text. */
guint kiln_text_count_lines (const char *text, gsize length);

/* Returns at most so many of the @names as a list for a message, with an ellipsis for the rest. */
char *kiln_names_join (const char *const *names, guint most);

/* This is strcmp() for sorting an array of strings. */
int kiln_compare_strings (gconstpointer a, gconstpointer b);

G_END_DECLS
