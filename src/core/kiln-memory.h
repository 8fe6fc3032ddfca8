#pragma once

#include <glib.h>
#include <sys/mman.h>

G_BEGIN_DECLS

#define KILN_HUGE_PAGE ((gsize) 2 << 20)

/* This is g_malloc() for a buffer that is about to be filled. Faulting a large one in page by page
 * costs more than all the cooking, so this asks for huge pages. */
gpointer kiln_malloc_to_fill (gsize size);

/* Asks for huge pages for as much of a buffer as they fit into, and returns the buffer, which may
 * be NULL. This is only advice. Where the kernel refuses it, the pages come one by one. */
static inline gpointer
kiln_prepare_to_fill (gpointer memory, gsize size)
{
  gsize head = -(guintptr) memory % KILN_HUGE_PAGE;

  if (memory != NULL && size >= head + KILN_HUGE_PAGE)
    madvise ((char *) memory + head, (size - head) / KILN_HUGE_PAGE * KILN_HUGE_PAGE,
             MADV_HUGEPAGE);
  return memory;
}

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
