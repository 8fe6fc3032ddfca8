#include "core/source/kiln-excerpt.h"

#include <string.h>

struct _KilnExcerpt
{
  GString *text;
  GArray *pieces;
  GPtrArray *files; /* The origins point into @files and @paths. */
  GStringChunk *paths;

  KilnSpot cursor; /* The last piece came from here. */
  guint line;      /* The next byte will have this @line and @column. */
  guint column;
  gboolean ends_in_cr;
};

void
kiln_spot_advance (KilnSpot *self, const char *position)
{
  const char *p = kiln_spot_get_position (self);

  while (p < position && (p = memchr (p, '\n', position - p)) != NULL)
    {
      self->line++;
      self->line_start = ++p;
    }
  self->column = position - self->line_start + 1;
}

KilnExcerpt *
kiln_excerpt_new_for_joining (void)
{
  KilnExcerpt *self = g_atomic_rc_box_new0 (KilnExcerpt);

  self->text = g_string_new (NULL);
  self->pieces = g_array_new (FALSE, FALSE, sizeof (KilnPiece));
  self->files = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  self->paths = g_string_chunk_new (64);
  self->cursor = (KilnSpot){ "", 1, 1 };
  self->column = 1;
  return self;
}

KilnExcerpt *
kiln_excerpt_new (GBytes *file, const KilnSpot *start)
{
  KilnExcerpt *self = kiln_excerpt_new_for_joining ();

  g_ptr_array_add (self->files, g_bytes_ref (file));
  self->cursor = *start;
  return self;
}

KilnExcerpt *
kiln_excerpt_new_at (KilnExcerpt *other, const char *position)
{
  GBytes *file = other->files->pdata[0];
  KilnSpot start = { g_bytes_get_data (file, NULL), 1, 1 };

  kiln_spot_advance (&start, position);
  return kiln_excerpt_new (file, &start);
}

KilnExcerpt *
kiln_excerpt_ref (KilnExcerpt *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_excerpt (gpointer data)
{
  KilnExcerpt *self = data;

  g_string_free (self->text, TRUE);
  g_array_unref (self->pieces);
  g_ptr_array_unref (self->files);
  g_string_chunk_free (self->paths);
}

void
kiln_excerpt_unref (KilnExcerpt *self)
{
  g_atomic_rc_box_release_full (self, clear_excerpt);
}

/* Only the last of @bytes may be a line end. */
static void
add_piece (KilnExcerpt *self, const char *bytes, gsize length, gboolean is_copy)
{
  KilnPiece piece = { self->text->len, length, self->line, self->column, is_copy, self->cursor };
  gboolean completes_crlf = self->ends_in_cr && *bytes == '\n';

  self->ends_in_cr = *bytes == '\r';
  if (completes_crlf)
    return;
  if (self->ends_in_cr)
    bytes = "\n";

  g_array_append_val (self->pieces, piece);
  g_string_append_len (self->text, bytes, length);
  self->line += bytes[length - 1] == '\n';
  self->column = bytes[length - 1] == '\n' ? 1 : self->column + length;
}

void
kiln_excerpt_copy (KilnExcerpt *self, const char *start, const char *end)
{
  while (start < end)
    {
      const char *line_end = memchr (start, '\n', end - start);
      gsize length = (line_end != NULL ? line_end + 1 : end) - start;

      kiln_spot_advance (&self->cursor, start);
      add_piece (self, start, length, TRUE);
      start += length;
    }
}

void
kiln_excerpt_put (KilnExcerpt *self, const char *position, const char *bytes, gsize length)
{
  kiln_spot_advance (&self->cursor, position);
  for (gsize i = 0; i < length; i++)
    add_piece (self, bytes + i, 1, FALSE);
}

void
kiln_excerpt_join (KilnExcerpt *self, KilnExcerpt *other, const char *path)
{
  for (guint i = 0; i < other->files->len; i++)
    g_ptr_array_add (self->files, g_bytes_ref (other->files->pdata[i]));

  for (guint i = 0; i < other->pieces->len; i++)
    {
      const KilnPiece *piece = &g_array_index (other->pieces, KilnPiece, i);

      self->cursor = piece->origin;
      self->cursor.path = g_string_chunk_insert_const (
          self->paths, piece->origin.path != NULL ? piece->origin.path : path);
      add_piece (self, other->text->str + piece->offset, piece->length, piece->is_copy);
    }
}

const char *
kiln_excerpt_get_text (KilnExcerpt *self, gsize *length)
{
  if (length != NULL)
    *length = self->text->len;
  return self->text->str;
}

const KilnPiece *
kiln_excerpt_get_pieces (KilnExcerpt *self, guint *n_pieces)
{
  *n_pieces = self->pieces->len;
  return (const KilnPiece *) self->pieces->data;
}

guint
kiln_excerpt_get_first_line (KilnExcerpt *self)
{
  return kiln_excerpt_locate_offset (self, 0).line;
}

/* Returns the last piece that starts at or before @wanted, both by its offset and by its line and
 * column. There must be a piece. */
static const KilnPiece *
find_piece (KilnExcerpt *self, const KilnPiece *wanted)
{
  const KilnPiece *pieces = (const KilnPiece *) self->pieces->data;
  guint low = 0, high = self->pieces->len;

  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;
      const KilnPiece *piece = &pieces[middle];

      if (piece->offset > wanted->offset || piece->line > wanted->line ||
          (piece->line == wanted->line && piece->column > wanted->column))
        high = middle;
      else
        low = middle;
    }
  return &pieces[low];
}

/* A position past the piece stays on the piece's line of the file. */
static KilnSpot
step_into (KilnExcerpt *self, const KilnPiece *piece, gsize distance)
{
  KilnSpot origin = piece->origin;
  gboolean ends_line = self->text->str[piece->offset + piece->length - 1] == '\n';

  if (piece->is_copy)
    origin.column += MIN (distance, piece->length - ends_line);
  return origin;
}

KilnSpot
kiln_excerpt_locate (KilnExcerpt *self, guint line, guint column)
{
  KilnPiece wanted = { .offset = G_MAXSIZE,
                       .line = line - kiln_excerpt_get_first_line (self),
                       .column = MAX (column, 1) };
  const KilnPiece *piece;

  if (self->pieces->len == 0)
    return self->cursor;
  piece = find_piece (self, &wanted);
  return step_into (self, piece,
                    piece->line == wanted.line ? wanted.column - piece->column : piece->length);
}

KilnSpot
kiln_excerpt_locate_offset (KilnExcerpt *self, gsize offset)
{
  const KilnPiece *piece;

  if (self->pieces->len == 0)
    return self->cursor;
  piece = find_piece (self, &(KilnPiece){ .offset = offset, .line = G_MAXUINT });
  return step_into (self, piece, offset - piece->offset);
}

guint
kiln_excerpt_find_line (KilnExcerpt *self, const char *own_path, const char *path, guint line)
{
  for (guint i = 0; i < self->pieces->len; i++)
    {
      const KilnPiece *piece = &g_array_index (self->pieces, KilnPiece, i);

      if (piece->origin.line == line &&
          g_str_equal (piece->origin.path != NULL ? piece->origin.path : own_path, path))
        return kiln_excerpt_get_first_line (self) + piece->line;
    }
  return 0;
}
