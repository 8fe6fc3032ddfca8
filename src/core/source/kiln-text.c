#include "config.h"

#include "core/source/kiln-text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/kiln-error.h"
#include "core/kiln-memory.h"
#include "core/kiln-sandbox.h"

/* In an editor, U+10FF80 to U+10FFFF, which are for private use, hold the places of stray bytes. */
#define PLACEHOLDER(byte) (0x10ff00U + (guchar) (byte))
#define PLACEHOLDER_LEAD '\xf4'

static const struct
{
  const char *charset;
  const char *bom;
} encodings[] = {
  [KILN_ENCODING_UTF8] = { "UTF-8", "\xef\xbb\xbf" },
  [KILN_ENCODING_LATIN1] = { "Windows-1252", "\xef\xbb\xbf" },
  [KILN_ENCODING_UTF16LE] = { "UTF-16LE", "\xff\xfe" },
  [KILN_ENCODING_UTF16BE] = { "UTF-16BE", "\xfe\xff" },
};

static const char *const line_ends[] = {
  [KILN_LINE_END_LF] = "\n",
  [KILN_LINE_END_CRLF] = "\r\n",
  [KILN_LINE_END_CR] = "\r",
};

static GBytes *
refuse_to_read (const char *path, GQuark domain, int code, const char *reason, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  /* Translators: a file, and a reason such as “it is a folder” */
  g_set_error (error, domain, code, _ ("Cannot read “%s”: %s"), name, reason);
  return NULL;
}

static GBytes *
refuse_with_errno (const char *path, GError **error)
{
  int code = errno;
  g_autofree char *hidden = code == ENOENT && error != NULL ? kiln_sandbox_explain (path) : NULL;

  return refuse_to_read (path, G_IO_ERROR, g_io_error_from_errno (code),
                         hidden != NULL ? hidden : g_strerror (code), error);
}

static GBytes *
read_all (int fd, gsize expected, const char *path, GError **error)
{
  gsize capacity = MIN (expected, KILN_MAX_FILE_SIZE) + 1;
  g_autofree char *data = kiln_malloc_to_fill (capacity);
  gsize length = 0;

  while (MAX (length, expected) <= KILN_MAX_FILE_SIZE)
    {
      gssize count;

      if (length == capacity)
        data = g_realloc (data, capacity *= 2);
      count = TEMP_FAILURE_RETRY (read (fd, data + length, capacity - length));
      if (count < 0)
        return refuse_with_errno (path, error);
      if (count == 0)
        return g_bytes_new_take (g_steal_pointer (&data), length);
      length += count;
    }
  return refuse_to_read (path, KILN_ERROR, KILN_ERROR_LIMIT, _ ("it is larger than 64 MiB"), error);
}

GBytes *
kiln_text_read (const char *path, GError **error)
{
  struct stat info;
  GBytes *bytes;
  int fd;

  g_return_val_if_fail (path != NULL, NULL);

  /* The file is looked at first, because merely opening a device can have effects. */
  if (stat (path, &info) != 0)
    return refuse_with_errno (path, error);
  if (S_ISDIR (info.st_mode))
    return refuse_to_read (path, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY, _ ("it is a folder"), error);
  if (!S_ISREG (info.st_mode))
    return refuse_to_read (path, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                           _ ("it is a FIFO, a socket or a device, not a regular file"), error);

  fd = open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
  if (fd < 0)
    return refuse_with_errno (path, error);
  bytes = read_all (fd, info.st_size, path, error);
  close (fd);
  return bytes;
}

