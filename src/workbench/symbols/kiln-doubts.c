#include "config.h"

#include "workbench/symbols/kiln-doubts.h"

#include <glib/gi18n.h>

#include "core/source/kiln-lexer.h"

/* An Extent is where a place can mean the symbol. */
typedef struct
{
  const KilnReferences *references;
  GPtrArray *locals; /* These are the declarations inside functions. */
  GHashTable *files; /* The symbol's other declarations can be seen in these. */
  gboolean is_field;
  gboolean is_macro;
  gboolean is_kernel;
  gboolean is_kernel_parameter;
} Extent;

static void
note_declaration (Extent *self, KilnNode *node)
{
  self->is_field |= node->kind == KILN_SYMBOL_MEMBER;
  self->is_macro |= node->kind == KILN_SYMBOL_MACRO;
  self->is_kernel |= node->kind == KILN_SYMBOL_KERNEL && !node->is_parameter;
  self->is_kernel_parameter |= node->kind == KILN_SYMBOL_KERNEL && node->is_parameter;
  if (node->scope_file != NULL)
    g_ptr_array_add (self->locals, node);
}

static void
add_programs_of (Extent *self, GHashTable *homes)
{
  const KilnScope *scope = self->references->scope;

  for (guint i = 0; i < scope->programs->len; i++)
    {
      const KilnScopeProgram *program = scope->programs->pdata[i];
      gboolean is_reached = FALSE;

      for (guint j = 0; j < program->files->len && !is_reached; j++)
        is_reached = g_hash_table_contains (homes, program->files->pdata[j]);
      for (guint j = 0; j < program->files->len && is_reached; j++)
        g_hash_table_add (self->files, program->files->pdata[j]);
    }
}

/* Returns the end of a file's name, which is all of it unless it has unusual characters. */
static char *
dup_name_around (const char *text, const char *dot)
{
  const char *start = dot;

  while (start > text && (kiln_lexer_is_word_char (start[-1]) || start[-1] == '-'))
    start--;
  return g_strndup (start, dot - start + 1 + strspn (dot + 1, G_CSET_a_2_z G_CSET_A_2_Z));
}

/* Maps each file name that stands in some text to the KilnScopeFiles that have it. */
static GHashTable *
index_mentions (const KilnScope *scope)
{
  GHashTable *index =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < scope->files->len; i++)
    {
      KilnScopeFile *file = scope->files->pdata[i];

      for (const char *dot = file->text; (dot = strchr (dot, '.')) != NULL; dot++)
        {
          const char *end = dot + 1 + strspn (dot + 1, G_CSET_a_2_z G_CSET_A_2_Z);
          g_autofree char *name = NULL;

          if (end == dot + 1 || strchr ("\"'>)", *end) == NULL)
            continue;
          name = dup_name_around (file->text, dot);
          if (!g_hash_table_contains (index, name))
            g_hash_table_insert (index, g_strdup (name), g_ptr_array_new ());
          g_ptr_array_add (g_hash_table_lookup (index, name), file);
        }
    }
  return index;
}

/* Nothing tells the include paths of a neighbour, so a mention of the file's name must do. That
 * also finds the host program which loads a source. */
static void
add_neighbours_of (Extent *self, GHashTable *homes)
{
  g_autoptr (GHashTable) mentions = index_mentions (self->references->scope);
  g_autoptr (GList) first = g_hash_table_get_keys (homes);
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();

  for (const GList *link = first; link != NULL; link = link->next)
    g_ptr_array_add (queue, link->data);

  for (guint i = 0; i < queue->len; i++)
    {
      const char *path = ((KilnScopeFile *) queue->pdata[i])->name;
      const char *dot = strrchr (path, '.');
      g_autofree char *name = dot != NULL ? dup_name_around (path, dot) : NULL;
      const GPtrArray *files = name != NULL ? g_hash_table_lookup (mentions, name) : NULL;

      for (guint j = 0; files != NULL && j < files->len; j++)
        {
          KilnScopeFile *file = files->pdata[j];

          if (g_hash_table_add (homes, file))
            g_ptr_array_add (queue, file);
          if (file->role == KILN_SCOPE_NEIGHBOUR)
            g_hash_table_add (self->files, file);
        }
    }
}

static void
measure (Extent *self)
{
  const KilnReferences *references = self->references;
  const KilnScopeFile *project =
      kiln_scope_find_file (references->scope, references->scope->project_path);
  g_autoptr (GHashTable) homes = g_hash_table_new (NULL, NULL);
  guint n_declarations = 0;
  GHashTableIter nodes;
  KilnNode *node;

  g_hash_table_iter_init (&nodes, references->group);
  while (g_hash_table_iter_next (&nodes, (gpointer *) &node, NULL))
    {
      n_declarations += node->is_declaration;
      if (node->is_declaration)
        note_declaration (self, node);
      if (node->file != NULL && node->file != project)
        g_hash_table_add (homes, (gpointer) node->file);
    }
  self->is_macro |= g_hash_table_contains (references->group, references->graph->option);

  if (project != NULL && self->is_kernel_parameter)
    g_hash_table_add (self->files, (gpointer) project);
  if (n_declarations > 0 && n_declarations == self->locals->len)
    return;
  if (project != NULL)
    g_hash_table_add (self->files, (gpointer) project);
  add_programs_of (self, homes);
  add_neighbours_of (self, homes);
}

