#pragma once

#include "core/log/kiln-code-text.h"

G_BEGIN_DECLS

#define KILN_MAX_CANDIDATES 12

/* A KilnLineHits counts the lines that were found, and has the first of them. */
typedef struct
{
  guint count;
  const KilnCodeLine *lines[KILN_MAX_CANDIDATES];
  const KilnCodeLine *last;
} KilnLineHits;

void kiln_line_hits_add (KilnLineHits *self, const KilnCodeLine *line);

/* A KilnLineSearch looks for all the quotes and words of a log in one pass over a program. Say what
 * is wanted, scan the texts, and then ask for the hits. */
typedef struct _KilnLineSearch KilnLineSearch;

KilnLineSearch *kiln_line_search_new (void);
void kiln_line_search_free (KilnLineSearch *self);

void kiln_line_search_want_quote (KilnLineSearch *self, const char *quote);

/* A @column of 0 stands for any. */
void kiln_line_search_want_word (KilnLineSearch *self, const char *word, guint column);

void kiln_line_search_scan (KilnLineSearch *self, const KilnCodeText *text);

const KilnLineHits *kiln_line_search_get_quote (KilnLineSearch *self, const char *quote);
const KilnLineHits *
kiln_line_search_get_word (KilnLineSearch *self, const char *word, guint column);

G_END_DECLS
