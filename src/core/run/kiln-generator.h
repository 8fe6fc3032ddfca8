#pragma once

#include "core/data/kiln-element-type.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_GENERATOR_NONE, /* The content comes from a file or a list. */
  KILN_GENERATOR_ZEROS,
  KILN_GENERATOR_FILL,
  KILN_GENERATOR_IOTA,
  KILN_GENERATOR_RANDOM,
} KilnGeneratorKind;

/* A KilnGenerator says how to generate a buffer's content. Any part can be made by itself, so a
 * worker fills a large buffer piece by piece, and nobody holds or sends the whole. */
typedef struct
{
  KilnGeneratorKind kind;
  KilnElementType type;
  guint64 seed;
  GBytes *pattern; /* A fill repeats @pattern. */
} KilnGenerator;

/* Writes @size bytes of the content from @offset on into @data. Both count whole elements, and
 * @data is aligned as malloc() aligns it. */
void kiln_generator_make (const KilnGenerator *self, guint64 offset, gpointer data, gsize size);

/* Returns how many bits of a random number make a value. A float has them after its point. */
guint kiln_generator_count_random_bits (KilnScalar scalar);

G_END_DECLS