static gboolean
is_within (const Extent *self, const KilnNode *node)
{
  for (guint i = 0; i < self->locals->len; i++)
    if (kiln_node_has_in_scope (self->locals->pdata[i], node))
      return TRUE;
  return g_hash_table_contains (self->files, node->file);
}

/* A #define in an inactive branch may be the other way to declare a function. */
static gboolean
means_something_else (const Extent *self, const KilnNode *node)
{
  if (node->context == KILN_CONTEXT_MACRO_PARAMETER ||
      (kiln_node_is_resolved (node) && (node->is_read || self->is_macro)))
    return TRUE;
  if (node->context != KILN_CONTEXT_MEMBER || self->is_macro)
    return FALSE;

  /* clang keeps no name for the component of a vector. */
  return !self->is_field ||
         (node->is_read && !node->is_in_macro && node->file->role == KILN_SCOPE_SOURCE &&
          g_regex_match_simple ("^([xyzw]{1,4}|[rgba]{1,4}|[sS][0-9a-fA-F]+|lo|hi|even|odd)$",
                                self->references->name, 0, 0));
}

static KilnOccurrenceKind
classify (const KilnNode *node)
{
  if (node->file->role == KILN_SCOPE_NEIGHBOUR || node->context == KILN_CONTEXT_HOST)
    return node->context == KILN_CONTEXT_COMMENT ? KILN_OCCURRENCE_COMMENT : KILN_OCCURRENCE_OTHER;
  if (node->context == KILN_CONTEXT_COMMENT)
    return KILN_OCCURRENCE_COMMENT;
  if (node->context == KILN_CONTEXT_STRING)
    return KILN_OCCURRENCE_STRING;
  return node->is_read ? KILN_OCCURRENCE_UNRESOLVED : KILN_OCCURRENCE_INACTIVE;
}

/* What may be code comes before comments and strings. */
static int
compare_doubts (gconstpointer a, gconstpointer b)
{
  int order = kiln_occurrence_may_be_code (b) - kiln_occurrence_may_be_code (a);

  return order != 0 ? order : kiln_occurrence_compare (a, b);
}

static void
warn_of_errors (KilnReferences *self)
{
  for (guint i = 0; i < self->reading->answers->len; i++)
    {
      const KilnAnswer *answer = self->reading->answers->pdata[i];
      const KilnScopeProgram *program = self->scope->programs->pdata[i];

      for (guint j = 0; answer != NULL && j < answer->diagnostics->len; j++)
        if (((KilnDiagnostic *) answer->diagnostics->pdata[j])->severity == KILN_SEVERITY_ERROR)
          {
            g_ptr_array_add (
                self->warnings,
                g_strdup_printf (
                    _ ("clang finds errors in %s, so some uses may be listed as unresolved."),
                    program->name));
            return;
          }
    }
}

void
kiln_doubts_add (KilnReferences *references)
{
  g_autoptr (GArray) doubts = g_array_new (FALSE, FALSE, sizeof (KilnOccurrence));
  g_autoptr (GPtrArray) locals = g_ptr_array_new ();
  g_autoptr (GHashTable) files = g_hash_table_new (NULL, NULL);
  Extent extent = { references, locals, files };
  const KilnScopeFile *neighbour = NULL;
  gboolean has_unresolved = FALSE;

  measure (&extent);
  for (guint i = 0; i < references->graph->nodes->len; i++)
    {
      const KilnNode *node = references->graph->nodes->pdata[i];
      KilnOccurrence doubt;

      if (node->start == NULL || g_hash_table_contains (references->group, node) ||
          !is_within (&extent, node) || means_something_else (&extent, node))
        continue;

      doubt = (KilnOccurrence){ classify (node), node->file, node->position, node->start,
                                strlen (references->name) };
      g_array_append_val (doubts, doubt);
      has_unresolved |= doubt.kind == KILN_OCCURRENCE_UNRESOLVED;
      if (neighbour == NULL && node->file->role == KILN_SCOPE_NEIGHBOUR &&
          doubt.kind == KILN_OCCURRENCE_OTHER)
        neighbour = node->file;
    }
  g_array_sort (doubts, compare_doubts);
  g_array_append_vals (references->occurrences, doubts->data, doubts->len);

  if (has_unresolved)
    warn_of_errors (references);
  if (neighbour != NULL)
    g_ptr_array_add (
        references->warnings,
        g_strdup_printf (
            _ ("Files that are not part of this project, such as %s, seem to use the symbol too."),
            neighbour->name));
}
