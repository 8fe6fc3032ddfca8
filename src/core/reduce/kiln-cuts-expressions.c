/* These passes work within a statement or a directive. They leave out cuts that could only make a
 * syntax error, since each costs a build. */

#include "core/reduce/kiln-cuts.h"

#define OPERATORS "+ - * / % << >> < > <= >= == != & ^ | && || " KILN_ASSIGNMENTS
#define LONG_QUALIFIERS "__kernel __global __local __constant __private __read_only __write_only"

/* Returns whether the lexeme is a directive's #, its name, or the name of its macro. */
static gboolean
is_directive_heading (const KilnListing *listing, guint index)
{
  const KilnLexeme *at = listing->at;

  return at[index].in_directive &&
         (at[index].declares || at[index - 1].kind == KILN_TOKEN_END ||
          !at[index - 1].in_directive ||
          (at[index - 1].partner >= index && kiln_lexeme_is (&at[index - 1], "# %:")));
}

/* Cuts the contents of a group, and each item of a list. In a macro, statements are items too. */
void
kiln_cut_lists (KilnCuts *cuts, const KilnListing *listing)
{
  const KilnLexeme *at = listing->at;

  for (guint i = 1; i <= listing->length; i++)
    {
      gboolean is_separator =
          kiln_lexeme_is (&at[i], ",") || (at[i].in_directive && kiln_lexeme_is (&at[i], ";"));
      gboolean is_list = kiln_listing_opens (listing, i, "( {") && !at[i].is_block;
      guint end;

      if (!is_separator && !is_list)
        continue;

      end = kiln_listing_find_item_end (listing, i + 1);
      if (is_separator)
        {
          kiln_cuts_add_removal (cuts, i, end - 1);
          continue;
        }
      kiln_cuts_add_removal (cuts, i + 1, at[i].partner - 1);
      if (end < at[i].partner)
        kiln_cuts_add_removal (cuts, i + 1, end);
    }
}

static gboolean
ends_operand (const KilnLexeme *lexeme)
{
  return lexeme->kind == KILN_TOKEN_SIGN
             ? kiln_lexeme_is (lexeme, ") ]")
             : lexeme->kind != KILN_TOKEN_END && !kiln_lexeme_is (lexeme, KILN_CONTROL_WORDS);
}

/* Returns the end of the name, constant or bracket at @first, with its calls, subscripts and
 * members. Returns 0 if no operand starts there. */
static guint
find_operand_end (const KilnListing *listing, guint first)
{
  const KilnLexeme *at = listing->at;
  guint last = kiln_listing_skip (listing, first);

  if (!ends_operand (&at[last]) || kiln_lexeme_is (&at[first], "[ ) ]") || at[first].declares ||
      is_directive_heading (listing, first) ||
      kiln_lexeme_is (&at[first - 1], ". -> if for while switch") ||
      (last > first && ends_operand (&at[first - 1]) && !at[first - 1].in_directive))
    return 0;

  for (;;)
    if (kiln_listing_opens (listing, last + 1, "( ["))
      last = at[last + 1].partner;
    else if (kiln_lexeme_is (&at[last + 1], ". ->") && at[last + 2].kind == KILN_TOKEN_NAME)
      last += 2;
    else
      return last;
}

static void
add_choices (KilnCuts *cuts, const KilnListing *listing, guint question)
{
  const KilnLexeme *at = listing->at;
  guint end = kiln_listing_find_item_end (listing, question);
  guint first = question, colon = question;

  while (at[first - 1].kind != KILN_TOKEN_END && !is_directive_heading (listing, first - 1) &&
         !kiln_lexeme_is (&at[first - 1], "( [ { } , ; ? : return " KILN_ASSIGNMENTS))
    first = at[first - 1].partner != 0 ? MIN (at[first - 1].partner, first - 1) : first - 1;
  while (colon < end && !kiln_lexeme_is (&at[colon], ":"))
    colon = kiln_listing_skip (listing, colon) + 1;

  if (colon < end)
    {
      kiln_cuts_add_hoist (cuts, first, end - 1, question + 1, colon - 1);
      kiln_cuts_add_removal (cuts, first, colon);
      kiln_cuts_add_removal (cuts, question, end - 1);
    }
}

