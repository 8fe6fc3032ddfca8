#pragma once

#include "core/data/kiln-element-type.h"

G_BEGIN_DECLS

/* A KilnChannelOrder is a way to lay out a pixel other than R, RG and RGBA. An image's type asks
 * for it with a word, as in "uchar4:bgra". */
typedef struct
{
  const char *word;
  guint width;      /* An element has this many components. */
  const char *type; /* An element must be of this type, unless that is NULL. */

  /* These are OpenCL's constants, as C spells them. Only a packed order has a @channel_type. */
  const char *constant;
  const char *channel_type;
} KilnChannelOrder;

/* Returns the order that @word names, if it suits @type. The error says what would do. */
const KilnChannelOrder *
kiln_channel_order_find (const char *word, KilnElementType type, GError **error);

G_END_DECLS
