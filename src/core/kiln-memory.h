#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* This is g_malloc() for a buffer that is about to be filled. Faulting a large one in page by page
 * costs more than all the cooking, so this asks for huge pages. */
gpointer kiln_malloc_to_fill (gsize size);

/* Returns how many more bytes this machine can give, or G_MAXUINT64 if it does not tell. Linux
 * grants larger allocations, and then kills the process that uses them. It reads files. */
guint64 kiln_memory_measure_available (void);

/* Frees the string in @field, and stores @value there, which it takes. */
static inline void
kiln_take_string (char **field, char *value)
{
  g_free (*field);
  *field = value;
}

G_END_DECLS
