#pragma once

#include "helpers/layer/kiln-layer.h"

typedef struct
{
  char text[KILN_BLOB_NAME_LENGTH + 1];
} KilnBlobName;

KilnBlobName kiln_blob_hash (const void *bytes, size_t size);

/* Stores a source or a log unless it is there already. Returns the text of @name, or NULL if it
 * could not. */
const char *kiln_blob_store (const void *bytes, size_t size, KilnBlobName *name);

/* Does the same for a memory's content, and adds to @spent what that took of the disk. */
const char *
kiln_blob_store_content (const void *bytes, size_t size, KilnBlobName *name, uint64_t *spent);

/* Returns a blob as kiln_file_read() does. */
char *kiln_blob_read (const KilnBlobName *name, size_t *size);
