#include "config.h"

#include "workbench/symbols/kiln-name-graph.h"

#include <glib/gi18n.h>

#include "workbench/symbols/kiln-setup-words.h"

typedef enum
{
  EDGE_SAME, /* Both ends declare one symbol. */
  EDGE_USES,
  EDGE_USED_BY,
} EdgeKind;

typedef struct
{
  KilnNode *other;
  EdgeKind kind;
} Edge;

/* A Linker adds what one program says to the graph. */
typedef struct
{
  KilnNameGraph *graph;
  const KilnScopeProgram *program;
  GHashTable *unresolved; /* These nodes are read, but clang's syntax tree does not have them. */
  GPtrArray *declarations;
  GPtrArray *samplers;
  KilnNode *macro; /* All the program's macros of the name count as one. */
  gboolean defines_macro;
} Linker;

static guint
hash_place (gconstpointer data)
{
  const KilnNode *node = data;

  return (node->file->index * 65599 + node->position.line) * 257 + node->position.character;
}

static gboolean
is_same_place (gconstpointer a, gconstpointer b)
{
  const KilnNode *first = a, *second = b;

  return first->file == second->file && first->position.line == second->position.line &&
         first->position.character == second->position.character;
}

static void
node_free (KilnNode *node)
{
  g_array_unref (node->edges);
  g_free (node);
}

KilnNode *
kiln_name_graph_find (const KilnNameGraph *self, const KilnScopeFile *file, KilnPosition position)
{
  return file != NULL ? g_hash_table_lookup (self->places, &(KilnNode){ file, position }) : NULL;
}

static KilnNode *
ensure_node (KilnNameGraph *self, const KilnScopeFile *file, KilnPosition position)
{
  KilnNode *node = kiln_name_graph_find (self, file, position);

  if (node != NULL)
    return node;

  node = g_new (KilnNode, 1);
  *node = (KilnNode){ file, position, .edges = g_array_new (FALSE, FALSE, sizeof (Edge)) };
  g_ptr_array_add (self->nodes, node);
  if (file != NULL)
    g_hash_table_add (self->places, node);
  return node;
}

static KilnNode *
add_placeless_node (KilnNameGraph *self, KilnSymbolKind kind)
{
  KilnNode *node = ensure_node (self, NULL, (KilnPosition){ 0 });

  node->kind = kind;
  return node;
}

/* Returns NULL for a place in clang's own headers, or in the options. */
static KilnNode *
ensure_place (KilnNameGraph *self, const KilnPlace *place)
{
  const KilnScopeFile *file = kiln_scope_find_file (self->reading->scope, place->path);

  return file != NULL ? ensure_node (self, file, kiln_place_get_position (place)) : NULL;
}

static void
join (KilnNode *node, KilnNode *other, EdgeKind kind)
{
  if (node == other)
    return;
  g_array_append_vals (node->edges, &(Edge){ other, kind }, 1);
  g_array_append_vals (other->edges, &(Edge){ node, kind == EDGE_USES ? EDGE_USED_BY : kind }, 1);
}

static void
add_words (KilnNameGraph *self, const KilnScopeFile *file, const GArray *words)
{
  for (guint i = 0; i < words->len; i++)
    {
      const KilnWord *word = &g_array_index (words, KilnWord, i);
      KilnNode *node = ensure_node (self, file, word->position);

      node->start = word->start;
      node->context = word->context;
      node->is_in_macro = word->is_in_macro;
      if (word->context != KILN_CONTEXT_MACRO_PARAMETER)
        continue;

      join (node,
            ensure_node (self, file, g_array_index (words, KilnWord, word->parameter).position),
            EDGE_USES);
      node->is_declaration = node->is_parameter = word->parameter == i;
      node->kind = KILN_SYMBOL_MACRO;
      node->scope_file = file;
    }
}

static void
add_declaration (Linker *self, KilnNode *node, const KilnUse *use)
{
  node->is_declaration = TRUE;
  node->kind = use->kind;
  node->is_parameter = use->role == KILN_ROLE_PARAMETER;
  node->function = use->function;
  node->scope_file = kiln_scope_find_file (self->graph->reading->scope, use->scope_start.path);
  node->scope_lines = (KilnLineRange){ use->scope_start.line, use->scope_last_line };

  /* clang visits a struct again for its typedef. */
  if (use->kind == KILN_SYMBOL_MEMBER && g_ptr_array_find (self->declarations, node, NULL))
    return;
  g_ptr_array_add (self->declarations, node);
  if (use->role == KILN_ROLE_SAMPLER)
    g_ptr_array_add (self->samplers, node);
}

