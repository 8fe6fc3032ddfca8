#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Compiles a pattern for logs, paths and sources, which may hold any bytes. G_REGEX_RAW alone reads
 * each byte as Latin-1, so that the second half of “Å” ends a line and that of “à” is a space.
 *
 * Here only LF ends a line and only ASCII has spaces. Every byte beyond ASCII is part of a word, as
 * it is for the lexer. @pattern must be valid, and has no \S, \b or [:name:] between brackets. */
GRegex *kiln_regex_new (const char *pattern, GRegexCompileFlags flags);

gboolean kiln_regex_matches (const char *pattern, const char *text, GRegexCompileFlags flags);

G_END_DECLS
