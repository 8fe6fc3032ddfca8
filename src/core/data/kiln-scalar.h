#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define KILN_DATA_ERROR (kiln_data_error_quark ())

typedef enum
{
  KILN_DATA_ERROR_SYNTAX, /* The text is not a number, or the file is not of its format. */
  KILN_DATA_ERROR_RANGE,  /* A value does not fit its type. */
  KILN_DATA_ERROR_SHAPE,  /* The values do not make whole elements or a picture. */
  KILN_DATA_ERROR_SIZE,   /* There is not enough memory. */
} KilnDataError;

GQuark kiln_data_error_quark (void);

/* A KilnScalar is one of OpenCL's scalar types. A value is passed by its address, which need not be
 * aligned, and is in the host's byte order. */
typedef enum
{
  KILN_SCALAR_CHAR,
  KILN_SCALAR_UCHAR,
  KILN_SCALAR_SHORT,
  KILN_SCALAR_USHORT,
  KILN_SCALAR_INT,
  KILN_SCALAR_UINT,
  KILN_SCALAR_LONG,
  KILN_SCALAR_ULONG,
  KILN_SCALAR_HALF,
  KILN_SCALAR_FLOAT,
  KILN_SCALAR_DOUBLE,
} KilnScalar;

#define KILN_N_SCALARS (KILN_SCALAR_DOUBLE + 1)
#define KILN_SCALAR_TEXT_SIZE 32

const char *kiln_scalar_get_name (KilnScalar self);
gsize kiln_scalar_get_size (KilnScalar self);
gboolean kiln_scalar_is_float (KilnScalar self);
gboolean kiln_scalar_is_signed (KilnScalar self);

/* Returns @value as a double, which rounds only 64-bit integers beyond 2⁵³. */
double kiln_scalar_to_double (KilnScalar self, gconstpointer value);

/* Does the same for @count values that lie @stride bytes apart, and far faster than one by one. The
 * results lie @step doubles apart. */
void kiln_scalar_to_doubles (KilnScalar self,
                             const guint8 *values,
                             gsize stride,
                             gsize count,
                             double *numbers,
                             gsize step);

/* Stores the nearest value to @number, and never fails. Integers saturate, and take NaN as 0. */
void kiln_scalar_from_double (KilnScalar self, double number, gpointer value);

/* Stores @other, of type @from, in @value. Floats may round. A fraction for an integer, or a
 * finite number beyond the type's range, is KILN_DATA_ERROR_RANGE. */
gboolean kiln_scalar_convert (KilnScalar self,
                              KilnScalar from,
                              gconstpointer other,
                              gpointer value,
                              GError **error);

/* Reads a number as C spells it, in any locale: "-3", "0xff", "7u", "1.5e-3f", "nan", "-inf".
 * Spaces around it are ignored, a leading zero is not octal, and "2.0" or "1e3" will do for an
 * integer. */
gboolean kiln_scalar_parse (KilnScalar self, const char *text, gpointer value, GError **error);

/* Writes a short text from which kiln_scalar_parse() gives the same value. The text is the same in
 * any locale. Returns @text. */
const char *
kiln_scalar_format (KilnScalar self, gconstpointer value, char text[KILN_SCALAR_TEXT_SIZE]);

G_END_DECLS