/* A file that is not the UTF-16 which its mark declares stays as it is. */
static GBytes *
obey_bom (GBytes *raw, KilnTextFormat *format)
{
  gsize length;
  const char *data = g_bytes_get_data (raw, &length);

  for (KilnEncoding encoding = 0; encoding < G_N_ELEMENTS (encodings); encoding++)
    {
      gsize skip = strlen (encodings[encoding].bom);
      gsize written;
      char *utf8;

      if (length < skip || memcmp (data, encodings[encoding].bom, skip) != 0)
        continue;

      *format = (KilnTextFormat){ .encoding = encoding, .bom = TRUE };
      if (encoding == KILN_ENCODING_UTF8)
        return g_bytes_new_from_bytes (raw, skip, length - skip);
      utf8 = g_convert (data + skip, length - skip, "UTF-8", encodings[encoding].charset, NULL,
                        &written, NULL);
      if (utf8 != NULL)
        return g_bytes_new_take (utf8, written);
    }
  *format = (KilnTextFormat){ 0 };
  return g_bytes_ref (raw);
}

static GBytes *
unify_line_ends (GBytes *text, KilnTextFormat *format)
{
  gsize length, written = 0, n_ends = 0;
  const char *data = g_bytes_get_data (text, &length);
  char *unified;

  if (length == 0 || memchr (data, '\r', length) == NULL)
    return g_bytes_ref (text);

  unified = g_malloc (length);
  for (gsize i = 0; i < length; i++)
    {
      gboolean crlf = data[i] == '\r' && i + 1 < length && data[i + 1] == '\n';

      if (data[i] == '\r' || data[i] == '\n')
        {
          KilnLineEnd end = crlf              ? KILN_LINE_END_CRLF
                            : data[i] == '\r' ? KILN_LINE_END_CR
                                              : KILN_LINE_END_LF;

          format->line_end = n_ends++ == 0 || end == format->line_end ? end : KILN_LINE_END_MIXED;
        }
      unified[written++] = data[i] == '\r' ? '\n' : data[i];
      i += crlf;
    }
  return g_bytes_new_take (unified, written);
}

GBytes *
kiln_text_normalize (GBytes *raw, gboolean *had_bom)
{
  KilnTextFormat format;
  g_autoptr (GBytes) bare = obey_bom (raw, &format);

  if (had_bom != NULL)
    *had_bom = format.bom;
  return unify_line_ends (bare, &format);
}
static char *
hold_stray_bytes (const char *bytes, gsize length)
{
  GString *text = g_string_sized_new (length);

  for (const char *p = bytes, *end = bytes + length; p < end;)
    {
      gunichar c = g_utf8_get_char_validated (p, end - p);
      gboolean is_stray = c >= PLACEHOLDER (0x80);

      g_string_append_unichar (text, is_stray ? PLACEHOLDER (*p) : c);
      p = is_stray ? p + 1 : g_utf8_next_char (p);
    }
  return g_string_free (text, FALSE);
}

char *
kiln_text_decode (GBytes *raw, KilnTextFormat *format, GError **error)
{
  KilnTextFormat found;
  g_autoptr (GBytes) bare = obey_bom (raw, &found);
  g_autoptr (GBytes) unified = unify_line_ends (bare, &found);
  GBytes *bytes = format != NULL && found.line_end == KILN_LINE_END_MIXED ? bare : unified;
  gsize length = g_bytes_get_size (bytes);
  const char *data = length > 0 ? g_bytes_get_data (bytes, NULL) : "";
  const char *nul = memchr (data, '\0', length);
  char *text, *latin1;

  if (nul != NULL)
    {
      g_set_error (error, KILN_ERROR, KILN_ERROR_NOT_TEXT,
                   _ ("It is not a text file: line %u holds a NUL byte"),
                   kiln_text_count_lines (data, nul - data) + 1);
      return NULL;
    }

  text = found.encoding == KILN_ENCODING_UTF8 ? hold_stray_bytes (data, length)
                                              : g_strndup (data, length);

  /* A file is Latin-1 only if it has no UTF-8 in it. GtkSourceFileLoader would decide so after one
   * stray byte. */
  if (!found.bom && !g_str_is_ascii (text) && (gsize) g_utf8_strlen (text, -1) == length &&
      (latin1 = g_convert (data, length, "UTF-8", encodings[KILN_ENCODING_LATIN1].charset, NULL,
                           NULL, NULL)) != NULL)
    {
      found.encoding = KILN_ENCODING_LATIN1;
      kiln_take_string (&text, latin1);
    }

  if (format != NULL)
    *format = found;
  return text;
}