/* clang declares a built-in function at its first call, but reports no declaration there. */
static KilnNode *
find_target (Linker *self, const KilnUse *use)
{
  KilnNode *target = ensure_place (self->graph, &use->declaration);

  if (target == NULL ||
      (use->kind == KILN_SYMBOL_FUNCTION && !target->is_declaration && !target->is_made_up))
    return self->graph->builtin;
  return target;
}

static void
add_use (Linker *self, const KilnUse *use)
{
  KilnNode *node = ensure_place (self->graph, &use->place);
  gboolean declares = use->role == KILN_ROLE_DECLARATION || use->role == KILN_ROLE_PARAMETER ||
                      use->role == KILN_ROLE_SAMPLER;

  if (use->role == KILN_ROLE_MACRO)
    {
      self->defines_macro = TRUE;
      if (node == NULL)
        join (self->macro, use->place.path != NULL ? self->graph->builtin : self->graph->option,
              EDGE_SAME);
    }
  else if (node != NULL && use->role != KILN_ROLE_READ)
    {
      /* The name may also be split by a continued line. */
      node->is_made_up |= use->role == KILN_ROLE_MADE_UP || node->start == NULL;
      if (declares)
        add_declaration (self, node, use);
      join (node, find_target (self, use), declares ? EDGE_SAME : EDGE_USES);
      g_hash_table_remove (self->unresolved, node);
    }
}

static void
note_read_place (Linker *self, const KilnUse *use)
{
  KilnNode *node = kiln_name_graph_find (
      self->graph, kiln_scope_find_file (self->graph->reading->scope, use->place.path),
      kiln_place_get_position (&use->place));

  if (node != NULL)
    {
      node->is_read = TRUE;
      g_hash_table_add (self->unresolved, node);
    }
}

/* A later declaration is an inner one, and hides the earlier. */
static void
link_samplers (Linker *self)
{
  GHashTableIter nodes;
  KilnNode *node;

  g_hash_table_iter_init (&nodes, self->unresolved);
  while (!self->defines_macro && g_hash_table_iter_next (&nodes, (gpointer *) &node, NULL))
    for (guint i = self->samplers->len; node->context == KILN_CONTEXT_CODE && i-- > 0;)
      {
        KilnNode *sampler = self->samplers->pdata[i];

        if (sampler->scope_file == NULL || kiln_node_has_in_scope (sampler, node))
          {
            join (node, sampler, EDGE_USES);
            break;
          }
      }
}

/* clang keeps no record of the macros that other macros expand, so this goes by the text. A
 * directive means the macro even in an inactive branch. */
static void
link_macro (Linker *self)
{
  gboolean has_define = FALSE;

  for (guint i = 0; i < self->program->files->len; i++)
    {
      const KilnScopeFile *file = self->program->files->pdata[i];
      const GArray *words = self->graph->reading->words->pdata[file->index];

      for (guint j = 0; words != NULL && j < words->len; j++)
        {
          KilnNode *node =
              kiln_name_graph_find (self->graph, file, g_array_index (words, KilnWord, j).position);

          if (node->context == KILN_CONTEXT_DEFINE)
            {
              has_define = node->is_declaration = TRUE;
              node->kind = KILN_SYMBOL_MACRO;
              join (node, self->macro, EDGE_SAME);
            }
          else if (node->context == KILN_CONTEXT_TEST ||
                   (node->context <= KILN_CONTEXT_MEMBER && self->defines_macro &&
                    g_hash_table_contains (self->unresolved, node)))
            join (node, self->macro, EDGE_USES);
        }
    }
  if (!has_define && !self->defines_macro)
    join (self->macro, self->graph->option, EDGE_SAME);
}

