#include "core/kiln-memory.h"

#include <stdlib.h>
#include <string.h>

gpointer
kiln_malloc_to_fill (gsize size)
{
  gsize rounded = (size + KILN_HUGE_PAGE - 1) / KILN_HUGE_PAGE * KILN_HUGE_PAGE;
  gpointer memory = size >= KILN_HUGE_PAGE / 2 ? aligned_alloc (KILN_HUGE_PAGE, rounded) : NULL;

  return memory != NULL ? kiln_prepare_to_fill (memory, rounded) : g_malloc (size);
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
