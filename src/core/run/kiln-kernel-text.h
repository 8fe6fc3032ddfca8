#pragma once

#include "core/cook/kiln-cooked.h"
#include "core/run/kiln-signature.h"

G_BEGIN_DECLS

/* What a kernel's definition tells where a driver does not. All of it is a guess: the text is not
 * preprocessed, and a kernel that a macro makes is not found. */

/* Fills in the type names that are empty, what the pixels of its images are, and the hints for the
 * defaults. */
void kiln_kernel_text_read (KilnCooked *cooked, KilnSignature *signature);

/* Where the kernel's body starts, just after its brace. */
typedef struct
{
  gsize offset; /* in the cooked text; 0 if it is not found */
  guint cooked_line;
  guint column;
} KilnBodyStart;

KilnBodyStart kiln_kernel_text_find_body (KilnCooked *cooked, const char *name);

G_END_DECLS
