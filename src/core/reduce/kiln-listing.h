#pragma once

#include "core/source/kiln-lexer.h"

G_BEGIN_DECLS

/* A token, and its place in the program's structure. Lexemes refer to each other by index, and 0 is
 * none.
 *
 * A "part" is what can be left out by itself: a declaration, a statement, a directive, or the
 * directives of one conditional. It is known by its first lexeme, its head. */
typedef struct
{
  const char *text;   /* a directive ends in a lexeme "\n" of no length */
  KilnTokenKind kind; /* a comment that never ends counts as a string */
  guint start, end;   /* bytes of the source */

  guint spaced : 1;
  guint in_directive : 1;
  guint is_block : 1; /* a brace around statements or members */
  guint declares : 1;

  guint partner;    /* the other bracket; a directive's # and end are brackets too */
  guint first_same; /* of the names with this text */
  guint next_same;

  guint part;         /* the head of the part that owns it */
  guint next_in_part; /* skipping the parts within */
  guint conditional;  /* the innermost one around it */

  /* Of a head. */
  guint last;
  guint parent;

  /* Of a name that it declares. */
  guint scope; /* the head of a statement, or 0 for the file */
  guint redeclares;
} KilnLexeme;

/* A source as the reducer sees it. The structure is a guess that needs neither valid code nor the
 * values of macros: a wrong guess costs trials, and no more. */
typedef struct
{
  char *text;
  KilnLexeme *at; /* from 1 to @length, with empty ones on either side */
  guint length;

  GStringChunk *strings;
  GHashTable *declarations;
} KilnListing;

KilnListing *kiln_listing_new (const char *text);
void kiln_listing_free (KilnListing *self);

/* The last declaration that the name at @index may mean; the others follow through @redeclares. */
guint kiln_listing_look_up (const KilnListing *self, guint index);

/* The "{" of the first block of the statement at @head, or 0. */
guint kiln_listing_find_block (const KilnListing *self, guint head);

/* The name of the function that the statement at @head defines, or 0. */
guint kiln_listing_find_function (const KilnListing *self, guint head);

/* The "," or closing bracket that ends the item of a list which starts at @index. */
guint kiln_listing_find_item_end (const KilnListing *self, guint index);

/* The source from the start of @first to the end of @last. */
char *kiln_listing_dup_range (const KilnListing *self, guint first, guint last);

/* Whether the lexeme's text is one of the space-separated @words. */
gboolean kiln_lexeme_is (const KilnLexeme *self, const char *words);

/* Whether it is the # of one of the directives that @names lists. */
gboolean kiln_lexeme_starts_directive (const KilnLexeme *self, const char *names);

/* The last lexeme of the group that opens at @index, or else @index. */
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
