#pragma once

#include "helpers/layer/kiln-layer.h"

/* KilnSeenMacros guesses what a computed #include names. It keeps every meaning that a macro is
 * given anywhere, and takes a macro with arguments for one that puts its argument in quotes. It
 * starts as all zeros. */
typedef struct
{
  void *root;
} KilnSeenMacros;

typedef void (*KilnNameFunc) (const char *name, void *data);

void kiln_seen_macros_clear (KilnSeenMacros *self);

/* Takes the rest of the line after #define, or the word after -D. */
void kiln_seen_macros_define (KilnSeenMacros *self, const char *definition);

/* Calls @func with each file name that the rest of the line after #include may stand for. */
void
kiln_seen_macros_expand (KilnSeenMacros *self, const char *operand, KilnNameFunc func, void *data);
