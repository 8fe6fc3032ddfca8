#include "core/run/kiln-declarations.h"

#include <string.h>

#define MAX_NESTING 64

struct _KilnDeclarations
{
  KilnToken *tokens;
  const KilnToken *next;
  guint nesting;

  GPtrArray *aggregates;
  GHashTable *tags;     /* This maps a tag to its KilnAggregate. */
  GHashTable *typedefs; /* This maps a name to a KilnDeclaredMember of that type. */
};

static const char *const qualifiers[] = {
  "const",     "volatile",  "restrict",      "__restrict", "__restrict__", "global",
  "__global",  "constant",  "__constant",    "local",      "__local",      "private",
  "__private", "__generic", "__extension__", NULL,
};

/* Each of these is followed by brackets, and declares nothing. */
static const char *const annotations[] = { "__attribute__", "__attribute",    "_Alignas",
                                           "_Pragma",       "_Static_assert", NULL };

/* A type may have several of these. */
static const char *const type_words[] = {
  "unsigned", "signed", "char", "short", "int", "long", "float", "double", NULL,
};

static gboolean
take (KilnDeclarations *self, const char *text)
{
  gboolean is_there = kiln_token_is (self->next, text);

  self->next += is_there;
  return is_there;
}

static gboolean
take_any (KilnDeclarations *self, const char *const *words)
{
  gboolean is_there = g_strv_contains (words, self->next->text);

  self->next += is_there;
  return is_there;
}

static const char *
take_name (KilnDeclarations *self)
{
  return self->next->kind == KILN_TOKEN_NAME ? self->next++->text : NULL;
}

/* Skips one token, or all that a bracket opens. */
static void
skip_group (KilnDeclarations *self)
{
  for (int depth = 0; self->next->kind != KILN_TOKEN_END;)
    {
      char c = *self->next++->text;

      depth += (strchr ("([{", c) != NULL) - (strchr (")]}", c) != NULL);
      if (depth <= 0)
        break;
    }
}

static void
skip_decorations (KilnDeclarations *self)
{
  for (;;)
    if (take_any (self, annotations))
      skip_group (self);
    else if (!take_any (self, qualifiers))
      break;
}

static void
free_aggregate (gpointer data)
{
  KilnAggregate *aggregate = data;

  g_clear_pointer (&aggregate->members, g_array_unref);
  g_free (aggregate);
}

static gboolean read_declaration (KilnDeclarations *self, GArray *members);

static void
read_body (KilnDeclarations *self, KilnAggregate *aggregate)
{
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (KilnDeclaredMember));
  const KilnToken *start = self->next++;
  gboolean is_understood = self->nesting++ < MAX_NESTING;

  while (is_understood && !take (self, "}"))
    is_understood = read_declaration (self, members);
  self->nesting--;

  if (is_understood && aggregate->members == NULL)
    aggregate->members = g_steal_pointer (&members);
  else
    {
      self->next = start;
      skip_group (self);
    }
}

/* Reads what follows "struct" or "union". */
static KilnAggregate *
read_aggregate (KilnDeclarations *self, gboolean is_union)
{
  KilnAggregate *aggregate;
  const char *tag;

  skip_decorations (self);
  tag = take_name (self);
  aggregate = tag != NULL ? g_hash_table_lookup (self->tags, tag) : NULL;
  if (aggregate == NULL)
    {
      aggregate = g_new (KilnAggregate, 1);
      *aggregate = (KilnAggregate){ tag, is_union };
      g_ptr_array_add (self->aggregates, aggregate);
      if (tag != NULL)
        g_hash_table_insert (self->tags, (char *) tag, aggregate);
    }

  if (kiln_token_is (self->next, "{"))
    read_body (self, aggregate);
  return aggregate;
}

static gboolean
starts_aggregate (const KilnToken *token)
{
  return kiln_token_is (token, "struct") || kiln_token_is (token, "union");
}

