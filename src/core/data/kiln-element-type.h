#pragma once

#include "core/data/kiln-scalar.h"

G_BEGIN_DECLS

/* A KilnElementType is a scalar or vector type, such as float4. */
typedef struct
{
  KilnScalar scalar;
  guint width; /* @width is 1, 2, 3, 4, 8 or 16. */
} KilnElementType;

#define KILN_ELEMENT_TYPE(scalar, width) ((KilnElementType){ KILN_SCALAR_##scalar, (width) })

/* Reads "float4", "uchar", "unsigned int" and so on. Returns FALSE for any other type. */
gboolean kiln_element_type_parse (const char *name, KilnElementType *type);

char *kiln_element_type_to_string (KilnElementType self);

/* Returns what sizeof gives on a device, where a vector of three is as large as one of four. */
gsize kiln_element_type_get_size (KilnElementType self);

gboolean kiln_element_type_equal (KilnElementType self, KilnElementType other);

/* Returns what follows the dot for a component, which is "x" to "w", or "s0" to "sf". Returns NULL
 * for a scalar. */
const char *kiln_element_type_get_component_name (KilnElementType self, guint component);

G_END_DECLS
