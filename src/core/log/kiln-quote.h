#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A log expands the tabs of a line that it quotes, spells odd characters as <U+FEFF> or <E9>, and
 * cuts a long line with "...". A bug tracker squeezes the spaces. So lines are compared by their
 * "gist", which is their visible ASCII characters. */

/* Replaces the contents of @gist. */
void kiln_gist_set (GString *gist, const char *line, gsize length);

/* Returns the gist of what is left of a line in @quote, and tells whether that is only a part. */
char *kiln_quote_dup_gist (const char *quote, gboolean *is_cut);

gboolean kiln_quote_shows (const char *quote, const char *line, gsize length);

G_END_DECLS
