#include "config.h"

#include "workbench/symbols/kiln-references.h"

#include <glib/gi18n.h>

#include "engine/processes/kiln-task.h"
#include "workbench/symbols/kiln-doubts.h"

#define MAX_CHOICES 20

typedef struct
{
  KilnScope *scope;
  KilnSymbolQuery query;
  KilnReach reach;
} Request;

G_DEFINE_QUARK (KilnSymbolError, kiln_symbol_error)

KilnReferences *
kiln_references_ref (KilnReferences *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_references (gpointer data)
{
  KilnReferences *self = data;

  g_clear_pointer (&self->group, g_hash_table_unref);
  g_clear_pointer (&self->graph, kiln_name_graph_free);
  g_clear_pointer (&self->reading, kiln_reading_free);
  g_ptr_array_unref (self->warnings);
  g_array_unref (self->occurrences);
  g_free (self->description);
  kiln_scope_unref (self->scope);
}

void
kiln_references_unref (KilnReferences *self)
{
  g_atomic_rc_box_release_full (self, clear_references);
}

/* The name may stand in a comment or in a number before it stands in the code. */
static const char *
find_in_line (const KilnScopeFile *file, const char *line_start, const char *name)
{
  g_autoptr (GArray) words = kiln_words_find (file->path, file->text, name);
  const char *line_end = strchrnul (line_start, '\n');

  for (guint i = 0; i < words->len; i++)
    {
      const KilnWord *word = &g_array_index (words, KilnWord, i);

      if (word->start >= line_start && word->start < line_end &&
          word->context < KILN_CONTEXT_COMMENT)
        return word->start;
    }
  return kiln_word_find_next (file->text, line_start, name);
}

/* Returns the name that @query means in @file, and sets @position to its start. */
static char *
dup_name_at (const KilnScopeFile *file,
             const KilnSymbolQuery *query,
             KilnPosition *position,
             GError **error)
{
  KilnTextWalk walk = KILN_TEXT_WALK_INIT (file->text);
  const char *point = kiln_text_walk_to_position (
      &walk, (KilnPosition){ query->place.line, MAX (query->place.character, 1) });
  char *name;

  if (point != NULL && query->name != NULL)
    point = find_in_line (file, point, query->name);
  name = point != NULL ? kiln_word_dup_around (file->text, &point) : NULL;
  walk = KILN_TEXT_WALK_INIT (file->text);
  if (name != NULL &&
      (*position = kiln_text_walk_to_point (&walk, point)).line == query->place.line)
    return name;

  g_free (name);
  if (query->name != NULL)
    g_set_error (error, KILN_SYMBOL_ERROR, KILN_SYMBOL_ERROR_UNKNOWN,
                 _ ("Line %u of %s has no “%s”."), query->place.line, file->name, query->name);
  else
    g_set_error (error, KILN_SYMBOL_ERROR, KILN_SYMBOL_ERROR_UNKNOWN,
                 _ ("There is no name at %s:%u:%u."), file->name, query->place.line,
                 query->place.character);
  return NULL;
}

static void
rebuild_graph (KilnReferences *self)
{
  g_clear_pointer (&self->graph, kiln_name_graph_free);
  self->graph = kiln_name_graph_new (self->reading);
}

/* Returns the set of files that the group has places in, or NULL if any program may have more. */
static GHashTable *
dup_group_files (KilnReferences *self)
{
  g_autoptr (GHashTable) files = g_hash_table_new (NULL, NULL);
  GHashTableIter nodes;
  KilnNode *node;

  g_hash_table_iter_init (&nodes, self->group);
  while (g_hash_table_iter_next (&nodes, (gpointer *) &node, NULL))
    if (node == self->graph->builtin || node == self->graph->option ||
        (node->file != NULL && node->file->role == KILN_SCOPE_PROJECT))
      return NULL;
    else if (node->file != NULL)
      g_hash_table_add (files, (gpointer) node->file);
  return g_steal_pointer (&files);
}

/* Only the programs that share a file with the symbol are parsed, so a local costs one parse. */
static gboolean
grow_group (KilnReferences *self,
            const KilnScopeFile *file,
            KilnPosition position,
            KilnReach reach,
            KilnClangPool *pool,
            GCancellable *cancellable,
            GError **error)
{
  for (guint n_asked = 1; n_asked > 0;)
    {
      g_autoptr (GHashTable) files = NULL;

      rebuild_graph (self);
      self->start = kiln_name_graph_find (self->graph, file, position);
      if (self->start == NULL)
        return TRUE;

      g_clear_pointer (&self->group, g_hash_table_unref);
      self->group = kiln_node_dup_group (self->start, reach);
      files = dup_group_files (self);
      if (!kiln_reading_ask (self->reading, pool, files, &n_asked, cancellable, error))
        return FALSE;
    }
  return TRUE;
}

static void
refuse_unresolved (const KilnNode *node, const char *name, GError **error)
{
  gboolean is_code =
      node != NULL && node->context < KILN_CONTEXT_COMMENT && node->file->role == KILN_SCOPE_SOURCE;

  g_set_error (
      error, KILN_SYMBOL_ERROR, KILN_SYMBOL_ERROR_UNKNOWN,
      !is_code ? _ ("“%s” is not a symbol of a program here. Choose a place in the code.")
      : !node->is_read
          ? _ ("clang does not read this “%s”, because it is in an inactive branch. Choose another of its places, or options that turn the branch on.")
          : _ ("clang finds no declaration of this “%s”. It may be a keyword or a vector’s component, or stand in an unused macro or in code with errors."),
      name);
}

static gboolean
find_by_place (KilnReferences *self,
               const KilnSymbolQuery *query,
               KilnReach reach,
               KilnClangPool *pool,
               GCancellable *cancellable,
               GError **error)
{
  const KilnScopeFile *file = kiln_scope_find_file (self->scope, query->place.path);
  g_autofree char *name = NULL;
  KilnPosition position;

  if (file == NULL || file->role == KILN_SCOPE_NEIGHBOUR)
    {
      name = g_filename_display_basename (query->place.path);
      g_set_error (error, KILN_SYMBOL_ERROR, KILN_SYMBOL_ERROR_UNKNOWN,
                   _ ("No program of the project reads %s."), name);
      return FALSE;
    }
  if ((name = dup_name_at (file, query, &position, error)) == NULL)
    return FALSE;

  self->reading = kiln_reading_new (self->scope, name);
  if (!grow_group (self, file, position, reach, pool, cancellable, error))
    return FALSE;
  if (self->start != NULL && kiln_node_is_resolved (self->start))
    return TRUE;

  refuse_unresolved (self->start, name, error);
  return FALSE;
}

/* Returns a node for each symbol of the name, which is its declaration if it has one. */
static GPtrArray *
list_symbols (KilnNameGraph *graph, KilnReach reach)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *symbols = g_ptr_array_new ();

  for (int declared = TRUE; declared >= FALSE; declared--)
    for (guint i = 0; i < graph->nodes->len; i++)
      {
        KilnNode *node = graph->nodes->pdata[i];
        g_autoptr (GHashTable) group = NULL;

        if (node->file == NULL || node->file->role == KILN_SCOPE_NEIGHBOUR ||
            node->is_declaration != declared || !kiln_node_is_resolved (node) ||
            g_hash_table_contains (seen, node))
          continue;

        g_ptr_array_add (symbols, node);
        group = kiln_node_dup_group (node, reach);
        kiln_node_group_add_to (group, seen);
      }
  return symbols;
}

