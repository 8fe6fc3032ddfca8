#include "core/reduce/kiln-listing-private.h"

#include <string.h>

/* Deeper blocks are taken as plain brackets, to spare the stack. */
#define MAX_DEPTH 200

typedef struct
{
  guint head;
  guint scope;
  gboolean may_declare;
  gboolean in_expression;

  /* The statement has said struct or union, and has named no function since. */
  gboolean is_aggregate;

  gboolean is_enum;
} Statement;

static void read_statements (KilnListing *self, guint first, guint end, Statement in, guint depth);

/* Declarations */

static guint
hash_declaration (gconstpointer data)
{
  const KilnLexeme *name = data;

  return name->first_same * 31 + name->scope;
}

static gboolean
equal_declarations (gconstpointer a, gconstpointer b)
{
  const KilnLexeme *first = a, *second = b;

  return first->first_same == second->first_same && first->scope == second->scope;
}

static guint
find_declaration (const KilnListing *self, guint index, guint scope)
{
  KilnLexeme key = { .first_same = self->at[index].first_same, .scope = scope };
  const KilnLexeme *found = g_hash_table_lookup (self->declarations, &key);

  return found != NULL ? found - self->at : 0;
}

static void
declare (KilnListing *self, guint index, guint scope)
{
  self->at[index].declares = TRUE;
  self->at[index].scope = scope;
  self->at[index].redeclares = find_declaration (self, index, scope);
  g_hash_table_add (self->declarations, &self->at[index]);
}

guint
kiln_listing_look_up (const KilnListing *self, guint index)
{
  guint scope = self->at[self->at[index].part].parent;
  guint found;

  if (self->at[index].kind != KILN_TOKEN_NAME)
    return 0;
  if (kiln_lexeme_is (&self->at[index - 1], ". ->"))
    scope = 0;

  while ((found = find_declaration (self, index, scope)) == 0 && scope != 0)
    scope = self->at[scope].parent;
  return found;
}

static gboolean
is_declarator (const Statement *statement, const KilnLexeme *name)
{
  const KilnLexeme *before = name - 1, *after = name + 1;

  return statement->may_declare && !statement->in_expression && name->kind == KILN_TOKEN_NAME &&
         (before->kind == KILN_TOKEN_NAME || before->in_directive ||
          kiln_lexeme_is (before, "* , } )")) &&
         kiln_lexeme_is (after, "( [ { = , ; : __attribute__") &&
         !kiln_lexeme_is (name, "__attribute__ struct union enum kernel __kernel void");
}

static void
declare_enumerators (KilnListing *self, guint brace, guint scope)
{
  for (guint i = brace + 1; i < self->at[brace].partner;
       i = kiln_listing_find_item_end (self, i) + 1)
    if (self->at[i].kind == KILN_TOKEN_NAME)
      declare (self, i, scope);
}

/* Statements */

static guint
skip_directives (const KilnListing *self, guint index)
{
  while (self->at[index].in_directive)
    index++;
  return index;
}

static void
note_lexeme (KilnListing *self, Statement *statement, guint index)
{
  const KilnLexeme *lexeme = &self->at[index];

  if (index != statement->head && is_declarator (statement, lexeme))
    {
      declare (self, index, statement->scope);
      if (kiln_lexeme_is (lexeme + 1, "("))
        statement->is_aggregate = statement->is_enum = FALSE;
    }
  else if (kiln_lexeme_is (lexeme, "struct union"))
    statement->is_aggregate = TRUE;
  else if (kiln_lexeme_is (lexeme, "enum"))
    statement->is_enum = TRUE;
  else if (kiln_lexeme_is (lexeme, ", else"))
    statement->in_expression = FALSE;
  else if (kiln_lexeme_is (lexeme, KILN_ASSIGNMENTS " return"))
    statement->in_expression = TRUE;
}

static gboolean
goes_on (const KilnListing *self, const Statement *statement, guint last)
{
  const KilnLexeme *next = &self->at[skip_directives (self, last + 1)];

  if (kiln_lexeme_is (&self->at[statement->head], "do") && kiln_lexeme_is (next, "while"))
    return self->at[last].is_block;
  return kiln_lexeme_is (next, "else") ||
         (self->at[last].is_block && (statement->is_aggregate || kiln_lexeme_is (next, ";")));
}

