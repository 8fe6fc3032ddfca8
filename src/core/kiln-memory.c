#include "core/kiln-memory.h"

#include <stdlib.h>
#include <string.h>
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

/* Returns the number after @label in the file at @path, or 0. */
static guint64
read_number (const char *path, const char *label)
{
  g_autofree char *text = NULL;
  const char *found = g_file_get_contents (path, &text, NULL, NULL) ? strstr (text, label) : NULL;

  return found != NULL ? g_ascii_strtoull (found + strlen (label), NULL, 10) : 0;
}

guint64
kiln_memory_measure_available (void)
{
  guint64 machine = read_number ("/proc/meminfo", "MemAvailable:") * 1024;
  guint64 container = read_number ("/sys/fs/cgroup/memory.max", "");

  return MIN (machine > 0 ? machine : G_MAXUINT64, container > 0 ? container : G_MAXUINT64);
}
