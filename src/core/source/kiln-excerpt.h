#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnSpot is a byte of a file's normalized text. Both numbers count from 1. */
typedef struct
{
  const char *line_start;
  guint line;
  guint column;
  const char *path; /* @path is NULL unless the excerpt was joined from several files. */
} KilnSpot;

static inline const char *
kiln_spot_get_position (const KilnSpot *self)
{
  return self->line_start + self->column - 1;
}

/* Moves @self forward to @position, which is in the same text. */
void kiln_spot_advance (KilnSpot *self, const char *position);

/* A KilnExcerpt is a text that was put together from pieces of files, and knows the origin of each
 * byte. Its lines are numbered on from the line on which it starts. It is reference counted. Fill
 * it, then only read it. */
typedef struct _KilnExcerpt KilnExcerpt;

/* @file is a normalized text that a NUL follows, and @start is in it. */
KilnExcerpt *kiln_excerpt_new (GBytes *file, const KilnSpot *start);
KilnExcerpt *kiln_excerpt_new_for_joining (void);

/* Returns an empty excerpt at @position in the file of @other. */
KilnExcerpt *kiln_excerpt_new_at (KilnExcerpt *other, const char *position);

KilnExcerpt *kiln_excerpt_ref (KilnExcerpt *self);
void kiln_excerpt_unref (KilnExcerpt *self);

/* These add to the text, and must go through the file from its start to its end. The first adds the
 * file's own bytes, and the second adds bytes that stand for what is at @position. */
void kiln_excerpt_copy (KilnExcerpt *self, const char *start, const char *end);
void kiln_excerpt_put (KilnExcerpt *self, const char *position, const char *bytes, gsize length);

/* Adds all of @other. Its origins without a path get @path. */
void kiln_excerpt_join (KilnExcerpt *self, KilnExcerpt *other, const char *path);

/* The text has LF line ends. @length may be NULL. */
const char *kiln_excerpt_get_text (KilnExcerpt *self, gsize *length);
guint kiln_excerpt_get_first_line (KilnExcerpt *self);

/* These return the origin of a byte of the text, by its line and column or by its offset. */
KilnSpot kiln_excerpt_locate (KilnExcerpt *self, guint line, guint column);
KilnSpot kiln_excerpt_locate_offset (KilnExcerpt *self, gsize offset);

/* Returns the first line of the text that has a part of @line of the file at @path, or 0. An origin
 * without a path is in the file at @own_path. */
guint
kiln_excerpt_find_line (KilnExcerpt *self, const char *own_path, const char *path, guint line);

/* A KilnPiece is a stretch of the text, within one line, that has one origin. */
typedef struct
{
  gsize offset;
  gsize length;
  guint line; /* @line counts from 0. */
  guint column;
  gboolean is_copy; /* The file has the same bytes at @origin. */
  KilnSpot origin;
} KilnPiece;

const KilnPiece *kiln_excerpt_get_pieces (KilnExcerpt *self, guint *n_pieces);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnExcerpt, kiln_excerpt_unref)

G_END_DECLS
