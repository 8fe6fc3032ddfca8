#include "core/kiln-memory.h"

#include <stdlib.h>
#include <sys/mman.h>

#define HUGE_PAGE ((gsize) 2 << 20)

gpointer
kiln_malloc_to_fill (gsize size)
{
  gsize rounded = (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
  gpointer memory = size >= HUGE_PAGE / 2 ? aligned_alloc (HUGE_PAGE, rounded) : NULL;

  if (memory == NULL)
    return g_malloc (size);

  /* This is only advice. Where the kernel refuses it, the pages come one by one. */
  madvise (memory, rounded, MADV_HUGEPAGE);
  return memory;
}
