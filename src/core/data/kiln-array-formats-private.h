#pragma once

#include "core/data/kiln-array.h"

G_BEGIN_DECLS

/* Each decoder returns the file's values in its shape, which kiln_array_convert() then makes into
 * elements. @type settles what the file leaves open. */
KilnArray *kiln_npy_decode (GBytes *file, KilnElementType type, GError **error);
KilnArray *kiln_csv_decode (GBytes *file, KilnElementType type, GError **error);
KilnArray *kiln_png_decode (GBytes *file, KilnElementType type, GError **error);

/* A KilnExtent is what a file's start tells of the whole. */
typedef struct
{
  guint64 n_values;
  guint64 n_bytes; /* Only this much of the file can matter. */
} KilnExtent;

gboolean kiln_npy_measure (GBytes *head, KilnElementType type, KilnExtent *extent, GError **error);
gboolean kiln_png_measure (GBytes *head, KilnElementType type, KilnExtent *extent, GError **error);

GBytes *kiln_npy_encode (KilnArray *array, GError **error);
GBytes *kiln_csv_encode (KilnArray *array, GError **error);
GBytes *kiln_png_encode (KilnArray *array, GError **error);

/* These do the same for structs. A decoder may also return plain numbers, for a file that names no
 * fields. */
KilnArray *kiln_npy_decode_records (GBytes *file, KilnRecord *record, GError **error);
KilnArray *kiln_csv_decode_records (GBytes *file, KilnRecord *record, GError **error);
gboolean kiln_npy_measure_records (GBytes *head,
                                   const KilnRecord *record,
                                   KilnExtent *extent,
                                   GError **error);
GBytes *kiln_npy_encode_records (KilnArray *array, GError **error);
GBytes *kiln_csv_encode_records (KilnArray *array, GError **error);

G_END_DECLS
