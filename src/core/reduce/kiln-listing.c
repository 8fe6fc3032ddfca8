#include "core/reduce/kiln-listing-private.h"

#include <string.h>

#define OPENERS "([{"
#define CLOSERS ")]}"

gboolean
kiln_lexeme_is (const KilnLexeme *self, const char *words)
{
  gsize length = strlen (self->text);

  for (const char *p = words; length > 0 && (p = strstr (p, self->text)) != NULL; p++)
    if ((p == words || p[-1] == ' ') && (p[length] == ' ' || p[length] == '\0'))
      return TRUE;
  return FALSE;
}

gboolean
kiln_lexeme_starts_directive (const KilnLexeme *self, const char *names)
{
  return self->in_directive && self->partner != 0 && kiln_lexeme_is (self, "# %:") &&
         kiln_lexeme_is (self + 1, names);
}

/* Reads the lexemes of the line at @p, and returns the start of the next. */
static const char *
read_line (KilnListing *self, GArray *lexemes, const char *p)
{
  g_autofree KilnToken *tokens = kiln_tokenize (p, FALSE);
  gboolean is_directive = kiln_token_is (tokens, "#") || kiln_token_is (tokens, "%:");
  guint first = lexemes->len;
  const char *rest;

  for (const KilnToken *token = tokens; token->kind != KILN_TOKEN_END; token++)
    {
      KilnLexeme lexeme = { g_string_chunk_insert_const (self->strings, token->text), token->kind,
                            .spaced = token->spaced || token == tokens,
                            .in_directive = is_directive };

      p = kiln_lexer_skip_blanks (p);
      lexeme.start = p - self->text;
      for (gsize n = strlen (token->text); n > 0; n--)
        kiln_lexer_next (&p);
      lexeme.end = p - self->text;
      g_array_append_val (lexemes, lexeme);
    }

  if (is_directive)
    {
      KilnLexeme end = { "\n",           KILN_TOKEN_END,       p - self->text,
                         p - self->text, .in_directive = TRUE, .partner = first };

      g_array_index (lexemes, KilnLexeme, first).partner = lexemes->len;
      g_array_append_val (lexemes, end);
    }

  rest = p = kiln_lexer_skip_blanks (p);
  if (kiln_lexer_next (&p) == '/')
    {
      KilnLexeme endless_comment = { rest, KILN_TOKEN_STRING, rest - self->text,
                                     strlen (self->text), .spaced = TRUE };

      g_array_append_val (lexemes, endless_comment);
      return rest + strlen (rest);
    }
  return p;
}

/* The open brackets form a list through @outer. Returns the innermost one after the lexeme at
 * @index. */
static guint
match_bracket (KilnListing *self, guint *outer, guint open, guint index)
{
  KilnLexeme *lexeme = &self->at[index];
  const char *closer = strchr (CLOSERS, lexeme->text[0]);

  if (lexeme->kind != KILN_TOKEN_SIGN)
    return open;
  if (strchr (OPENERS, lexeme->text[0]) != NULL)
    {
      outer[index] = open;
      return index;
    }
  if (closer == NULL)
    return open;

  /* A forgotten ")" must not hide the end of its block. */
  while (*closer == '}' && open != 0 && self->at[open].text[0] != '{')
    open = outer[open];
  if (self->at[open].text[0] != OPENERS[strlen (CLOSERS) - strlen (closer)])
    return open;

  if (self->at[open].partner != 0)
    self->at[self->at[open].partner].partner = 0;
  self->at[open].partner = index;
  lexeme->partner = open;
  return outer[open];
}

/* Each branch of a conditional starts with the brackets that were open at its #if, and where
 * branches open or close the same one, the last counts. */