/* Cuts an operand with its operator, a first value, or all but one side of a ?: . */
void
kiln_cut_operands (KilnCuts *cuts, const KilnListing *listing)
{
  const KilnLexeme *at = listing->at;

  for (guint i = 1; i <= listing->length; i++)
    {
      guint last = find_operand_end (listing, i);

      if (kiln_lexeme_is (&at[i], "?"))
        add_choices (cuts, listing, i);
      if (kiln_lexeme_is (&at[i], OPERATORS) && ends_operand (&at[i - 1]) && !at[i + 1].declares)
        kiln_cuts_add_removal (cuts, i, kiln_listing_find_item_end (listing, i) - 1);
      if (last == 0)
        continue;

      if (kiln_lexeme_is (&at[last + 1], OPERATORS) && !at[last + 2].declares)
        kiln_cuts_add_removal (cuts, i, last + 1);
      if (kiln_lexeme_is (&at[i - 1], OPERATORS) && ends_operand (&at[i - 2]))
        kiln_cuts_add_removal (cuts, i - 1, last);
      if (at[i].part != i &&
          (last > i || at[i].kind == KILN_TOKEN_NUMBER || kiln_lexeme_is (&at[i + 1], ", ; ) ]")))
        {
          kiln_cuts_begin (cuts);
          kiln_cuts_replace (cuts, i, last, "1");
        }
    }
}

/* Cuts casts, subscripts, members and attributes, and the brackets or the call around a value. */
void
kiln_cut_groups (KilnCuts *cuts, const KilnListing *listing)
{
  const KilnLexeme *at = listing->at;

  for (guint i = 1; i <= listing->length; i++)
    {
      guint close = at[i].partner;
      gboolean is_named = at[i - 1].kind == KILN_TOKEN_NAME && ends_operand (&at[i - 1]);

      if (kiln_lexeme_is (&at[i], ". ->") && at[i + 1].kind == KILN_TOKEN_NAME)
        kiln_cuts_add_removal (cuts, i, i + 1);
      if (kiln_listing_opens (listing, i, "["))
        kiln_cuts_add_removal (cuts, i, close);
      if (!kiln_listing_opens (listing, i, "(") || at[i - 1].declares ||
          (at[i - 1].part == i - 1 && close == i + 1))
        continue;

      kiln_cuts_add_removal (cuts, i - is_named, close);
      for (guint first = i + 1, end; first < close; first = end + 1)
        {
          end = kiln_listing_find_item_end (listing, first);
          kiln_cuts_add_hoist (cuts, i - is_named, close, first, end - 1);
        }
    }
}

/* Some compilers take a declaration with no type, but nobody wants to read one. */
static gboolean
is_only_type (const KilnLexeme *lexeme)
{
  return lexeme->kind == KILN_TOKEN_NAME &&
         (lexeme[1].declares || kiln_lexeme_is (lexeme + 1, "*") ||
          (lexeme[1].kind == KILN_TOKEN_NAME && kiln_lexeme_is (lexeme + 2, ", ( ) = ;"))) &&
         !kiln_lexeme_is (lexeme, "const restrict volatile return");
}

void
kiln_cut_tokens (KilnCuts *cuts, const KilnListing *listing)
{
  const KilnLexeme *at = listing->at;

  for (guint i = 1; i <= listing->length; i++)
    {
      if (at[i].partner != 0 || at[i].declares || is_directive_heading (listing, i) ||
          is_only_type (&at[i]) || kiln_lexeme_is (&at[i], "; ,") ||
          (at[i + 1].partner == i + 2 && at[i].kind == KILN_TOKEN_NAME))
        continue;

      kiln_cuts_add_removal (cuts, i, i);
      if (kiln_lexeme_is (&at[i], LONG_QUALIFIERS))
        {
          kiln_cuts_begin (cuts);
          kiln_cuts_replace (cuts, i, i, at[i].text + 2);
        }
      else if (at[i].kind == KILN_TOKEN_STRING)
        {
          kiln_cuts_begin (cuts);
          kiln_cuts_replace (cuts, i, i, at[i].text[0] == '/' ? "/*" : "\"\"");
        }
    }
}
