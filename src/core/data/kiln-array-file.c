#include "config.h"

#include "core/data/kiln-array-file.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/data/kiln-array-formats-private.h"
#include "core/data/kiln-file-kinds.h"
#include "core/kiln-sandbox.h"

/* This is enough for any signature, and for the longest header of an .npy of plain numbers. */
#define HEAD_SIZE ((gsize) 128 << 10)

/* Text has no header that counts its numbers, so it is judged by its size. The limit allows NumPy's
 * longest number in UTF-16 for each value, and room for headings. Cutting the text into cells takes
 * several times as much memory. */
#define MAX_CELL_SIZE 64
#define MAX_HEADINGS_SIZE ((guint64) 1 << 20)
#define MAX_TABLE_SIZE ((guint64) 512 << 20)

/* A Target is what a file is read as. For structs, @type is uchar. */
typedef struct
{
  KilnElementType type;
  KilnRecord *record;
} Target;

/* Returns @array, unless it leaves out some of the bytes of @file. */
static KilnArray *
take_if_whole (KilnArray *array, GBytes *file, GError **error)
{
  gsize size = kiln_array_get_element_size (array);
  g_autofree char *name = NULL;

  if (g_bytes_get_size (file) % size == 0)
    return array;

  name = kiln_array_dup_type_name (array);
  kiln_array_unref (array);
  g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SHAPE,
               /* Translators: two numbers of bytes, and a type such as float4 */
               _ ("it is read as raw bytes, but its size, %zu, is not a multiple of %zu, the size "
                  "of %s"),
               g_bytes_get_size (file), size, name);
  return NULL;
}

static KilnArray *
decode_raw (GBytes *file, KilnElementType type, GError **error)
{
  return take_if_whole (kiln_array_new (type, file), file, error);
}

static GBytes *
encode_raw (KilnArray *array, GError **error)
{
  return g_bytes_ref (array->bytes);
}

/* No number and no name of a field holds a comma. */
static GBytes *
encode_tabs (KilnArray *array, GError **error)
{
  gsize size;
  char *text =
      g_bytes_unref_to_data (kiln_array_encode (array, KILN_ARRAY_FORMAT_CSV, error), &size);

  for (gsize i = 0; i < size; i++)
    if (text[i] == ',')
      text[i] = '\t';
  return g_bytes_new_take (text, size);
}

static GBytes *
encode_unnamed (KilnArray *array, GError **error)
{
  g_autoptr (GBytes) head =
      g_bytes_new_from_bytes (array->bytes, 0, MIN (g_bytes_get_size (array->bytes), HEAD_SIZE));

  if (kiln_file_kind_for_content (head) == NULL)
    return g_bytes_ref (array->bytes);

  g_set_error_literal (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SYNTAX,
                       _ ("these bytes would be read back as text or as another format; end the "
                          "name in .bin or .raw, which are always raw bytes"));
  return NULL;
}

static GBytes *
encode_foreign (KilnArray *array, GError **error)
{
  g_set_error_literal (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SYNTAX,
                       _ ("the name is that of a format that Kiln does not write; end it in .npy, "
                          ".csv or .png, or in .bin or .raw for raw bytes"));
  return NULL;
}

static GBytes *
encode_picture_of_records (KilnArray *array, GError **error)
{
  g_set_error_literal (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SHAPE,
                       _ ("structs make no picture; save them as .npy or .csv"));
  return NULL;
}

