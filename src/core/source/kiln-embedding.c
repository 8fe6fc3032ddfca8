#include "config.h"

#include "core/source/kiln-embedding.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/source/kiln-literal.h"

KilnExcerpt *
kiln_embedding_unwrap (const char *text, KilnFlaw *flaw)
{
  const KilnHostLanguage *cpp = kiln_host_language_get_cpp ();
  g_autoptr (GBytes) copy = NULL;
  KilnExcerpt *excerpt;
  KilnHostLexer lexer;
  KilnHostToken token;

  kiln_host_lexer_init (&lexer, cpp, text);
  token = kiln_host_lexer_next (&lexer);
  if (token.kind != KILN_HOST_STRING || !token.is_raw)
    return NULL;

  copy = g_bytes_new (text, strlen (text) + 1);
  kiln_host_lexer_init (&lexer, cpp, g_bytes_get_data (copy, NULL));
  excerpt = kiln_excerpt_new (copy, &lexer.origin);
  while ((token = kiln_host_lexer_next (&lexer)).kind != KILN_HOST_END)
    if (token.kind == KILN_HOST_STRING)
      kiln_host_string_decode (cpp, &token, excerpt, flaw);
    else if (!kiln_host_token_is (&token, ", ;"))
      kiln_flaw_set (
          flaw, token.start,
          _ ("The raw string that wraps this file has ended before this point, and only comments and strings may follow it."));
  return excerpt;
}

static void
restore (char *blank, const char *const *lines, KilnExcerpt *excerpt, const char *original)
{
  guint n_pieces;
  const KilnPiece *pieces = kiln_excerpt_get_pieces (excerpt, &n_pieces);

  for (guint i = 0; i < n_pieces; i++)
    {
      const char *start = lines[pieces[i].origin.line - 1] + pieces[i].origin.column - 1;

      if (pieces[i].is_copy)
        memcpy (blank + (start - original), start, pieces[i].length);
    }
}

GBytes *
kiln_embedding_blank (const char *path, GBytes *text, gboolean *is_host)
{
  gsize length = g_bytes_get_size (text);
  g_autofree char *original = g_strndup (length > 0 ? g_bytes_get_data (text, NULL) : "", length);
  const KilnHostLanguage *language = kiln_host_language_find (path);
  g_autoptr (KilnExcerpt) wrapped = kiln_embedding_unwrap (original, &(KilnFlaw){ 0 });
  g_autoptr (GPtrArray) literals = wrapped == NULL ? kiln_literals_find (path, original) : NULL;
  g_autoptr (GPtrArray) lines = NULL;
  char *blank;

  *is_host = wrapped == NULL &&
             (literals->len > 0 ||
              (language != NULL && !kiln_host_language_has (language, KILN_HOST_PREPROCESSED)));
  if (wrapped == NULL && !*is_host)
    return g_bytes_ref (text);

  blank = g_strnfill (length, ' ');
  lines = g_ptr_array_new ();
  g_ptr_array_add (lines, original);
  for (char *p = original; (p = strchr (p, '\n')) != NULL; g_ptr_array_add (lines, ++p))
    blank[p - original] = '\n';

  if (wrapped != NULL)
    restore (blank, (const char *const *) lines->pdata, wrapped, original);
  for (guint i = 0; *is_host && i < literals->len; i++)
    restore (blank, (const char *const *) lines->pdata,
             ((KilnLiteral *) literals->pdata[i])->excerpt, original);
  return g_bytes_new_take (blank, length);
}
