#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* This is g_malloc() for a buffer that is about to be filled. Faulting a large one in page by page
 * costs more than all the cooking, so this asks for huge pages. */
gpointer kiln_malloc_to_fill (gsize size);

/* Frees the string in @field, and stores @value there, which it takes. */
static inline void
kiln_take_string (char **field, char *value)
{
  g_free (*field);
  *field = value;
}

G_END_DECLS
