#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnSketch is a guess at what one source file holds. It is made without preprocessing, so it
 * needs no options, and it misses whatever a macro makes. */
typedef struct
{
  GPtrArray *includes; /* @includes holds the names of the headers, without their quotes. */
  GPtrArray *kernels;  /* @kernels holds the names of the kernels that the file defines. */

  /* These are sets of names. The name of a function is followed by "(", so that a variable of the
   * same name does not pass for a call. */
  GHashTable *declared; /* The file declares these outside its functions. */
  GHashTable *used;     /* The file needs these, in its code and in its macros. */
} KilnSketch;

typedef enum
{
  KILN_SKETCH_BRIEF, /* The sets of names stay empty. */
  KILN_SKETCH_WITH_NAMES,
} KilnSketchDepth;

/* A file that cannot be read as text gives an empty sketch. It blocks. */
KilnSketch *kiln_sketch_read (const char *path, KilnSketchDepth depth);
void kiln_sketch_free (KilnSketch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnSketch, kiln_sketch_free)

G_END_DECLS
