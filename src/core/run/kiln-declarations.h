#pragma once

#include "core/source/kiln-lexer.h"

G_BEGIN_DECLS

/* A KilnAggregate is a struct or a union, as far as its text tells. It has names and nesting, but
 * no types or sizes, which are the compiler's to give. */
typedef struct
{
  const char *name; /* @name is NULL if it has neither a tag nor a typedef. */
  gboolean is_union;
  GArray
      *members; /* These are KilnDeclaredMembers. It is NULL unless all of them were understood. */
} KilnAggregate;

typedef struct
{
  const char *name;         /* @name is NULL for an anonymous struct or union. */
  KilnAggregate *aggregate; /* @aggregate is NULL for any other type. */
  guint n_axes;
} KilnDeclaredMember;

/* A KilnDeclarations holds the structs and unions that a program declares outside its functions. */
typedef struct _KilnDeclarations KilnDeclarations;

/* Takes @tokens, which are a program that builds, after preprocessing. */
KilnDeclarations *kiln_declarations_new (KilnToken *tokens);
void kiln_declarations_free (KilnDeclarations *self);

/* Returns what a @type such as "Body" or "struct body" names, or NULL. */
const KilnAggregate *kiln_declarations_find (KilnDeclarations *self, const char *type);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnDeclarations, kiln_declarations_free)

G_END_DECLS