/* Reads all that comes before the first name that a declaration declares. */
static KilnDeclaredMember
read_type (KilnDeclarations *self)
{
  KilnDeclaredMember type = { 0 };

  skip_decorations (self);
  if (starts_aggregate (self->next))
    type.aggregate = read_aggregate (self, kiln_token_is (self->next++, "union"));
  else if (take (self, "enum"))
    {
      skip_decorations (self);
      take_name (self);
      if (kiln_token_is (self->next, "{"))
        skip_group (self);
    }
  else if (take_any (self, type_words))
    {
      do
        skip_decorations (self);
      while (take_any (self, type_words));
    }
  else if (self->next->kind == KILN_TOKEN_NAME)
    {
      const KilnDeclaredMember *known = g_hash_table_lookup (self->typedefs, self->next++->text);

      if (known != NULL)
        type = (KilnDeclaredMember){ NULL, known->aggregate, known->n_axes };
    }
  skip_decorations (self);
  return type;
}

static gboolean
read_declarator (KilnDeclarations *self, KilnDeclaredMember *member)
{
  for (skip_decorations (self); take (self, "*"); skip_decorations (self))
    *member = (KilnDeclaredMember){ 0 };

  member->name = take_name (self);
  for (; kiln_token_is (self->next, "["); member->n_axes++)
    skip_group (self);
  skip_decorations (self);
  return member->name != NULL;
}

/* Reads up to a semicolon. Returns FALSE at anything unusual, so that no member is ever missed. */
static gboolean
read_declaration (KilnDeclarations *self, GArray *members)
{
  KilnDeclaredMember type = read_type (self);

  if (take (self, ";"))
    {
      if (type.aggregate != NULL && type.aggregate->name == NULL)
        g_array_append_val (members, type);
      return TRUE;
    }

  do
    {
      KilnDeclaredMember member = type;

      if (!read_declarator (self, &member))
        return FALSE;
      g_array_append_val (members, member);
    }
  while (take (self, ","));
  return take (self, ";");
}

static void
read_typedef (KilnDeclarations *self)
{
  g_autoptr (GArray) names = g_array_new (FALSE, FALSE, sizeof (KilnDeclaredMember));

  read_declaration (self, names);
  for (guint i = 0; i < names->len; i++)
    {
      const KilnDeclaredMember *type = &g_array_index (names, KilnDeclaredMember, i);

      if (type->name == NULL)
        continue;
      g_hash_table_insert (self->typedefs, (char *) type->name, g_memdup2 (type, sizeof *type));
      if (type->aggregate != NULL && type->aggregate->name == NULL)
        type->aggregate->name = type->name;
    }
}

KilnDeclarations *
kiln_declarations_new (KilnToken *tokens)
{
  KilnDeclarations *self = g_new0 (KilnDeclarations, 1);

  self->next = self->tokens = tokens;
  self->aggregates = g_ptr_array_new_with_free_func (free_aggregate);
  self->tags = g_hash_table_new (g_str_hash, g_str_equal);
  self->typedefs = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  while (self->next->kind != KILN_TOKEN_END)
    if (take (self, "typedef"))
      read_typedef (self);
    else if (starts_aggregate (self->next))
      read_type (self);
    else
      skip_group (self);
  return self;
}

void
kiln_declarations_free (KilnDeclarations *self)
{
  g_hash_table_unref (self->typedefs);
  g_hash_table_unref (self->tags);
  g_ptr_array_unref (self->aggregates);
  g_free (self->tokens);
  g_free (self);
}

const KilnAggregate *
kiln_declarations_find (KilnDeclarations *self, const char *type)
{
  const KilnDeclaredMember *known = g_hash_table_lookup (self->typedefs, type);

  if (g_str_has_prefix (type, "struct ") || g_str_has_prefix (type, "union "))
    return g_hash_table_lookup (self->tags, strchr (type, ' ') + 1);
  return known != NULL && known->n_axes == 0 ? known->aggregate : NULL;
}
