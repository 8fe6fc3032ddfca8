#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnGate stands between a cook and the disk. Any thread may call its function. */
typedef struct
{
  /* Returns the normalized path of the file to read for @path, which is most often @path itself.
   * If it returns NULL, the file counts as unreadable for the reason in @error. */
  const char *(*pass) (const char *path, gpointer data, GError **error);
  gpointer data;
} KilnGate;

G_END_DECLS