/* Pasted text can bring line ends of its own. */
static GString *
end_lines (const char *text, KilnLineEnd line_end)
{
  const char *foreign = line_end == KILN_LINE_END_LF ? "\r" : "\r\n";
  GString *ended = g_string_sized_new (strlen (text));

  if (line_end == KILN_LINE_END_MIXED)
    return g_string_append (ended, text);

  while (TRUE)
    {
      gsize length = strcspn (text, foreign);

      g_string_append_len (ended, text, length);
      text += length;
      if (*text == '\0')
        return ended;
      g_string_append (ended, line_ends[line_end]);
      text += text[0] == '\r' && text[1] == '\n' ? 2 : 1;
    }
}

/* Stored drafts hold the bytes 0x80 to 0x9f of a Latin-1 file as control characters. */
static gboolean
stands_for_byte (gunichar c, KilnEncoding encoding)
{
  return (c >= PLACEHOLDER (0x80) && encoding <= KILN_ENCODING_LATIN1) ||
         (c >= 0x80 && c <= 0x9f && encoding == KILN_ENCODING_LATIN1);
}

static gboolean
append_encoded (GString *bytes, const char *text, gsize length, const char *charset, GError **error)
{
  gsize taken = 0, written = 0;
  g_autofree char *converted = g_convert (text, length, charset, "UTF-8", &taken, &written, NULL);

  if (converted == NULL)
    {
      g_autofree char *character = g_utf8_substring (text + taken, 0, 1);

      g_set_error (error, KILN_ERROR, KILN_ERROR_ENCODING,
                   /* Translators: an encoding such as Windows-1252, and a character */
                   _ ("The file’s encoding, %s, has no “%s”"), charset, character);
      return FALSE;
    }
  g_string_append_len (bytes, converted, written);
  return TRUE;
}

GBytes *
kiln_text_encode (const char *text, const KilnTextFormat *format, GError **error)
{
  g_autoptr (GString) ended = end_lines (text, format->line_end);
  g_autoptr (GString) bytes = NULL;

  /* The editor asks at each pause in the typing, and most texts need no more. */
  if (format->encoding == KILN_ENCODING_UTF8 && !format->bom &&
      strchr (text, PLACEHOLDER_LEAD) == NULL)
    return g_string_free_to_bytes (g_steal_pointer (&ended));

  bytes = g_string_new (format->bom ? encodings[format->encoding].bom : "");
  for (const char *start = ended->str, *p = start;; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (c != 0 && !stands_for_byte (c, format->encoding))
        continue;
      if (!append_encoded (bytes, start, p - start, encodings[format->encoding].charset, error))
        return NULL;
      if (c == 0)
        return g_string_free_to_bytes (g_steal_pointer (&bytes));
      g_string_append_c (bytes, (char) c);
      start = g_utf8_next_char (p);
    }
}

char *
kiln_text_for_display (const char *bytes, gsize length)
{
  return g_utf8_make_valid (length > 0 ? bytes : "", length);
}

guint
kiln_text_count_lines (const char *text, gsize length)
{
  guint count = 0;
  gsize i = 0;

  /* Blocks of a fixed size, counted in a byte, are what compilers turn into vector code. */
  for (; length - i >= 64; i += 64)
    {
      guint8 in_block = 0;

      for (gsize j = 0; j < 64; j++)
        in_block += text[i + j] == '\n';
      count += in_block;
    }
  for (; i < length; i++)
    count += text[i] == '\n';
  return count;
}

char *
kiln_text_checksum (GBytes *raw)
{
  return g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, raw);
}

char *
kiln_names_join (const char *const *names, guint most)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i <= most && names[i] != NULL; i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", i < most ? names[i] : "…");
  return g_string_free (list, FALSE);
}

int
kiln_compare_strings (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}
