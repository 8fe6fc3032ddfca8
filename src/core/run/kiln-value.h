#pragma once

#include "core/data/kiln-array.h"
#include "core/options/kiln-options.h"
#include "core/run/kiln-signature.h"

G_BEGIN_DECLS

/* What a parameter is given. Which fields count goes by its kind. */
typedef struct
{
  KilnArray *array;     /* a value, a buffer or an image */
  guint64 size;         /* in bytes, also of local memory */
  guint64 element_size; /* what an index into it counts */

  gboolean is_linear;
  gboolean is_normalized;
  const char *addressing; /* "edge", "clamp", "repeat", "mirror" or "none" */
} KilnValue;

typedef struct
{
  const KilnOptions *options;
  const char *folder;
  guint seed;       /* for a "random" that names none */
  guint64 max_size; /* the bytes that the device allows; nothing larger is ever made */
} KilnValueContext;

/* Reads @text as docs/run.md describes it. It blocks if that names a file. */
gboolean kiln_value_read (KilnValue *self,
                          const char *text,
                          const KilnParameter *parameter,
                          const KilnValueContext *context,
                          GError **error);
void kiln_value_clear (KilnValue *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KilnValue, kiln_value_clear)

G_END_DECLS