static void
refuse_ambiguous (const char *name, GPtrArray *symbols, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < MIN (symbols->len, MAX_CHOICES); i++)
    {
      const KilnNode *node = symbols->pdata[i];
      g_autofree char *place = kiln_node_dup_place (node);
      g_autofree char *description = node->is_declaration ? kiln_node_describe (node) : NULL;

      g_string_append_printf (list, "\n  %s  %s", place, description != NULL ? description : "");
    }
  if (symbols->len > MAX_CHOICES)
    g_string_append (list, "\n  …");
  g_set_error (error, KILN_SYMBOL_ERROR, KILN_SYMBOL_ERROR_UNKNOWN,
               ngettext ("%u symbol is called “%s”. Give its place:%s",
                         "%u symbols are called “%s”. Give the place of one:%s", symbols->len),
               symbols->len, name, list->str);
}

static gboolean
find_by_name (KilnReferences *self,
              const char *name,
              KilnReach reach,
              KilnClangPool *pool,
              GCancellable *cancellable,
              GError **error)
{
  g_autoptr (GPtrArray) symbols = NULL;
  guint n_asked;

  self->reading = kiln_reading_new (self->scope, name);
  if (!kiln_reading_ask (self->reading, pool, NULL, &n_asked, cancellable, error))
    return FALSE;

  rebuild_graph (self);
  symbols = list_symbols (self->graph, reach);
  if (symbols->len == 0)
    g_set_error (error, KILN_SYMBOL_ERROR, KILN_SYMBOL_ERROR_UNKNOWN,
                 _ ("No symbol is called “%s” in the code that clang reads."), name);
  else if (symbols->len > 1)
    refuse_ambiguous (name, symbols, error);
  else
    {
      self->start = symbols->pdata[0];
      self->group = kiln_node_dup_group (self->start, reach);
    }
  return symbols->len == 1;
}