/* A set-up may name one literal of a host file, as in "host.py:12". */
static gboolean
is_called (const KilnScopeProgram *program, const char *spelling)
{
  g_autofree char *base = g_path_get_basename (program->name);
  const char *names[] = { program->name, base };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_has_prefix (spelling, names[i]) && strchr (":", spelling[strlen (names[i])]) != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
is_launched_by (const Linker *self, const KilnSetupWord *word)
{
  const KilnScope *scope = self->graph->reading->scope;
  const KilnScopeProgram *first = scope->programs->pdata[0];

  if (self->program->reference_of != NULL)
    return g_strcmp0 (self->program->reference_of, word->run) == 0;
  if (word->program != NULL)
    return is_called (self->program,
                      word->program + (g_str_has_prefix (word->program, "./") ? 2 : 0));
  return !scope->has_default_program || g_str_equal (self->program->name, first->name);
}

static gboolean
is_meant_by (const KilnNode *node, const KilnSetupWord *word)
{
  if (word->mention == KILN_MENTION_PARAMETER)
    return node->is_parameter && node->kind == KILN_SYMBOL_KERNEL &&
           (word->kernel == NULL || g_str_equal (word->kernel, node->function));
  return !node->is_parameter && node->scope_file == NULL &&
         ((word->mention == KILN_MENTION_KERNEL && node->kind == KILN_SYMBOL_KERNEL) ||
          (word->mention == KILN_MENTION_TYPE && node->kind == KILN_SYMBOL_TYPE) ||
          (word->mention == KILN_MENTION_FIELD && node->kind == KILN_SYMBOL_MEMBER));
}

/* If several structs have the field, the word stays unresolved. */
static void
link_setup_word (Linker *self, const KilnSetupWord *word, KilnNode *node)
{
  g_autoptr (GPtrArray) meant = g_ptr_array_new ();

  if (word->mention == KILN_MENTION_MACRO && self->defines_macro)
    g_ptr_array_add (meant, self->macro);
  for (guint i = 0; i < self->declarations->len; i++)
    if (is_meant_by (self->declarations->pdata[i], word))
      g_ptr_array_add (meant, self->declarations->pdata[i]);

  for (guint i = 0; i < meant->len && (word->mention != KILN_MENTION_FIELD || meant->len == 1); i++)
    join (node, meant->pdata[i], EDGE_USES);
}

static void
link_program (KilnNameGraph *graph, guint index, const KilnScopeFile *project, GArray *setup_words)
{
  const KilnAnswer *answer = graph->reading->answers->pdata[index];
  g_autoptr (GHashTable) unresolved = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) declarations = g_ptr_array_new ();
  g_autoptr (GPtrArray) samplers = g_ptr_array_new ();
  Linker self = { graph,    graph->reading->scope->programs->pdata[index], unresolved, declarations,
                  samplers, add_placeless_node (graph, KILN_SYMBOL_MACRO) };

  for (guint i = 0; i < answer->uses->len; i++)
    if (g_array_index (answer->uses, KilnUse, i).role == KILN_ROLE_READ)
      note_read_place (&self, &g_array_index (answer->uses, KilnUse, i));
  for (guint i = 0; i < answer->uses->len; i++)
    add_use (&self, &g_array_index (answer->uses, KilnUse, i));
  link_samplers (&self);
  link_macro (&self);

  for (guint i = 0; setup_words != NULL && i < setup_words->len; i++)
    {
      const KilnSetupWord *word = &g_array_index (setup_words, KilnSetupWord, i);

      if (is_launched_by (&self, word))
        link_setup_word (&self, word, kiln_name_graph_find (graph, project, word->position));
    }
}

static GArray *
add_setup_words (KilnNameGraph *self, const KilnScopeFile *project)
{
  GArray *words =
      kiln_setup_words_find (kiln_reading_get_text (self->reading, project), self->reading->name);

  for (guint i = 0; i < words->len; i++)
    {
      const KilnSetupWord *word = &g_array_index (words, KilnSetupWord, i);
      KilnNode *node = ensure_node (self, project, word->position);

      node->start = word->start;
      node->is_read = TRUE;
      node->context = word->mention == KILN_MENTION_COMMENT  ? KILN_CONTEXT_COMMENT
                      : word->mention == KILN_MENTION_FIELD  ? KILN_CONTEXT_MEMBER
                      : word->mention == KILN_MENTION_OPTION ? KILN_CONTEXT_DEFINE
                                                             : KILN_CONTEXT_CODE;
      if (word->mention == KILN_MENTION_OPTION)
        {
          node->is_declaration = TRUE;
          node->kind = KILN_SYMBOL_MACRO;
          join (node, self->option, EDGE_SAME);
        }
      else if (word->mention == KILN_MENTION_MACRO &&
               kiln_scope_program_defines (self->reading->scope->programs->pdata[0],
                                           self->reading->name))
        join (node, self->option, EDGE_USES);
    }
  return words;
}