/* A format that has no functions for structs takes them as bytes. */
static const struct
{
  const char *extensions[4];
  GBytes *(*encode) (KilnArray *array, GError **error);
  KilnArray *(*decode) (GBytes *file, KilnElementType type, GError **error);
  gboolean (*measure) (GBytes *head, KilnElementType type, KilnExtent *extent, GError **error);
  GBytes *(*encode_records) (KilnArray *array, GError **error);
  KilnArray *(*decode_records) (GBytes *file, KilnRecord *record, GError **error);
} formats[] = {
  [KILN_ARRAY_FORMAT_RAW] = { { ".bin", ".raw" }, encode_raw, decode_raw },
  [KILN_ARRAY_FORMAT_NPY] = { { ".npy" },
                              kiln_npy_encode,
                              kiln_npy_decode,
                              kiln_npy_measure,
                              kiln_npy_encode_records,
                              kiln_npy_decode_records },
  [KILN_ARRAY_FORMAT_CSV] = { { ".csv", ".txt" },
                              kiln_csv_encode,
                              kiln_csv_decode,
                              NULL,
                              kiln_csv_encode_records,
                              kiln_csv_decode_records },
  [KILN_ARRAY_FORMAT_TSV] = { { ".tsv" },
                              encode_tabs,
                              kiln_csv_decode,
                              NULL,
                              encode_tabs,
                              kiln_csv_decode_records },
  [KILN_ARRAY_FORMAT_PNG] = { { ".png" },
                              kiln_png_encode,
                              kiln_png_decode,
                              kiln_png_measure,
                              encode_picture_of_records },
  [KILN_ARRAY_FORMAT_FOREIGN] = { { NULL }, encode_foreign },
  [KILN_ARRAY_FORMAT_UNNAMED] = { { NULL }, encode_unnamed, decode_raw },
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
  g_autofree char *extension = g_ascii_strdown (dot != NULL && !strchr (dot, '/') ? dot : "", -1);

  for (gsize format = 0; format < G_N_ELEMENTS (formats); format++)
    if (g_strv_contains (formats[format].extensions, extension))
      return format;
  return kiln_file_kind_owns_extension (extension) ? KILN_ARRAY_FORMAT_FOREIGN
                                                   : KILN_ARRAY_FORMAT_UNNAMED;
}

/* Chooses the format in which to read a file whose name asks for @named, and which starts with
 * @head. */
static gboolean
choose_format (KilnArrayFormat named, GBytes *head, KilnArrayFormat *format, GError **error)
{
  const KilnFileKind *kind = kiln_file_kind_for_content (head);

  *format = named;
  if (kind != NULL && named != KILN_ARRAY_FORMAT_RAW)
    *format = kind->format;

  /* A heading may spell a signature, and an error page saved as .png is best called no picture. */
  if (named != KILN_ARRAY_FORMAT_FOREIGN && named != KILN_ARRAY_FORMAT_UNNAMED &&
      kiln_file_kind_is_text (head))
    *format = named;
  if (*format != KILN_ARRAY_FORMAT_FOREIGN)
    return TRUE;

  g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SYNTAX,
               /* Translators: %s is a phrase such as “it is a JPEG picture” */
               _ ("%s, which Kiln does not read; convert it to .npy, .csv or .png, or end its name "
                  "in .bin or .raw, which are always raw bytes"),
               kind != NULL ? _ (kind->phrase) : _ ("its name is that of another format"));
  return FALSE;
}

static gboolean
has_padding (const KilnRecord *record)
{
  for (guint i = 0; i < record->n_values; i++)
    if (kiln_record_get_padding_after (record, i) > 0)
      return TRUE;
  return FALSE;
}

/* Makes structs of numbers that have no names. With padding, only a row for each struct shows that
 * the numbers leave it out. */
static KilnArray *
fill_in_order (KilnArray *stored, KilnRecord *record, GError **error)
{
  gboolean has_rows = stored->shape.x * stored->type.width == record->n_values;
  g_autoptr (KilnArray) array = NULL;
  guint8 *data;

  if (stored->n_values % record->n_values != 0 || (!has_rows && has_padding (record)))
    {
      g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SHAPE,
                   ngettext ("it names no fields, and its rows do not have the %u value of one %s",
                             "it names no fields, and its rows do not have the %u values of one %s",
                             record->n_values),
                   record->n_values, record->name);
      return NULL;
    }

  array = kiln_array_new_zeroed_records (
      record,
      has_rows ? KILN_SHAPE (stored->shape.y, stored->shape.z, 1)
               : KILN_SHAPE (stored->n_values / record->n_values, 1, 1),
      (gpointer *) &data, error);
  return array != NULL && kiln_array_convert_into (stored, array, data, error)
             ? g_steal_pointer (&array)
             : NULL;
}