static void
list_sure_occurrences (KilnReferences *self)
{
  for (guint i = 0; i < self->graph->nodes->len; i++)
    {
      const KilnNode *node = self->graph->nodes->pdata[i];
      KilnOccurrence found = { KILN_OCCURRENCE_USE, node->file, node->position, node->start,
                               strlen (self->name) };

      if (node->file == NULL || !g_hash_table_contains (self->group, node))
        continue;

      if (node->start == NULL)
        {
          KilnTextWalk walk = KILN_TEXT_WALK_INIT (node->file->text);

          kiln_text_walk_to_position (&walk, node->position);
          found = (KilnOccurrence){ KILN_OCCURRENCE_MADE_UP, node->file, node->position, walk.at };
        }
      else if (node->file->role == KILN_SCOPE_PROJECT)
        found.kind = KILN_OCCURRENCE_PROJECT;
      else if (node->is_declaration)
        found.kind = KILN_OCCURRENCE_DECLARATION;
      g_array_append_val (self->occurrences, found);
    }
  g_array_sort (self->occurrences, kiln_occurrence_compare);
}

static char *
describe (KilnReferences *self)
{
  g_autoptr (GHashTable) symbol = kiln_node_dup_group (self->start, KILN_REACH_SYMBOL);
  const KilnNode *declaration = kiln_name_graph_find_declaration (self->graph, symbol);

  if (declaration == NULL && g_hash_table_contains (symbol, self->graph->builtin))
    declaration = self->graph->builtin;
  else if (declaration == NULL && g_hash_table_contains (symbol, self->graph->option))
    declaration = self->graph->option;
  return declaration != NULL ? kiln_node_describe (declaration) : g_strdup (_ ("made by a macro"));
}

static gboolean
check_name (const char *name, GError **error)
{
  const char *start = name;
  g_autofree char *word =
      g_utf8_validate (name, -1, NULL) ? kiln_word_dup_around (name, &start) : NULL;
  g_autofree char *shown = g_utf8_make_valid (name, -1);

  if (g_strcmp0 (word, name) == 0)
    return TRUE;
  g_set_error (error, KILN_SYMBOL_ERROR, KILN_SYMBOL_ERROR_UNKNOWN,
               _ ("“%s” is neither a name nor a place such as blur.cl:12:5."), shown);
  return FALSE;
}

static KilnReferences *
find (KilnScope *scope,
      const KilnSymbolQuery *query,
      KilnReach reach,
      GCancellable *cancellable,
      GError **error)
{
  g_autoptr (KilnClangPool) pool = kiln_clang_pool_new (&scope->progress, error);
  g_autoptr (KilnReferences) self = NULL;

  if (pool == NULL || (query->name != NULL && !check_name (query->name, error)) ||
      !kiln_scope_load (scope, cancellable, error))
    return NULL;
  kiln_scope_load_neighbours (scope, cancellable);

  self = g_atomic_rc_box_new0 (KilnReferences);
  self->scope = kiln_scope_ref (scope);
  self->occurrences = g_array_new (FALSE, FALSE, sizeof (KilnOccurrence));
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  if (query->place.path != NULL
          ? !find_by_place (self, query, reach, pool, cancellable, error)
          : !find_by_name (self, query->name, reach, pool, cancellable, error))
    return NULL;

  self->name = self->reading->name;
  self->description = describe (self);
  list_sure_occurrences (self);
  kiln_doubts_add (self);
  return g_steal_pointer (&self);
}

static void
request_free (Request *request)
{
  kiln_scope_unref (request->scope);
  kiln_place_clear (&request->query.place);
  g_free ((char *) request->query.name);
  g_free (request);
}

static void
find_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  GError *error = NULL;
  KilnReferences *found =
      find (request->scope, &request->query, request->reach, cancellable, &error);

  if (found != NULL)
    g_task_return_pointer (task, found, (GDestroyNotify) kiln_references_unref);
  else
    g_task_return_error (task, error);
}

void
kiln_references_find_async (KilnScope *scope,
                            const KilnSymbolQuery *query,
                            KilnReach reach,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Request request = { kiln_scope_ref (scope), *query, reach };

  request.query.place.path = g_strdup (query->place.path);
  request.query.name = g_strdup (query->name);
  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), (GDestroyNotify) request_free);
  kiln_task_run_at_full_priority (task, find_in_thread);
}

KilnReferences *
kiln_references_find_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

char *
kiln_references_summarize (const KilnReferences *self)
{
  guint n_sure = 0, n_files = 0, n_doubtful;
  const KilnScopeFile *last = NULL;
  g_autofree char *sure = NULL;

  for (guint i = 0; i < self->occurrences->len; i++)
    {
      const KilnOccurrence *found = &g_array_index (self->occurrences, KilnOccurrence, i);

      if (kiln_occurrence_is_doubtful (found))
        break;
      n_sure++;
      n_files += found->file != last;
      last = found->file;
    }

  sure = kiln_describe_extent (n_sure, n_files);
  n_doubtful = self->occurrences->len - n_sure;
  if (n_doubtful == 0)
    return g_steal_pointer (&sure);
  /* Translators: the first is such as “12 places in 3 files” */
  return g_strdup_printf (
      ngettext ("%s, and %u doubtful place", "%s, and %u doubtful places", n_doubtful), sure,
      n_doubtful);
}
