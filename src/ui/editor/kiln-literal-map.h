#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnCodeRun is a stretch of one line of a host file that is OpenCL as it stands. Apart from the
 * line, its numbers count characters from 0. */
typedef struct
{
  guint line;
  guint character;
  guint length;
  guint offset; /* The same text starts at @offset in the map's code. */
} KilnCodeRun;

/* A KilnLiteralMap holds the code of all the literals of a host file, in a form that a text buffer
 * takes, and says where it stands in the file. */
typedef struct
{
  const char *language; /* @language is the host's, or NULL if the file is OpenCL itself. */
  GString *code;
  GArray *runs; /* The KilnCodeRuns are in the order of the file. */
} KilnLiteralMap;

/* @text is UTF-8 with LF line ends. Any thread may call this. */
KilnLiteralMap *kiln_literal_map_new (const char *path, const char *text);
void kiln_literal_map_free (KilnLiteralMap *self);

G_END_DECLS
