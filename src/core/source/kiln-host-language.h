#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  KILN_HOST_BLOCK_COMMENTS = 1 << 0,
  KILN_HOST_NESTED_COMMENTS = 1 << 1,
  KILN_HOST_PREPROCESSED = 1 << 2,     /* It has directives and macros, and may be OpenCL itself. */
  KILN_HOST_LINE_STATEMENTS = 1 << 3,  /* A line end outside brackets ends a statement. */
  KILN_HOST_SINGLE_QUOTES = 1 << 4,    /* These make strings too. */
  KILN_HOST_TRIPLE_QUOTES = 1 << 5,    /* These make a string of several lines. */
  KILN_HOST_TEXT_BLOCKS = 1 << 6,      /* Such a string loses its first line and its margin. */
  KILN_HOST_LONG_STRINGS = 1 << 7,     /* Any string may have several lines. */
  KILN_HOST_ADJACENT_STRINGS = 1 << 8, /* Strings that follow each other are one. */
  KILN_HOST_OCTAL_ESCAPES = 1 << 9,
  KILN_HOST_CHARACTER_ESCAPES = 1 << 10, /* An octal or \x escape is a character, not a byte. */
  KILN_HOST_BRACED_ESCAPES = 1 << 11,    /* The digits of an escape may stand in braces. */
  KILN_HOST_GREEDY_BREAKS = 1 << 12,     /* An escaped line end takes the space after it along. */
  KILN_HOST_FORMAT_OPERATOR = 1 << 13,   /* The operator % fills in a string. */
  KILN_HOST_STRING_ARRAYS = 1 << 14,     /* An array of strings in braces is one program. */
} KilnHostTraits;

typedef enum
{
  KILN_RAW_NONE,
  KILN_RAW_PREFIXED,  /* r"text" */
  KILN_RAW_DELIMITED, /* R"word(text)word" */
  KILN_RAW_HASHED,    /* r#"text"# */
} KilnRawStyle;

typedef enum
{
  KILN_UNKNOWN_ESCAPE_IS_ERROR,
  KILN_UNKNOWN_ESCAPE_STAYS,
  KILN_UNKNOWN_ESCAPE_LOSES_BACKSLASH,
} KilnUnknownEscape;

/* A KilnHostLanguage says how the programs of one language spell their strings. Its lists are words
 * with spaces between them. */
typedef struct
{
  const char *id; /* GtkSourceView knows the language by this name. */
  const char *suffixes;
  const char *line_comment;
  KilnHostTraits traits;
  KilnRawStyle raw_style;

  const char *prefixes; /* These may stand before a quote, in any letter case. */
  const char *escapes;  /* These characters make an escape with the backslash. */
  guint hex_digits;     /* A \x takes at most this many. */
  KilnUnknownEscape unknown_escape;

  /* These list functions, methods and macros by what they do with a string. */
  const char *keepers;   /* They leave its code as it is. */
  const char *joiners;   /* They join all their arguments. */
  const char *fillers;   /* They put values into it. */
  const char *appenders; /* They add to a text that grows. */
} KilnHostLanguage;

/* Returns the language that the name of @path stands for, or NULL. */
const KilnHostLanguage *kiln_host_language_find (const char *path);
const KilnHostLanguage *kiln_host_language_get_cpp (void);

/* Returns whether @path is named like a file of a host language. Such a file may still be OpenCL,
 * or hold no kernel. */
gboolean kiln_path_is_host (const char *path);

static inline gboolean
kiln_host_language_has (const KilnHostLanguage *self, KilnHostTraits trait)
{
  return (self->traits & trait) != 0;
}

/* Returns whether the @length bytes at @word are one of the words of @list. */
gboolean kiln_word_is_among (const char *word, gsize length, const char *list);

G_END_DECLS
