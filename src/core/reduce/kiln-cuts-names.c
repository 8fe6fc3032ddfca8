/* These passes take away a name, and mend each place that used it. */

#include "core/reduce/kiln-cuts.h"

/* Unlike 0, this value gives an optimiser little to drop. */
#define ANY_VALUE "1"

/* Returns the first lexeme of each item in the group at @open, and the one after the group. */
static GArray *
list_items (const KilnListing *listing, guint open)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (guint));
  guint close = listing->at[open].partner, after = close + 1;

  for (guint i = open + 1; i < close; i = kiln_listing_find_item_end (listing, i) + 1)
    g_array_append_val (items, i);
  return g_array_append_val (items, after);
}

#define ITEM_FIRST(items, n) g_array_index (items, guint, n)
#define ITEM_LAST(items, n) (g_array_index (items, guint, (n) + 1) - 2)

/* Returns the next mention of the name at @index, up to @last. Members do not count. */
static guint
find_next_use (const KilnListing *listing, guint index, guint last)
{
  do
    index = listing->at[index].next_same;
  while (index != 0 && kiln_lexeme_is (&listing->at[index - 1], ". ->"));
  return index <= last ? index : 0;
}

/* Macros and types */

/* Returns the body of the macro whose name is at @name, for the use at @use. */
static char *
expand (const KilnListing *listing, guint name, guint body, guint use)
{
  const KilnLexeme *at = listing->at;
  gboolean is_function = body > name + 1;
  g_autoptr (GArray) parameters = is_function ? list_items (listing, name + 1) : NULL;
  g_autoptr (GArray) arguments = is_function ? list_items (listing, use + 1) : NULL;
  GString *text = g_string_new (NULL);

  for (guint i = body; at[i].kind != KILN_TOKEN_END; i++)
    {
      g_autofree char *argument = NULL;

      if (kiln_lexeme_is (&at[i], "##"))
        continue;

      for (guint n = 0; is_function && n + 1 < MIN (parameters->len, arguments->len); n++)
        if (argument == NULL && at[ITEM_FIRST (parameters, n)].text == at[i].text)
          argument =
              kiln_listing_dup_range (listing, ITEM_FIRST (arguments, n), ITEM_LAST (arguments, n));

      if (i > body && at[i].spaced && !kiln_lexeme_is (&at[i - 1], "##"))
        g_string_append_c (text, ' ');
      g_string_append (text, argument != NULL ? argument : at[i].text);
    }
  return g_string_free (text, FALSE);
}

void
kiln_cut_macros (KilnCuts *cuts, const KilnListing *listing)
{
  const KilnLexeme *at = listing->at;

  for (guint head = listing->length; head > 0; head--)
    {
      guint name = head + 2;
      gboolean is_function;

      if (!kiln_lexeme_starts_directive (&at[head], "define") || !at[name].declares)
        continue;

      is_function = kiln_listing_opens (listing, name + 1, "(") && !at[name + 1].spaced;
      kiln_cuts_add_removal (cuts, head, at[head].last);
      for (guint use = at[name].first_same; use != 0; use = at[use].next_same)
        if (at[use].part != head && !(at[use].declares && at[use].in_directive) &&
            (!is_function || kiln_listing_opens (listing, use + 1, "(")))
          {
            g_autofree char *text =
                expand (listing, name, (is_function ? at[name + 1].partner : name) + 1, use);

            kiln_cuts_replace (cuts, use, is_function ? at[use + 1].partner : use, text);
          }
    }
}

void
kiln_cut_typedefs (KilnCuts *cuts, const KilnListing *listing)
{
  const KilnLexeme *at = listing->at;

  for (guint head = listing->length; head > 0; head--)
    if (at[head].part == head && kiln_lexeme_is (&at[head], "typedef") &&
        at[at[head].last - 1].declares)
      {
        guint name = at[head].last - 1;
        g_autofree char *meaning = kiln_listing_dup_range (listing, head + 1, name - 1);
        const char *types[] = { "int", meaning };

        for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
          {
            kiln_cuts_add_removal (cuts, head, at[head].last);
            for (guint use = at[name].next_same; use != 0; use = at[use].next_same)
              kiln_cuts_replace (cuts, use, use, types[i]);
          }
      }
}

/* Variables and parameters */

/* Replaces each use of @name up to @last with @value. Returns FALSE if some use needs a
 * variable. */
static gboolean
replace_uses (KilnCuts *cuts, const KilnListing *listing, guint name, guint last, const char *value)
{
  for (guint use = name; (use = find_next_use (listing, use, last)) != 0;)
    {
      if (kiln_lexeme_is (&listing->at[use + 1], KILN_ASSIGNMENTS " ++ -- [ . ->"))
        return FALSE;
      kiln_cuts_replace (cuts, use, use, value);
    }
  return TRUE;
}

static void
add_substitution (KilnCuts *cuts, const KilnListing *listing, guint name, const char *value)
{
  const KilnLexeme *head = &listing->at[listing->at[name].part];

  kiln_cuts_add_removal (cuts, head->part, head->last);
  if (!replace_uses (cuts, listing, name,
                     head->parent != 0 ? listing->at[head->parent].last : listing->length, value))
    kiln_cuts_abandon (cuts);
}

