#include "ui/editor/kiln-literal-map.h"

#include "core/source/kiln-literal.h"

/* Returns the number of characters in the code. @offset is that number so far. */
static guint
add_literal (KilnLiteralMap *self, KilnExcerpt *excerpt, guint offset)
{
  const char *text = kiln_excerpt_get_text (excerpt, NULL);
  guint n_pieces;
  const KilnPiece *pieces = kiln_excerpt_get_pieces (excerpt, &n_pieces);
  const char *counted = NULL;
  KilnCodeRun run = { 0 };

  for (const KilnPiece *piece = pieces; piece < pieces + n_pieces; piece++)
    {
      const char *start = kiln_spot_get_position (&piece->origin);
      char first = text[piece->offset];

      /* An escape gives one byte a piece, which need not be UTF-8. */
      if (!piece->is_copy)
        {
          g_string_append_c (self->code, g_ascii_isprint (first) || first == '\n' ? first : ' ');
          offset++;
          continue;
        }

      if (run.line != piece->origin.line)
        {
          run = (KilnCodeRun){ piece->origin.line };
          counted = piece->origin.line_start;
        }
      run.character += g_utf8_strlen (counted, start - counted);
      run.length = g_utf8_strlen (start, piece->length);
      run.offset = offset;
      counted = start;

      g_array_append_val (self->runs, run);
      g_string_append_len (self->code, start, piece->length);
      offset += run.length;
    }

  g_string_append_c (self->code, '\n');
  return offset + 1;
}

KilnLiteralMap *
kiln_literal_map_new (const char *path, const char *text)
{
  const KilnHostLanguage *language = kiln_host_language_find (path);
  g_autoptr (GPtrArray) literals = kiln_literals_find (path, text);
  KilnLiteralMap *self = g_new0 (KilnLiteralMap, 1);

  self->code = g_string_new (NULL);
  self->runs = g_array_new (FALSE, FALSE, sizeof (KilnCodeRun));
  if (language == NULL ||
      (literals->len == 0 && kiln_host_language_has (language, KILN_HOST_PREPROCESSED)))
    return self;

  self->language = language->id;
  for (guint i = 0, offset = 0; i < literals->len; i++)
    offset = add_literal (self, ((KilnLiteral *) literals->pdata[i])->excerpt, offset);
  return self;
}

void
kiln_literal_map_free (KilnLiteralMap *self)
{
  g_string_free (self->code, TRUE);
  g_array_unref (self->runs);
  g_free (self);
}