static KilnArray *
make_records (KilnArray *stored, KilnRecord *record, GError **error)
{
  gboolean has_rows = stored->length > stored->shape.x && stored->shape.x == record->n_values;

  if (stored->record != NULL)
    return kiln_array_ref (stored);
  if (stored->type.scalar != KILN_SCALAR_UCHAR || has_rows)
    return fill_in_order (stored, record, error);
  return take_if_whole (kiln_array_new_records (record, stored->bytes), stored->bytes, error);
}

static KilnArray *
decode_stored (GBytes *file, KilnArrayFormat format, Target target, GError **error)
{
  if (target.record != NULL && formats[format].decode_records != NULL)
    return formats[format].decode_records (file, target.record, error);
  return formats[format].decode (file, target.type, error);
}

static KilnArray *
decode_as (GBytes *file, KilnArrayFormat format, Target target, GError **error)
{
  g_autoptr (KilnArray) stored = NULL;

  if (g_bytes_get_size (file) > 0 && (stored = decode_stored (file, format, target, error)) == NULL)
    return NULL;
  if (stored == NULL || stored->length == 0)
    {
      g_set_error_literal (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SHAPE,
                           _ ("it holds no numbers"));
      return NULL;
    }
  return target.record != NULL ? make_records (stored, target.record, error)
                               : kiln_array_convert (stored, target.type, error);
}

static KilnArray *
decode (GBytes *file, KilnArrayFormat format, Target target, GError **error)
{
  g_autoptr (GBytes) head =
      g_bytes_new_from_bytes (file, 0, MIN (g_bytes_get_size (file), HEAD_SIZE));
  g_autoptr (GError) cause = NULL;
  KilnArrayFormat chosen;
  KilnArray *self;

  if (!choose_format (format, head, &chosen, error))
    return NULL;
  if (chosen == format || chosen != KILN_ARRAY_FORMAT_CSV)
    return decode_as (file, chosen, target, error);

  self = decode_as (file, chosen, target, &cause);
  if (self == NULL)
    g_set_error (error, cause->domain, cause->code,
                 _ ("it is text, but no table of numbers (%s); to pass the text itself, end its "
                    "name in .bin or .raw, which are always raw bytes"),
                 cause->message);
  return self;
}

KilnArray *
kiln_array_decode (GBytes *file, KilnArrayFormat format, KilnElementType type, GError **error)
{
  return decode (file, format, (Target){ type }, error);
}

GBytes *
kiln_array_encode (KilnArray *self, KilnArrayFormat format, GError **error)
{
  if (self->record != NULL && formats[format].encode_records != NULL)
    return formats[format].encode_records (self, error);
  return formats[format].encode (self, error);
}

/* Data may be larger than kiln_text_read() allows. Like it, this never opens a FIFO or a device. */
static GFileInputStream *
open_regular_file (const char *path, guint64 *size, GError **error)
{
  g_autofree char *hidden = kiln_sandbox_explain (path);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  struct stat info;

  if (hidden != NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, hidden);
  else if (stat (path, &info) != 0 || access (path, R_OK) != 0)
    g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (errno), g_strerror (errno));
  else if (!S_ISREG (info.st_mode))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                         _ ("it is not a regular file"));
  else
    {
      *size = info.st_size;
      return g_file_read (file, NULL, error);
    }
  return NULL;
}

static GBytes *
read_start (GFileInputStream *stream, guint64 size, GError **error)
{
  g_autofree char *data = size < G_MAXSSIZE ? g_try_malloc (size + 1) : NULL;
  gsize length;

  if (data == NULL)
    g_set_error_literal (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SIZE,
                         _ ("there is not enough memory for so many values"));
  else if (g_seekable_seek (G_SEEKABLE (stream), 0, G_SEEK_SET, NULL, error) &&
           g_input_stream_read_all (G_INPUT_STREAM (stream), data, size, &length, NULL, error))
    return g_bytes_new_take (g_steal_pointer (&data), length);
  return NULL;
}

