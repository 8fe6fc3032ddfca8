#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnIntercept is one build, as the OpenCL Intercept Layer dumped it. What it did not dump is
 * NULL. */
typedef struct
{
  char *source_path;
  char *options; /* @options must not be trusted. */
  GBytes *log;
} KilnIntercept;

/* Returns whether @path is named like a dump's source, such as CLI_0000_1A2B3C4D_source.cl. */
gboolean kiln_path_is_intercept_source (const char *path);

/* Returns the build that the file at @path belongs to, or NULL if it is not named like a part of a
 * dump. Of a source's builds, it takes the last that has a log. */
KilnIntercept *kiln_intercept_read (const char *path);
void kiln_intercept_free (KilnIntercept *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnIntercept, kiln_intercept_free)

G_END_DECLS
