#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A point in a text. Both numbers count from 1. A @character of 0 stands for the whole line, and a
 * @line of 0 for nowhere. */
typedef struct
{
  guint line;
  guint character;
} KilnPosition;

/* A position in one of the user's files, whatever a #line there says. The @path belongs to whatever
 * gave the place. */
typedef struct
{
  const char *path; /* @path is normalized, or NULL if there is no such place. */
  guint line;
  guint character;
} KilnPlace;

static inline KilnPosition
kiln_place_get_position (const KilnPlace *self)
{
  return (KilnPosition){ self->line, self->character };
}

/* Frees the path of a place that owns it. */
static inline void
kiln_place_clear (KilnPlace *self)
{
  g_free ((char *) self->path);
  self->path = NULL;
}

G_END_DECLS
