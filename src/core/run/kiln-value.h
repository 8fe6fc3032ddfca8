#pragma once

#include "core/data/kiln-array.h"
#include "core/options/kiln-options.h"
#include "core/run/kiln-signature.h"

G_BEGIN_DECLS

/* A KilnValue is what a parameter is given. The parameter's kind decides which fields count. */
typedef struct
{
  KilnArray *array;     /* @array holds a value, a buffer or an image. */
  guint64 size;         /* @size counts bytes, and is set for local memory too. */
  guint64 element_size; /* An index counts in units of @element_size. */

  gboolean is_linear;
  gboolean is_normalized;
  const char *addressing; /* @addressing is "edge", "clamp", "repeat", "mirror" or "none". */
} KilnValue;

typedef struct
{
  const KilnOptions *options;
  const char *folder;
  guint seed;       /* @seed is for a "random" that names no seed. */
  guint64 max_size; /* The device allows this many bytes, and nothing larger is ever made. */
} KilnValueContext;

/* Reads @text as docs/reference/running.md describes it. It blocks if @text names a file. */
gboolean kiln_value_read (KilnValue *self,
                          const char *text,
                          const KilnParameter *parameter,
                          const KilnValueContext *context,
                          GError **error);
void kiln_value_clear (KilnValue *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KilnValue, kiln_value_clear)

G_END_DECLS