KilnNameGraph *
kiln_name_graph_new (const KilnReading *reading)
{
  KilnNameGraph *self = g_new (KilnNameGraph, 1);
  const KilnScope *scope = reading->scope;
  const KilnScopeFile *project = kiln_scope_find_file (scope, scope->project_path);
  g_autoptr (GArray) setup_words = NULL;

  *self = (KilnNameGraph){ reading, g_ptr_array_new_with_free_func ((GDestroyNotify) node_free),
                           g_hash_table_new (hash_place, is_same_place) };
  self->builtin = add_placeless_node (self, KILN_SYMBOL_BUILTIN);
  self->option = add_placeless_node (self, KILN_SYMBOL_MACRO);

  for (guint i = 0; i < reading->words->len; i++)
    if (reading->words->pdata[i] != NULL)
      add_words (self, scope->files->pdata[i], reading->words->pdata[i]);
  if (project != NULL)
    setup_words = add_setup_words (self, project);
  for (guint i = 0; i < reading->answers->len; i++)
    if (reading->answers->pdata[i] != NULL)
      link_program (self, i, project, setup_words);
  return self;
}

void
kiln_name_graph_free (KilnNameGraph *self)
{
  g_hash_table_unref (self->places);
  g_ptr_array_unref (self->nodes);
  g_free (self);
}

/* Adds to @group and @queue the nodes that an edge of @kind leads to from @node. */
static void
follow (const KilnNode *node, EdgeKind kind, GHashTable *group, GPtrArray *queue)
{
  for (guint i = 0; i < node->edges->len; i++)
    {
      const Edge *edge = &g_array_index (node->edges, Edge, i);

      if (edge->kind == kind && g_hash_table_add (group, edge->other))
        g_ptr_array_add (queue, edge->other);
    }
}

GHashTable *
kiln_node_dup_group (KilnNode *start, KilnReach reach)
{
  GHashTable *group = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  guint n_declarations;

  g_hash_table_add (group, start);
  g_ptr_array_add (queue, start);
  follow (start, EDGE_USES, group, queue);
  for (guint i = 0; i < queue->len; i++)
    for (EdgeKind kind = 0; kind <= (reach == KILN_REACH_TIED ? EDGE_USED_BY : EDGE_SAME); kind++)
      follow (queue->pdata[i], kind, group, queue);

  n_declarations = queue->len;
  for (guint i = 0; i < n_declarations; i++)
    follow (queue->pdata[i], EDGE_USED_BY, group, queue);
  return group;
}

void
kiln_node_group_add_to (GHashTable *group, GHashTable *set)
{
  GHashTableIter nodes;
  gpointer node;

  g_hash_table_iter_init (&nodes, group);
  while (g_hash_table_iter_next (&nodes, &node, NULL))
    g_hash_table_add (set, node);
}

KilnNode *
kiln_name_graph_find_declaration (const KilnNameGraph *self, GHashTable *group)
{
  for (guint i = 0; i < self->nodes->len; i++)
    {
      KilnNode *node = self->nodes->pdata[i];

      if (node->is_declaration && g_hash_table_contains (group, node))
        return node;
    }
  return NULL;
}

char *
kiln_node_dup_place (const KilnNode *self)
{
  return g_strdup_printf ("%s:%u:%u", self->file->name, self->position.line,
                          self->position.character);
}

char *
kiln_node_describe (const KilnNode *self)
{
  static const char *const kinds[KILN_N_SYMBOL_KINDS] = {
    [KILN_SYMBOL_KERNEL] = NC_ ("symbol", "kernel"),
    [KILN_SYMBOL_FUNCTION] = NC_ ("symbol", "function"),
    [KILN_SYMBOL_BUILTIN] = NC_ ("symbol", "built-in"),
    [KILN_SYMBOL_VARIABLE] = NC_ ("symbol", "variable"),
    [KILN_SYMBOL_MEMBER] = NC_ ("symbol", "field"),
    [KILN_SYMBOL_CONSTANT] = NC_ ("symbol", "constant"),
    [KILN_SYMBOL_TYPE] = NC_ ("symbol", "type"),
    [KILN_SYMBOL_MACRO] = NC_ ("symbol", "macro"),
    [KILN_SYMBOL_KEYWORD] = NC_ ("symbol", "label"),
  };

  if (self->is_parameter && self->kind == KILN_SYMBOL_MACRO)
    return g_strdup (_ ("parameter of a macro"));
  if (self->is_parameter)
    return g_strdup_printf (_ ("parameter of %s"), self->function);
  if (self->kind == KILN_SYMBOL_VARIABLE && self->scope_file != NULL)
    return g_strdup_printf (_ ("variable in %s"), self->function);
  return g_strdup (kinds[self->kind] != NULL ? g_dpgettext2 (NULL, "symbol", kinds[self->kind])
                                             : "");
}
