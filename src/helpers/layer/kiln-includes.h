#pragma once

#include "helpers/layer/kiln-blobs.h"
#include "helpers/layer/kiln-lines.h"

/* KilnIncludes stores the files that a build may include, since applications delete the headers
 * that they generate. It errs towards too many, and the reader keeps those that the program
 * reaches. */
typedef struct KilnIncludes KilnIncludes;

/* Returns NULL if memory has run out, which the other functions accept. */
KilnIncludes *kiln_includes_new (const char *options, uint64_t build, KilnLines *lines);

void kiln_includes_follow (KilnIncludes *self, const KilnBlobName *source);

/* Adds a header line for each file to the lines, and frees @self. */
void kiln_includes_finish (KilnIncludes *self);
