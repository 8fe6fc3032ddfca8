#pragma once

#include "workbench/symbols/kiln-occurrence.h"
#include "workbench/symbols/kiln-reading.h"
#include "workbench/symbols/kiln-words.h"

G_BEGIN_DECLS

/* A KilnNode is a place that has the name, or something without a file that places refer to. */
typedef struct
{
  const KilnScopeFile *file; /* @file may be NULL. */
  KilnPosition position;
  const char
      *start; /* @start points into the text, and is NULL unless the name is written there. */
  KilnContext context;
  GArray *edges;

  gboolean is_in_macro;
  gboolean is_read; /* clang has read the place in some program. */
  gboolean is_made_up;
  gboolean is_declaration;

  /* These describe a declaration. */
  KilnSymbolKind kind; /* A parameter has the kind of what it belongs to. */
  gboolean is_parameter;
  const char *function;
  const KilnScopeFile *scope_file; /* This is NULL unless the symbol is local. */
  KilnLineRange scope_lines;
} KilnNode;

/* A KilnNameGraph says which places of one name belong together, across all programs. A header's
 * place is one node for all the programs that read it, and that is what joins their symbols. */
typedef struct
{
  const KilnReading *reading;
  GPtrArray *nodes;
  GHashTable *places;
  KilnNode *builtin; /* This stands for a symbol of the language. */
  KilnNode *option;  /* This stands for a macro that comes, or may come, from the options. */
} KilnNameGraph;

typedef enum
{
  KILN_REACH_SYMBOL, /* The places that mean one symbol. */

  /* The places that can only be renamed together. A name in a macro's text, or in a set-up, ties
   * all the symbols that it means. */
  KILN_REACH_TIED,
} KilnReach;

/* The graph borrows from @reading. */
KilnNameGraph *kiln_name_graph_new (const KilnReading *reading);
void kiln_name_graph_free (KilnNameGraph *self);

KilnNode *
kiln_name_graph_find (const KilnNameGraph *self, const KilnScopeFile *file, KilnPosition position);

/* Returns the set of KilnNodes that belong with @start. */
GHashTable *kiln_node_dup_group (KilnNode *start, KilnReach reach);
void kiln_node_group_add_to (GHashTable *group, GHashTable *set);

/* Returns the first declaration in @group that has a place, or NULL. */
KilnNode *kiln_name_graph_find_declaration (const KilnNameGraph *self, GHashTable *group);

/* Says whether anything tells what the place means. */
static inline gboolean
kiln_node_is_resolved (const KilnNode *self)
{
  return self->is_declaration || self->edges->len > 0;
}

/* Says whether @place is in the function that the declaration @self is local to. */
static inline gboolean
kiln_node_has_in_scope (const KilnNode *self, const KilnNode *place)
{
  return place->file == self->scope_file && place->position.line >= self->scope_lines.first &&
         place->position.line <= self->scope_lines.last;
}

/* Returns "FILE:LINE:COLUMN" for a node that has a file. */
char *kiln_node_dup_place (const KilnNode *self);

/* Returns a translated phrase such as "parameter of blur" for a declaration. */
char *kiln_node_describe (const KilnNode *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnNameGraph, kiln_name_graph_free)

G_END_DECLS
