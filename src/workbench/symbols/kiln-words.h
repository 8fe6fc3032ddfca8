#pragma once

#include "core/source/kiln-place.h"

G_BEGIN_DECLS

/* A KilnContext says what a word is a part of, as far as the text alone tells. */
typedef enum
{
  KILN_CONTEXT_CODE,
  KILN_CONTEXT_MEMBER,          /* The word follows "." or "->". */
  KILN_CONTEXT_DEFINE,          /* The word is the name in a #define. */
  KILN_CONTEXT_TEST,            /* The word is in an #if, an #ifdef, an #undef or the like. */
  KILN_CONTEXT_MACRO_PARAMETER, /* The word is a parameter of the #define around it. */
  KILN_CONTEXT_COMMENT,
  KILN_CONTEXT_STRING,
  KILN_CONTEXT_HOST, /* The word is in the program around an embedded kernel. */
} KilnContext;

typedef struct
{
  KilnPosition position;
  const char *start; /* @start points into the text. */
  KilnContext context;
  gboolean is_in_macro; /* The word is in the text of a #define. */
  guint parameter; /* For a macro's parameter, this is the index of the word that declares it. */
} KilnWord;

/* Returns the KilnWords of the source at @path that spell @name. @text has LF line
 * ends. */
GArray *kiln_words_find (const char *path, const char *text, const char *name);

/* Returns the next place from @from on at which @name is a whole word of @text, or NULL. */
const char *kiln_word_find_next (const char *text, const char *from, const char *name);

/* Returns the identifier that @point is in or just after, and moves @point to its start. It returns
 * NULL if there is none. */
char *kiln_word_dup_around (const char *text, const char **point);

G_END_DECLS
