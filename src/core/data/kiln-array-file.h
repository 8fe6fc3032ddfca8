#pragma once

#include "core/data/kiln-array.h"

G_BEGIN_DECLS

/* What a file's name asks for, in any letter case. In reading, the content has the last word,
 * except for raw bytes. docs/data-files.md has the rules. */
typedef enum
{
  KILN_ARRAY_FORMAT_RAW, /* .bin and .raw */
  KILN_ARRAY_FORMAT_NPY,
  KILN_ARRAY_FORMAT_CSV, /* also .tsv and .txt */
  KILN_ARRAY_FORMAT_PNG,
  KILN_ARRAY_FORMAT_FOREIGN, /* such as .jpg, which Kiln neither reads nor writes */
  KILN_ARRAY_FORMAT_UNNAMED, /* such as .dat: raw bytes, unless they look like something else */
} KilnArrayFormat;

KilnArrayFormat kiln_array_format_for_path (const char *path);

/* @self as it is to be saved: in the shape of @picture for a PNG, and else in its own. */
KilnArray *kiln_array_shape_for_format (KilnArray *self, KilnArrayFormat format, KilnShape picture);

/* Reads a regular file as elements of @type, in the file's shape; never an empty array. It blocks,
 * and an error's message names the file. A file whose size or header shows that the array would
 * take more than @max_size bytes is refused unread.
 *
 * A picture gives one element for each pixel: grey for a scalar, grey and alpha for a vector of
 * two, RGB for three, RGBA for four. Floats get 0 to 1, and integers the stored samples. */
KilnArray *
kiln_array_load (const char *path, KilnElementType type, guint64 max_size, GError **error);

/* The same, in memory. Give an array its shape before encoding it: a picture is shape.x pixels
 * wide. */
KilnArray *
kiln_array_decode (GBytes *file, KilnArrayFormat format, KilnElementType type, GError **error);
GBytes *kiln_array_encode (KilnArray *self, KilnArrayFormat format, GError **error);

G_END_DECLS
