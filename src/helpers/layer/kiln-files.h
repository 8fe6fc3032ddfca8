#pragma once

#include "helpers/layer/kiln-layer.h"

/* No file stays open, because the application may count its descriptors or close them all. Those of
 * these functions that fail set errno. */

/* Returns a new string, or NULL. */
char *kiln_format (const char *format, ...) __attribute__ ((format (printf, 1, 2)));

/* Returns the content of a regular file, with a zero byte after it, or NULL. */
char *kiln_file_read (const char *path, size_t *size);

/* Makes a file that must not exist yet. */
bool kiln_file_write (const char *path, const void *bytes, size_t size);

/* Makes sure that a file has @size bytes on the disk from @start, which begins a page, and returns
 * them mapped, or NULL. The file has a shared lock for as long as they are. */
void *kiln_file_map (const char *path, size_t start, size_t size);
