#pragma once

#include "core/data/kiln-array.h"
#include "core/options/kiln-options.h"
#include "core/run/kiln-generator.h"
#include "core/run/kiln-signature.h"

G_BEGIN_DECLS

/* The head of a large buffer has this many bytes. */
#define KILN_HEAD_SIZE ((gsize) 1 << 20)

/* A KilnValue is what a parameter is given. The parameter's kind decides which fields count. */
typedef struct
{
  /* @array holds a value, a buffer or an image. Of one that has a @generator, it may hold only the
   * head. */
  KilnArray *array;
  KilnGenerator generator;
  KilnShape shape;      /* @shape is that of the whole array. */
  guint64 size;         /* @size counts bytes, and is set for local memory too. */
  guint64 element_size; /* An index counts in units of @element_size. */

  /* A recorded buffer need not hold whole elements, so its @size may include zeros at the end. */
  guint64 padding;

  gboolean is_linear;
  gboolean is_normalized;
  const char *addressing; /* @addressing is "edge", "clamp", "repeat", "mirror" or "none". */
} KilnValue;

typedef struct
{
  const KilnOptions *options;
  const char *folder;
  guint seed;            /* @seed is for a "random" that names no seed. */
  guint64 max_size;      /* The device allows this many bytes, and nothing larger is ever made. */
  guint64 max_file_size; /* This machine has room for this many. */
  gboolean is_expectation;
  gboolean has_type;    /* The binding names a type, so an image's channels are settled. */
  gboolean is_recorded; /* The value is of a recorded launch. */
} KilnValueContext;

/* Reads @text as docs/reference/running.md describes it. It blocks if @text names a file. */
gboolean kiln_value_read (KilnValue *self,
                          const char *text,
                          const KilnParameter *parameter,
                          const KilnValueContext *context,
                          GError **error);

/* Reads a count such as "4096B", which is one of bytes. Returns FALSE for any other @text. */
gboolean kiln_parse_byte_count (const char *text, guint64 *bytes);

/* Returns @text as numbers or fields if it is "bytes:HEX" for a scalar, a vector or a struct, and
 * if those say exactly the same. Returns "null" for a buffer that is given what a null pointer
 * looks like to a layer: zeros, or local memory, of a pointer's size. Otherwise it returns NULL. */
char *kiln_value_respell_bytes (const char *text, const KilnParameter *parameter);

KilnValue kiln_value_copy (const KilnValue *self);

/* Gives the value another @shape, if that has as many elements. */
void kiln_value_reshape (KilnValue *self, KilnShape shape);

/* Returns @size bytes of the value's array from @start on. The whole comes in its shape. */
KilnArray *kiln_value_dup_part (const KilnValue *self, guint64 start, guint64 size, GError **error);

/* Returns @bytes as elements like the value's, and in its shape if they are as many. */
KilnArray *kiln_value_wrap (const KilnValue *self, GBytes *bytes);

/* Returns how many of @size bytes of such elements make a head. */
guint64 kiln_value_measure_head (const KilnValue *self, guint64 size);

void kiln_value_clear (KilnValue *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KilnValue, kiln_value_clear)

G_END_DECLS
