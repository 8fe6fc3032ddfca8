#pragma once

#include "kiln-array.h"

G_BEGIN_DECLS

/* A file's name tells its format, in any letter case: .npy, .csv (also .tsv and .txt), .png, and
 * raw bytes for all others. docs/data-files.md has the rules. */
typedef enum
{
  KILN_ARRAY_FORMAT_RAW,
  KILN_ARRAY_FORMAT_NPY,
  KILN_ARRAY_FORMAT_CSV,
  KILN_ARRAY_FORMAT_PNG,
} KilnArrayFormat;

KilnArrayFormat kiln_array_format_for_path (const char *path);

/* @self as it is to be saved: in the shape of @picture for a PNG, and else in its own. */
KilnArray *kiln_array_shape_for_format (KilnArray *self, KilnArrayFormat format, KilnShape picture);

/* Reads a regular file as elements of @type, in the file's shape; never an empty array. It blocks,
 * and an error's message names the file.
 *
 * A picture gives one element for each pixel: grey for a scalar, grey and alpha for a vector of
 * two, RGB for three, RGBA for four. Floats get 0 to 1, and integers the stored samples. */
KilnArray *kiln_array_load (const char *path, KilnElementType type, GError **error);

/* The same, in memory. Give an array its shape before encoding it: a picture is shape.x pixels
 * wide. */
KilnArray *
kiln_array_decode (GBytes *file, KilnArrayFormat format, KilnElementType type, GError **error);
GBytes *kiln_array_encode (KilnArray *self, KilnArrayFormat format, GError **error);

G_END_DECLS