/* Puts a constant, or else its first value, in the place of a variable. */
void
kiln_cut_variables (KilnCuts *cuts, const KilnListing *listing)
{
  const KilnLexeme *at = listing->at;

  for (guint name = listing->length; name > 0; name--)
    if (at[name].declares && !at[name].in_directive && kiln_lexeme_is (&at[name + 1], "= ;") &&
        !kiln_lexeme_is (&at[at[name].part], "typedef"))
      {
        guint end = kiln_listing_find_item_end (listing, name);
        g_autofree char *value = kiln_listing_dup_range (listing, name + 2, end - 1);

        add_substitution (cuts, listing, name, ANY_VALUE);
        if (*value != '\0')
          add_substitution (cuts, listing, name, value);
      }
}

static guint
find_parameter_name (const KilnListing *listing, guint first, guint last)
{
  while (last > first && listing->at[last].partner != 0 && listing->at[last].partner < last)
    last = listing->at[last].partner - 1;
  return last > first && listing->at[last].kind == KILN_TOKEN_NAME ? last : 0;
}

/* Removes @count parameters from number @first on, here and in each call and prototype. */
static void
add_parameter_cut (KilnCuts *cuts, const KilnListing *listing, guint name, guint first, guint count)
{
  const KilnLexeme *at = listing->at;
  g_autoptr (GArray) parameters = list_items (listing, name + 1);

  kiln_cuts_begin (cuts);
  for (guint n = first; n < first + count; n++)
    {
      guint parameter =
          find_parameter_name (listing, ITEM_FIRST (parameters, n), ITEM_LAST (parameters, n));

      if (parameter != 0 &&
          !replace_uses (cuts, listing, parameter, at[at[name].part].last, ANY_VALUE))
        {
          kiln_cuts_abandon (cuts);
          return;
        }
    }

  for (guint use = at[name].first_same; use != 0; use = at[use].next_same)
    if (kiln_listing_opens (listing, use + 1, "("))
      {
        g_autoptr (GArray) items = list_items (listing, use + 1);
        guint end = first + count;

        /* One comma goes with the parameters. It is the one after them, or else the one before. */
        if (end < items->len)
          kiln_cuts_remove (cuts, ITEM_FIRST (items, first) - (first > 0 && end + 1 == items->len),
                            ITEM_LAST (items, end - 1) + (end + 1 < items->len));
      }
}

void
kiln_cut_parameters (KilnCuts *cuts, const KilnListing *listing)
{
  for (guint head = listing->length; head > 0; head--)
    {
      guint name = listing->at[head].part == head ? kiln_listing_find_function (listing, head) : 0;
      g_autoptr (GArray) items = name != 0 ? list_items (listing, name + 1) : NULL;
      guint count = items != NULL ? items->len - 1 : 0;

      if (count > 1)
        add_parameter_cut (cuts, listing, name, 0, count);
      for (guint n = 0; n < count; n++)
        add_parameter_cut (cuts, listing, name, n, 1);
    }
}

/* Functions */

static void
add_result_cut (KilnCuts *cuts, const KilnListing *listing, guint name, gboolean keeps_values)
{
  const KilnLexeme *at = listing->at;
  guint head = at[name].part;

  kiln_cuts_begin (cuts);
  kiln_cuts_replace (cuts, head, name - 1, "void ");
  for (guint i = name; i < at[head].last; i++)
    if (kiln_lexeme_is (&at[i], "return") && !at[i].in_directive)
      kiln_cuts_remove (cuts, i, keeps_values ? i : kiln_listing_find_item_end (listing, i));
}

/* Makes a function void. Its returns go, or leave their values behind as statements. */
void
kiln_cut_results (KilnCuts *cuts, const KilnListing *listing)
{
  for (guint head = listing->length; head > 0; head--)
    {
      guint name = listing->at[head].part == head ? kiln_listing_find_function (listing, head) : 0;

      if (name != 0 && kiln_listing_find_last_result (listing, head) != 0)
        {
          add_result_cut (cuts, listing, name, FALSE);
          add_result_cut (cuts, listing, name, TRUE);
        }
    }
}

static void
add_inlining (KilnCuts *cuts, const KilnListing *listing, guint name)
{
  const KilnLexeme *at = listing->at;
  guint block = kiln_listing_find_block (listing, at[name].part);
  g_autofree char *body = kiln_listing_dup_range (listing, block + 1, at[block].partner - 1);
  g_autofree char *lines = g_strconcat ("\n", body, "\n", NULL);

  kiln_cuts_begin (cuts);
  for (guint use = at[name].first_same; use != 0; use = at[use].next_same)
    {
      gboolean is_statement = at[use].part == use && at[use + 1].partner + 1 == at[use].last;

      if (!(at[use].declares || is_statement) || at[use].parent == at[name].part)
        {
          kiln_cuts_abandon (cuts);
          return;
        }
      kiln_cuts_replace (cuts, at[use].part, at[at[use].part].last, is_statement ? lines : "");
    }
}

/* Puts a function's body in the place of its calls. That shortens a chain of calls. */
void
kiln_cut_functions (KilnCuts *cuts, const KilnListing *listing)
{
  for (guint head = listing->length; head > 0; head--)
    {
      guint name = listing->at[head].part == head ? kiln_listing_find_function (listing, head) : 0;

      if (name != 0 && (listing->at[name].first_same != name || listing->at[name].next_same != 0))
        add_inlining (cuts, listing, name);
    }
}
