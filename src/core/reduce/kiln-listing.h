#pragma once

#include "core/source/kiln-lexer.h"

G_BEGIN_DECLS

/* A KilnLexeme is a token with its place in the program's structure. Lexemes refer to each other by
 * index, and 0 is none.
 *
 * A "part" is what can be left out by itself: a declaration, a statement, a directive, or the
 * directives of one conditional. It is known by its first lexeme, its head. */
typedef struct
{
  const char *text;   /* A directive ends in a lexeme "\n" of no length. */
  KilnTokenKind kind; /* A comment that never ends counts as a string. */
  guint start, end;   /* These count bytes of the source. */

  guint spaced : 1;
  guint in_directive : 1;
  guint is_block : 1; /* The lexeme is a brace around statements or members. */
  guint declares : 1;

  guint partner; /* @partner is the other bracket. A directive's # and its end are brackets too. */
  guint first_same; /* @first_same is the first name that has this text. */
  guint next_same;

  guint part;         /* @part is the head of the part that owns the lexeme. */
  guint next_in_part; /* @next_in_part skips the parts within. */
  guint conditional;  /* @conditional is the innermost one around the lexeme. */

  /* These fields are set for the head of a part. */
  guint last;
  guint parent;

  /* These fields are set for a name that its part declares. */
  guint scope; /* @scope is the head of a statement, or 0 for the file. */
  guint redeclares;
} KilnLexeme;

/* A KilnListing is a source as the reducer sees it. The structure is a guess that needs neither
 * valid code nor the values of macros: a wrong guess costs trials, and no more. */
typedef struct
{
  char *text;
  KilnLexeme *at; /* @at runs from 1 to @length, with empty lexemes on either side. */
  guint length;

  GStringChunk *strings;
  GHashTable *declarations;
} KilnListing;

KilnListing *kiln_listing_new (const char *text);
void kiln_listing_free (KilnListing *self);

/* Returns the last declaration that the name at @index may mean; the others follow through
 * @redeclares. */
guint kiln_listing_look_up (const KilnListing *self, guint index);

/* Returns the "{" of the first block of the statement at @head, or 0. */
guint kiln_listing_find_block (const KilnListing *self, guint head);

/* Returns the name of the function that the statement at @head defines, or 0. */
guint kiln_listing_find_function (const KilnListing *self, guint head);

/* Returns the last "return" with a value in the statement at @head, or 0. */
guint kiln_listing_find_last_result (const KilnListing *self, guint head);

/* Returns the "," or closing bracket that ends the item of a list which starts at @index. */
guint kiln_listing_find_item_end (const KilnListing *self, guint index);

/* Returns the source from the start of @first to the end of @last. */
char *kiln_listing_dup_range (const KilnListing *self, guint first, guint last);

/* Returns whether the lexeme's text is one of the space-separated @words. */
gboolean kiln_lexeme_is (const KilnLexeme *self, const char *words);

/* Returns whether the lexeme is the # of one of the directives that @names lists. */
gboolean kiln_lexeme_starts_directive (const KilnLexeme *self, const char *names);

/* Returns the last lexeme of the group that opens at @index, or else @index. */
static inline guint
kiln_listing_skip (const KilnListing *self, guint index)
{
  return MAX (index, self->at[index].partner);
}

static inline gboolean
kiln_listing_opens (const KilnListing *self, guint index, const char *brackets)
{
  return self->at[index].partner > index && kiln_lexeme_is (&self->at[index], brackets);
}

#define KILN_CONTROL_WORDS "if else for while do switch case default return goto break continue"
#define KILN_ASSIGNMENTS "= += -= *= /= %= &= |= ^= <<= >>="

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnListing, kiln_listing_free)

G_END_DECLS
