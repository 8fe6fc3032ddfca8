#pragma once

#include "helpers/oclgrind/kiln-code.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_BYTE_PLAIN,
  KILN_BYTE_MEMBER, /* The byte belongs to a struct, and is in no union. */
  KILN_BYTE_PADDING,
} KilnByteRole;

KilnByteRole kiln_variable_get_role (const KilnVariable *self, gsize offset);

/* Names the smallest part that holds the @size bytes at @offset: "sum", "tile[3][7]", "p.v.w". */
char *kiln_variable_name_part (const KilnVariable *self, gsize offset, gsize size);

G_END_DECLS
