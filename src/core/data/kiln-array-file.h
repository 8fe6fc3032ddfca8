#pragma once

#include "core/data/kiln-array.h"

G_BEGIN_DECLS

/* A KilnArrayFormat is what a file's name asks for, in any letter case. In reading, the content has
 * the last word, except for raw bytes. docs/reference/data-files.md has the rules. */
typedef enum
{
  KILN_ARRAY_FORMAT_RAW, /* The name ends in .bin or .raw. */
  KILN_ARRAY_FORMAT_NPY,
  KILN_ARRAY_FORMAT_CSV, /* The name may also end in .txt. */
  KILN_ARRAY_FORMAT_TSV, /* This is read as CSV is, and written with tabs. */
  KILN_ARRAY_FORMAT_PNG,
  KILN_ARRAY_FORMAT_FOREIGN, /* Kiln neither reads nor writes these, such as .jpg. */

  /* A name such as .dat means raw bytes, unless they look like something else. */
  KILN_ARRAY_FORMAT_UNNAMED,
} KilnArrayFormat;

KilnArrayFormat kiln_array_format_for_path (const char *path);

/* Returns @self as it is to be saved, which is in the shape of @picture for a PNG, and otherwise in
 * its own. */
KilnArray *kiln_array_shape_for_format (KilnArray *self, KilnArrayFormat format, KilnShape picture);

/* Reads a regular file as elements of @type, in the file's shape. It never returns an empty array.
 * It blocks, and an error's message names the file. A file whose size or header shows that the
 * array would take more than @max_size bytes is refused unread.
 *
 * A picture gives one element for each pixel: grey for a scalar, grey and alpha for a vector of
 * two, RGB for three, RGBA for four. Floats get 0 to 1, and integers the stored samples. */
KilnArray *
kiln_array_load (const char *path, KilnElementType type, guint64 max_size, GError **error);

/* Reads a file as structs. NumPy's records and a table's headings are matched with the fields by
 * name. docs/reference/structs.md has the rules. */
KilnArray *
kiln_array_load_records (const char *path, KilnRecord *record, guint64 max_size, GError **error);

/* These decode and encode a file that is in memory. Give an array its shape before encoding it,
 * since a picture is shape.x pixels wide. */
KilnArray *
kiln_array_decode (GBytes *file, KilnArrayFormat format, KilnElementType type, GError **error);
GBytes *kiln_array_encode (KilnArray *self, KilnArrayFormat format, GError **error);

G_END_DECLS
