#pragma once

#include "core/source/kiln-host-lexer.h"

G_BEGIN_DECLS

/* A KilnHostFile holds the tokens of a host program. They are numbered from 1, and any other number
 * gives a KILN_HOST_END. */
typedef struct
{
  const KilnHostLanguage *language;
  GBytes *text;
  GArray *tokens;
  GArray *links;
} KilnHostFile;

/* @text is normalized, and a NUL follows it. */
KilnHostFile *kiln_host_file_new (const KilnHostLanguage *language, GBytes *text);
void kiln_host_file_free (KilnHostFile *self);

const KilnHostToken *kiln_host_file_get (KilnHostFile *self, guint index);

/* Returns whether the token is a word or a sign, and one of those in @list. */
gboolean kiln_host_file_is (KilnHostFile *self, guint index, const char *list);
gboolean kiln_host_file_is_kind (KilnHostFile *self, guint index, KilnHostTokenKind kind);

/* Returns the next token, which for an opening bracket is the one after its partner. */
guint kiln_host_file_skip (KilnHostFile *self, guint index);

/* Returns whether there is a string that mentions a kernel from the token @start to before
 * @end. */
gboolean kiln_host_file_mentions_kernel (KilnHostFile *self, guint start, guint end);

/* Returns the innermost bracket that is open before the token, or 0. */
guint kiln_host_file_get_bracket (KilnHostFile *self, guint index);

/* These return the nearest word with the same spelling, or 0. */
guint kiln_host_file_get_next_use (KilnHostFile *self, guint index);
guint kiln_host_file_get_previous_use (KilnHostFile *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnHostFile, kiln_host_file_free)

G_END_DECLS