static gboolean
check_limit (guint64 size, guint64 limit, gboolean is_table, GError **error)
{
  GFormatSizeFlags flags = G_FORMAT_SIZE_IEC_UNITS | G_FORMAT_SIZE_LONG_FORMAT;
  g_autofree char *needed = g_format_size_full (size, flags);
  g_autofree char *allowed = g_format_size_full (limit, flags);

  if (size <= limit)
    return TRUE;
  g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SIZE,
               is_table ? _ ("too large: the table has %s of text, but a run on this device allows "
                             "%s; .npy is more compact")
                        : _ ("too large: it needs %s, but the device allows %s"),
               needed, allowed);
  return FALSE;
}

/* Refuses a file of @size that cannot fit, and else lowers @size to what is worth reading. */
static gboolean
check_size (GBytes *head,
            KilnArrayFormat format,
            Target target,
            guint64 max_size,
            guint64 *size,
            GError **error)
{
  KilnElementType type = target.type;
  guint64 max_values = MIN (max_size / kiln_scalar_get_size (type.scalar), MAX_TABLE_SIZE);
  KilnExtent extent;
  guint64 needed;

  if (format == KILN_ARRAY_FORMAT_CSV || format == KILN_ARRAY_FORMAT_TSV)
    return check_limit (*size, MIN (max_values * MAX_CELL_SIZE + MAX_HEADINGS_SIZE, MAX_TABLE_SIZE),
                        TRUE, error);
  if (formats[format].measure == NULL || *size == 0)
    return check_limit (*size, max_size, FALSE, error);

  if (target.record != NULL && format == KILN_ARRAY_FORMAT_NPY
          ? !kiln_npy_measure_records (head, target.record, &extent, error)
          : !formats[format].measure (head, type, &extent, error))
    return FALSE;
  if (!g_uint64_checked_mul (&needed, extent.n_values / type.width,
                             kiln_element_type_get_size (type)))
    needed = G_MAXUINT64;
  *size = MIN (*size, extent.n_bytes);
  return check_limit (needed, max_size, FALSE, error);
}

/* Returns as much of the file as can matter to @target. */
static GBytes *
read_file (const char *path, Target target, guint64 max_size, GError **error)
{
  guint64 size = 0;
  g_autoptr (GFileInputStream) stream = open_regular_file (path, &size, error);
  g_autoptr (GBytes) head = stream != NULL ? read_start (stream, HEAD_SIZE, error) : NULL;
  KilnArrayFormat format;

  if (head == NULL || !choose_format (kiln_array_format_for_path (path), head, &format, error) ||
      !check_size (head, format, target, max_size, &size, error))
    return NULL;
  return read_start (stream, size, error);
}

static KilnArray *
name_file_in_error (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  /* Translators: followed by a reason such as “it holds no numbers” */
  g_prefix_error (error, _ ("Cannot read “%s”: "), name);
  return NULL;
}

KilnArray *
kiln_array_load (const char *path, KilnElementType type, guint64 max_size, GError **error)
{
  g_autoptr (GBytes) file = read_file (path, (Target){ type }, max_size, error);
  KilnArray *self = file != NULL
                        ? kiln_array_decode (file, kiln_array_format_for_path (path), type, error)
                        : NULL;

  return self != NULL ? self : name_file_in_error (path, error);
}

KilnArray *
kiln_array_load_records (const char *path, KilnRecord *record, guint64 max_size, GError **error)
{
  Target target = { KILN_ELEMENT_TYPE (UCHAR, 1), record };
  g_autoptr (GBytes) file = read_file (path, target, max_size, error);
  KilnArray *self =
      file != NULL ? decode (file, kiln_array_format_for_path (path), target, error) : NULL;

  return self != NULL ? self : name_file_in_error (path, error);
}