/* A macro that stands for whole declarations or statements needs no semicolon. */
static gboolean
is_lone_macro_call (const KilnListing *self, guint head, guint last)
{
  const KilnLexeme *at = self->at;

  return at[head].kind == KILN_TOKEN_NAME && at[head + 1].partner == last &&
         kiln_lexeme_is (&at[at[head].first_same - 1], "define") &&
         at[skip_directives (self, last + 1)].kind == KILN_TOKEN_NAME &&
         memchr (self->text + at[last].end, '\n', at[last + 1].start - at[last].end) != NULL;
}

/* Reads a statement, and returns its last lexeme, which lies before @end. */
static guint
read_statement (KilnListing *self, Statement statement, guint end, guint depth)
{
  gboolean is_label = kiln_lexeme_is (&self->at[statement.head], "case default");
  guint last = statement.head;

  for (guint i = statement.head; i < end; i = skip_directives (self, last + 1))
    {
      gboolean is_brace = kiln_listing_opens (self, i, "{");

      last = self->at[i].partner < end ? kiln_listing_skip (self, i) : i;
      if (is_brace && last > i && !statement.in_expression && !statement.is_enum &&
          depth < MAX_DEPTH)
        {
          self->at[i].is_block = self->at[last].is_block = TRUE;
          self->at[i].part = self->at[last].part = statement.head;
          read_statements (self, i + 1, last, statement, depth + 1);
        }
      else
        {
          for (guint j = i; j <= last; j++)
            self->at[j].part = statement.head;
          if (is_brace && statement.is_enum && !statement.in_expression)
            declare_enumerators (self, i, statement.scope);
          note_lexeme (self, &statement, i);
        }

      if ((self->at[i].is_block || kiln_lexeme_is (&self->at[i], is_label ? ": ;" : ";") ||
           is_lone_macro_call (self, statement.head, last)) &&
          !goes_on (self, &statement, last))
        break;
    }
  return last;
}

static void
read_statements (KilnListing *self, guint first, guint end, Statement in, guint depth)
{
  for (guint i = skip_directives (self, first); i < end;
       i = skip_directives (self, self->at[i].last + 1))
    {
      KilnLexeme *head = &self->at[i];

      /* A member is used far from its struct, so it counts as a name of the file. */
      Statement statement = { i, in.is_aggregate ? 0 : in.head,
                              head->kind == KILN_TOKEN_NAME &&
                                  !kiln_lexeme_is (head, KILN_CONTROL_WORDS) };

      head->parent = in.head;
      head->last = read_statement (self, statement, end, depth);
    }
}

/* Directives */

static void
read_directives (KilnListing *self)
{
  guint conditional = 0;

  for (guint i = 1; i <= self->length; i++)
    {
      KilnLexeme *lexeme = &self->at[i];
      guint head = i, outer = conditional;

      lexeme->conditional = conditional;
      if (!lexeme->in_directive)
        continue;

      if (kiln_lexeme_starts_directive (lexeme, "if ifdef ifndef"))
        {
          conditional = i;
        }
      else if (conditional != 0 && kiln_lexeme_starts_directive (lexeme, "elif else endif"))
        {
          head = conditional;
          outer = self->at[head].conditional;
          if (kiln_lexeme_starts_directive (lexeme, "endif"))
            conditional = outer;
        }
      else if (kiln_lexeme_starts_directive (lexeme, "define undef") &&
               lexeme[2].kind == KILN_TOKEN_NAME)
        {
          declare (self, i + 2, 0);
        }

      self->at[head].last = lexeme->partner;
      for (guint j = i; j <= lexeme->partner; j++)
        {
          self->at[j].part = head;
          self->at[j].conditional = outer;
        }
      i = lexeme->partner;
    }
}

static void
chain_parts (KilnListing *self)
{
  g_autofree guint *latest = g_new0 (guint, self->length + 1);

  for (guint i = 1; i <= self->length; i++)
    {
      guint head = self->at[i].part;

      if (head != i)
        self->at[latest[head]].next_in_part = i;
      latest[head] = i;
    }
}

void
kiln_listing_find_parts (KilnListing *self)
{
  self->declarations = g_hash_table_new (hash_declaration, equal_declarations);
  read_statements (self, 1, self->length + 1, (Statement){ 0 }, 0);
  read_directives (self);
  chain_parts (self);
}
