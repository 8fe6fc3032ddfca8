#include "config.h"

#include "kiln-array-file.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kiln-array-formats-private.h"
#include "kiln-sandbox.h"

static KilnArray *
decode_raw (GBytes *file, KilnElementType type, GError **error)
{
  gsize size = kiln_element_type_get_size (type);
  g_autofree char *name = NULL;

  if (g_bytes_get_size (file) % size == 0)
    return kiln_array_new (type, file);

  name = kiln_element_type_to_string (type);
  g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SHAPE,
               /* Translators: two numbers of bytes, and a type such as float4 */
               _ ("it is read as raw bytes, but its size, %zu, is not a multiple of %zu, the size "
                  "of %s"),
               g_bytes_get_size (file), size, name);
  return NULL;
}

static GBytes *
encode_raw (KilnArray *array, GError **error)
{
  return g_bytes_ref (array->bytes);
}

static const struct
{
  const char *extensions[4];
  KilnArray *(*decode) (GBytes *file, KilnElementType type, GError **error);
  GBytes *(*encode) (KilnArray *array, GError **error);
} formats[] = {
  [KILN_ARRAY_FORMAT_RAW] = { { NULL }, decode_raw, encode_raw },
  [KILN_ARRAY_FORMAT_NPY] = { { ".npy" }, kiln_npy_decode, kiln_npy_encode },
  [KILN_ARRAY_FORMAT_CSV] = { { ".csv", ".tsv", ".txt" }, kiln_csv_decode, kiln_csv_encode },
  [KILN_ARRAY_FORMAT_PNG] = { { ".png" }, kiln_png_decode, kiln_png_encode },
};

KilnArray *
kiln_array_shape_for_format (KilnArray *self, KilnArrayFormat format, KilnShape picture)
{
  return kiln_array_reshape (self, format == KILN_ARRAY_FORMAT_PNG ? picture : self->shape);
}

KilnArrayFormat
kiln_array_format_for_path (const char *path)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *extension = g_ascii_strdown (dot != NULL ? dot : "", -1);

  for (gsize format = 0; format < G_N_ELEMENTS (formats); format++)
    if (g_strv_contains (formats[format].extensions, extension))
      return format;
  return KILN_ARRAY_FORMAT_RAW;
}

KilnArray *
kiln_array_decode (GBytes *file, KilnArrayFormat format, KilnElementType type, GError **error)
{
  g_autoptr (KilnArray) stored = NULL;

  if (g_bytes_get_size (file) > 0 && (stored = formats[format].decode (file, type, error)) == NULL)
    return NULL;
  if (stored == NULL || stored->length == 0)
    {
      g_set_error_literal (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SHAPE,
                           _ ("it holds no numbers"));
      return NULL;
    }
  return kiln_array_convert (stored, type, error);
}

GBytes *
kiln_array_encode (KilnArray *self, KilnArrayFormat format, GError **error)
{
  return formats[format].encode (self, error);
}

/* Data may be larger than kiln_text_read() allows. Like it, this never opens a FIFO or a device. */
static GBytes *
read_regular_file (const char *path, GError **error)
{
  g_autofree char *hidden = kiln_sandbox_explain (path);
  struct stat info;
  gsize length;
  char *data;

  if (hidden != NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, hidden);
  else if (stat (path, &info) != 0 || access (path, R_OK) != 0)
    g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (errno), g_strerror (errno));
  else if (!S_ISREG (info.st_mode))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                         _ ("it is not a regular file"));
  else if (g_file_get_contents (path, &data, &length, error))
    return g_bytes_new_take (data, length);
  return NULL;
}

KilnArray *
kiln_array_load (const char *path, KilnElementType type, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GBytes) file = read_regular_file (path, error);
  KilnArray *self = NULL;

  if (file != NULL)
    self = kiln_array_decode (file, kiln_array_format_for_path (path), type, error);
  if (self == NULL)
    /* Translators: followed by a reason such as “it holds no numbers” */
    g_prefix_error (error, _ ("Cannot read “%s”: "), name);
  return self;
}
