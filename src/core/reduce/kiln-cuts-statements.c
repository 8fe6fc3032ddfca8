/* These passes work on directives and statements. */

#include "core/reduce/kiln-cuts.h"

#include <string.h>

void
kiln_cut_line_directives (KilnCuts *cuts, const KilnListing *listing)
{
  for (guint i = 1; i <= listing->length; i++)
    if (kiln_lexeme_starts_directive (&listing->at[i], "line"))
      kiln_cuts_add_removal (cuts, i, listing->at[i].partner);
}

/* Leaves one branch of a conditional, without its condition. */
void
kiln_cut_conditionals (KilnCuts *cuts, const KilnListing *listing)
{
  const KilnLexeme *at = listing->at;

  for (guint head = 1; head <= listing->length; head++)
    if (kiln_lexeme_starts_directive (&at[head], "if ifdef ifndef"))
      for (guint end = at[head].partner, next; (next = at[end].next_in_part) != 0;
           end = at[next].partner)
        kiln_cuts_add_hoist (cuts, head, at[head].last, end + 1, next - 1);
}

static void
remove_labels (KilnCuts *cuts, const KilnListing *listing, guint head)
{
  const KilnLexeme *at = listing->at;

  for (guint i = head; i <= at[head].last; i++)
    if (at[i].parent == head && kiln_lexeme_is (&at[i], "case default break continue"))
      kiln_cuts_remove (cuts, i, at[i].last);
}

/* Leaves one arm or the body of an if, a loop or a switch. */
void
kiln_cut_control_flow (KilnCuts *cuts, const KilnListing *listing)
{
  const KilnLexeme *at = listing->at;

  for (guint head = 1; head <= listing->length; head++)
    {
      guint last = at[head].last;

      if (at[head].part != head || at[head].parent == 0 ||
          !(at[head].is_block || kiln_lexeme_is (&at[head], "if else for while do switch")))
        continue;

      for (guint i = head; i != 0; i = at[i].next_in_part)
        if (at[i].is_block && at[i].partner > i + 1)
          {
            kiln_cuts_add_hoist (cuts, head, last, i + 1, at[i].partner - 1);
            if (kiln_lexeme_is (&at[head], "for while do switch"))
              remove_labels (cuts, listing, head);
          }
        else if (kiln_lexeme_is (&at[i], "else") && i != head)
          {
            kiln_cuts_add_removal (cuts, i, last);
            kiln_cuts_add_removal (cuts, head, i);
          }

      if (kiln_listing_opens (listing, head + 1, "(") && !at[at[head + 1].partner + 1].is_block)
        kiln_cuts_add_removal (cuts, head, at[head + 1].partner);
    }
}

static gboolean
is_call (const KilnListing *listing, guint index)
{
  const KilnLexeme *name = &listing->at[index];

  return name->kind == KILN_TOKEN_NAME && !name->declares &&
         kiln_listing_opens (listing, index + 1, "(") && !kiln_lexeme_is (name, KILN_CONTROL_WORDS);
}

/* Makes a statement of a call that is deep inside one. A return stays one. */
void
kiln_cut_around_calls (KilnCuts *cuts, const KilnListing *listing)
{
  const KilnLexeme *at = listing->at;

  for (guint i = 1; i <= listing->length; i++)
    {
      guint head = at[i].part, close = at[i + 1].partner;

      if (at[head].parent != 0 && is_call (listing, i) && close < at[head].last)
        {
          kiln_cuts_add_removal (cuts, head + kiln_lexeme_is (&at[head], "return"), i - 1);
          kiln_cuts_replace (cuts, close + 1, at[head].last, ";");
        }
    }
}

/* Cuts any one part, whatever seems to rest on it. The last parts come first, since they use the
 * others. */
void
kiln_cut_parts (KilnCuts *cuts, const KilnListing *listing)
{
  for (guint head = listing->length; head > 0; head--)
    if (listing->at[head].part == head)
      kiln_cuts_add_removal (cuts, head, listing->at[head].last);
}

/* Cuts single comments, for a failure that a new layout would lose. */
void
kiln_cut_comments (KilnCuts *cuts, const KilnListing *listing)
{
  const KilnLexeme *at = listing->at;

  for (guint i = 1; i <= listing->length + 1; i++)
    {
      guint length = at[i].start - at[i - 1].end;
      gboolean breaks = memchr (listing->text + at[i - 1].end, '\n', length) != NULL &&
                        (at[i - 1].kind == KILN_TOKEN_END || !at[i - 1].in_directive);

      if (length > 1)
        {
          kiln_cuts_begin (cuts);
          kiln_cuts_replace_gap (cuts, i, i == 1 ? "" : breaks ? "\n" : " ");
        }
    }
}