static void
match_brackets (KilnListing *self)
{
  g_autofree guint *outer = g_new0 (guint, self->length + 1);
  g_autoptr (GArray) at_ifs = g_array_new (FALSE, FALSE, sizeof (guint));
  guint open = 0, open_in_directive = 0;

  for (guint i = 1; i <= self->length; i++)
    {
      const KilnLexeme *lexeme = &self->at[i];

      if (!lexeme->in_directive)
        open = match_bracket (self, outer, open, i);
      else if (lexeme->kind == KILN_TOKEN_END)
        open_in_directive = 0;
      else if (kiln_lexeme_starts_directive (lexeme, "if ifdef ifndef"))
        g_array_append_val (at_ifs, open);
      else if (at_ifs->len > 0 && kiln_lexeme_starts_directive (lexeme, "elif else"))
        open = g_array_index (at_ifs, guint, at_ifs->len - 1);
      else if (at_ifs->len > 0 && kiln_lexeme_starts_directive (lexeme, "endif"))
        g_array_set_size (at_ifs, at_ifs->len - 1);
      else
        open_in_directive = match_bracket (self, outer, open_in_directive, i);
    }
}

static void
chain_names (KilnListing *self)
{
  g_autoptr (GHashTable) latest = g_hash_table_new (NULL, NULL);

  for (guint i = 1; i <= self->length; i++)
    if (self->at[i].kind == KILN_TOKEN_NAME)
      {
        KilnLexeme *before = g_hash_table_lookup (latest, self->at[i].text);

        self->at[i].first_same = before != NULL ? before->first_same : i;
        if (before != NULL)
          before->next_same = i;
        g_hash_table_insert (latest, (gpointer) self->at[i].text, &self->at[i]);
      }
}

KilnListing *
kiln_listing_new (const char *text)
{
  KilnListing *self = g_new0 (KilnListing, 1);
  GArray *lexemes = g_array_new (FALSE, FALSE, sizeof (KilnLexeme));
  KilnLexeme empty = { "" };

  self->text = g_strdup (text);
  self->strings = g_string_chunk_new (4096);

  g_array_append_val (lexemes, empty);
  for (const char *p = self->text; *p != '\0';)
    p = read_line (self, lexemes, p);
  self->length = lexemes->len - 1;

  /* There are two empty lexemes at the end, so that code may look at what follows any lexeme's
   * neighbour. */
  empty.start = empty.end = strlen (text);
  g_array_append_val (lexemes, empty);
  g_array_append_val (lexemes, empty);
  self->at = (KilnLexeme *) (gpointer) g_array_free (lexemes, FALSE);

  match_brackets (self);
  chain_names (self);
  kiln_listing_find_parts (self);
  return self;
}

void
kiln_listing_free (KilnListing *self)
{
  g_hash_table_unref (self->declarations);
  g_string_chunk_free (self->strings);
  g_free (self->at);
  g_free (self->text);
  g_free (self);
}

guint
kiln_listing_find_block (const KilnListing *self, guint head)
{
  guint i = head;

  while (i != 0 && !self->at[i].is_block)
    i = self->at[i].next_in_part;
  return i;
}

guint
kiln_listing_find_function (const KilnListing *self, guint head)
{
  guint name = 0;

  if (self->at[head].parent != 0 || self->at[head].in_directive)
    return 0;

  for (guint i = head; i != 0; i = self->at[i].next_in_part)
    if (self->at[i].is_block)
      return self->at[i].partner > i ? name : 0;
    else if (self->at[i].declares && kiln_listing_opens (self, i + 1, "("))
      name = i;
  return 0;
}

guint
kiln_listing_find_last_result (const KilnListing *self, guint head)
{
  for (guint i = self->at[head].last; i > head; i--)
    if (kiln_lexeme_is (&self->at[i], "return") && !self->at[i].in_directive &&
        !kiln_lexeme_is (&self->at[i + 1], ";"))
      return i;
  return 0;
}

guint
kiln_listing_find_item_end (const KilnListing *self, guint index)
{
  while (self->at[index].kind != KILN_TOKEN_END && !kiln_lexeme_is (&self->at[index], ", ; ) ] }"))
    index = kiln_listing_skip (self, index) + 1;
  return index;
}

char *
kiln_listing_dup_range (const KilnListing *self, guint first, guint last)
{
  if (last < first)
    return g_strdup ("");
  return g_strndup (self->text + self->at[first].start, self->at[last].end - self->at[first].start);
}
