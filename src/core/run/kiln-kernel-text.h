#pragma once

#include "core/cook/kiln-cooked.h"
#include "core/run/kiln-signature.h"

G_BEGIN_DECLS

/* These functions read from a kernel's definition what a driver does not tell. All of it is a
 * guess: the text is not preprocessed, and a kernel that a macro makes is not found. */

/* Fills in the type names that are empty, the pixel types of the images, and the hints for the
 * defaults. */
void kiln_kernel_text_read (KilnCooked *cooked, KilnSignature *signature);

/* A KilnBodyStart says where the kernel's body starts, just after its brace. */
typedef struct
{
  gsize offset; /* @offset is in the cooked text, and is 0 if the body is not found. */
  guint cooked_line;
  guint column;
} KilnBodyStart;

KilnBodyStart kiln_kernel_text_find_body (KilnCooked *cooked, const char *name);

G_END_DECLS
