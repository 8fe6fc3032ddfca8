#pragma once

#include "ui/arrays/kiln-digest.h"

G_BEGIN_DECLS

/* Text keeps this many pixels from each side of its place. */
#define KILN_CELL_MARGIN 7

/* A cell of the table shows one element. A KilnCellPart is the place of one of its values, or of
 * the padding after a field. */
typedef struct
{
  double x; /* @x counts from the start of the cell. */
  double width;
  guint component;
  guint n_characters; /* The part has room for this many. */
  guint padding;      /* This many bytes of padding follow @component, or 0 for the value itself. */
} KilnCellPart;

/* Returns how many characters the values need, unless they are fields. */
gsize kiln_table_cell_guess_digits (const KilnDigest *digest);

/* Returns the KilnCellParts of a cell from left to right, for characters that are @digit wide.
 * Unless they are fields, each has room for @least characters. */
GArray *kiln_table_cell_lay_out (const KilnDigest *digest, double digit, guint least);

/* Returns the index of the last of the @parts that starts at or before @x, or else 0. */
guint kiln_table_cell_find_part (GArray *parts, double x);

/* Returns the translated heading of a part that is padding. */
const char *kiln_table_cell_get_padding_title (void);

G_END_DECLS
