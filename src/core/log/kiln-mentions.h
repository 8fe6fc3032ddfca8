#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These functions find what a host program says of its build in a paste. They return NULL if it
 * says nothing. */

char *kiln_mentions_find_options (const char *log);

/* Returns the path under which the host program has saved its source. */
char *kiln_mentions_find_saved_source (const char *log);

G_END_DECLS
