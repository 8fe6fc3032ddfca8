#include "config.h"

#include "workbench/symbols/kiln-rename-check.h"

#include <glib/gi18n.h>

#include "core/source/kiln-builtin-names.h"
#include "engine/processes/kiln-task.h"
#include "workbench/symbols/kiln-new-name.h"

/* A Trial is a rename that has been carried out in memory. */
typedef struct
{
  const KilnReferences *references;
  KilnRenaming *renaming;
  GArray *chosen;       /* These KilnOccurrences are in order. */
  KilnReading *reading; /* This and the rest are about the new name in the new texts. */
  KilnNameGraph *graph;
  GHashTable *originals; /* This maps each renamed KilnNode to the node that it was. */
} Trial;

typedef struct
{
  KilnReferences *references;
  char *new_name;
  GArray *ticks;
} Request;

static void
trial_clear (Trial *self)
{
  g_clear_pointer (&self->originals, g_hash_table_unref);
  g_clear_pointer (&self->graph, kiln_name_graph_free);
  g_clear_pointer (&self->reading, kiln_reading_free);
  g_clear_pointer (&self->chosen, g_array_unref);
  g_clear_pointer (&self->renaming, kiln_renaming_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Trial, trial_clear)

static gboolean
check_place (const KilnReferences *self, const KilnOccurrence *place, GError **error)
{
  const KilnScopeFile *file = place->file;

  if (place->kind == KILN_OCCURRENCE_MADE_UP)
    return kiln_refuse_rename (
        error,
        _ ("At %s:%u, a macro puts “%s” together with ##, or takes it from the options. A rename cannot change that."),
        file->name, place->position.line, self->name);
  if (file->is_outside)
    return kiln_refuse_rename (
        error, _ ("The rename would change %s, which lies outside the project’s folder."),
        file->name);
  if (file->role == KILN_SCOPE_PROJECT && file->is_unsaved && !self->scope->is_lone)
    return kiln_refuse_rename (
        error, _ ("%s names “%s”, and has unsaved changes. Save the project first."), file->name,
        self->name);
  return TRUE;
}

static gboolean
has_stored_option (const KilnReferences *self)
{
  const KilnNameGraph *graph = self->graph;

  for (guint i = 0; i < graph->nodes->len; i++)
    {
      const KilnNode *node = graph->nodes->pdata[i];

      if (node->is_declaration && node->file->role == KILN_SCOPE_PROJECT &&
          g_hash_table_contains (self->group, node))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_defined_by_options (const KilnScope *scope, const KilnReading *asked, const char *name)
{
  for (guint i = 0; i < scope->programs->len; i++)
    if (asked->answers->pdata[i] != NULL &&
        kiln_scope_program_defines (scope->programs->pdata[i], name))
      return TRUE;
  return FALSE;
}

gboolean
kiln_rename_check_symbol (const KilnReferences *references, GError **error)
{
  gboolean is_option = g_hash_table_contains (references->group, references->graph->option);

  if (g_hash_table_contains (references->group, references->graph->builtin) ||
      (is_option && kiln_name_may_be_builtin (references->name) &&
       kiln_name_graph_find_declaration (references->graph, references->group) == NULL))
    return kiln_refuse_rename (error, _ ("“%s” is built into OpenCL C."), references->name);
  if (is_option && !has_stored_option (references) &&
      is_defined_by_options (references->scope, references->reading, references->name))
    return kiln_refuse_rename (
        error,
        _ ("“%s” is defined by an option that no project file holds, so a rename cannot change it there."),
        references->name);

  for (guint i = 0; i < references->occurrences->len; i++)
    {
      const KilnOccurrence *place = &g_array_index (references->occurrences, KilnOccurrence, i);

      if (!kiln_occurrence_is_doubtful (place) && !check_place (references, place, error))
        return FALSE;
    }
  return TRUE;
}

GArray *
kiln_rename_new_ticks (const KilnReferences *references)
{
  const GArray *all = references->occurrences;
  GArray *ticks = g_array_sized_new (FALSE, FALSE, sizeof (gboolean), all->len);

  for (guint i = 0; i < all->len; i++)
    {
      gboolean is_sure = !kiln_occurrence_is_doubtful (&g_array_index (all, KilnOccurrence, i));

      g_array_append_val (ticks, is_sure);
    }
  return ticks;
}

static gboolean
choose_places (Trial *self, GArray *ticks, GError **error)
{
  const GArray *all = self->references->occurrences;

  self->chosen = g_array_new (FALSE, FALSE, sizeof (KilnOccurrence));
  for (guint i = 0; i < all->len; i++)
    {
      const KilnOccurrence *place = &g_array_index (all, KilnOccurrence, i);

      if (kiln_occurrence_is_doubtful (place) && !g_array_index (ticks, gboolean, i))
        continue;
      if (!check_place (self->references, place, error))
        return FALSE;
      g_array_append_val (self->chosen, *place);
    }
  g_array_sort (self->chosen, kiln_occurrence_compare);
  return TRUE;
}

/* Fills the renaming, and returns the new text of each file of the scope, or NULL for it. */
static GPtrArray *
make_changes (Trial *self)
{
  const KilnScope *scope = self->references->scope;
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_set_size (texts, scope->files->len);
  for (guint i = 0; i < self->chosen->len;)
    {
      const KilnScopeFile *file = g_array_index (self->chosen, KilnOccurrence, i).file;
      KilnFileChange *change = kiln_renaming_add_change (self->renaming, file->path);

      for (; i < self->chosen->len && g_array_index (self->chosen, KilnOccurrence, i).file == file;
           i++)
        g_array_append_val (change->positions,
                            g_array_index (self->chosen, KilnOccurrence, i).position);
      change->before = kiln_renaming_checksum (file->text);
      texts->pdata[file->index] = kiln_renaming_rewrite (self->renaming, change, file->text, NULL);
      change->after = kiln_renaming_checksum (texts->pdata[file->index]);
    }
  return texts;
}

static gboolean
read_result (Trial *self, KilnClangPool *pool, GCancellable *cancellable, GError **error)
{
  const KilnReferences *old = self->references;
  g_autoptr (GHashTable) files = g_hash_table_new (NULL, NULL);
  g_autoptr (KilnRenaming) inverse = NULL;
  guint n_asked, next = 0;

  self->reading =
      kiln_reading_new_renamed (old->scope, self->renaming->new_name,
                                has_stored_option (old) ? old->name : NULL, make_changes (self));
  for (guint i = 0; i < self->chosen->len; i++)
    g_hash_table_add (files, (gpointer) g_array_index (self->chosen, KilnOccurrence, i).file);
  if (!kiln_reading_ask (self->reading, pool, has_stored_option (old) ? NULL : files, &n_asked,
                         cancellable, error))
    return FALSE;

  self->graph = kiln_name_graph_new (self->reading);
  self->originals = g_hash_table_new (NULL, NULL);
  inverse = kiln_renaming_new_inverse (self->renaming);
  for (guint i = 0; i < inverse->changes->len; i++)
    {
      const GArray *positions = ((KilnFileChange *) inverse->changes->pdata[i])->positions;

      for (guint j = 0; j < positions->len; j++)
        {
          const KilnOccurrence *place = &g_array_index (self->chosen, KilnOccurrence, next++);
          KilnNode *node = kiln_name_graph_find (self->graph, place->file,
                                                 g_array_index (positions, KilnPosition, j));

          if (node == NULL)
            return kiln_refuse_rename (error, _ ("At %s:%u, “%s” would mean something else."),
                                       place->file->name, place->position.line,
                                       self->renaming->new_name);
          g_hash_table_insert (self->originals, node,
                               kiln_name_graph_find (old->graph, place->file, place->position));
        }
    }
  return TRUE;
}

/* Returns the first place in @group that was not renamed, and prefers a declaration. */
static const KilnNode *
find_stranger (const Trial *self, GHashTable *group)
{
  const KilnNode *found = NULL;

  for (guint i = 0; i < self->graph->nodes->len; i++)
    {
      const KilnNode *node = self->graph->nodes->pdata[i];

      if (node->file != NULL && g_hash_table_contains (group, node) &&
          !g_hash_table_contains (self->originals, node) &&
          (found == NULL || (node->is_declaration && !found->is_declaration)))
        found = node;
    }
  return found;
}

static gboolean
refuse_clash (const Trial *self, const KilnNode *stranger, GError **error)
{
  g_autofree char *description = stranger->is_declaration ? kiln_node_describe (stranger) : NULL;

  if (description == NULL)
    return kiln_refuse_rename (
        error, _ ("The “%s” at %s:%u would come to mean the renamed symbol."),
        self->renaming->new_name, stranger->file->name, stranger->position.line);
  /* Translators: the second is such as “function” or “parameter of blur” */
  return kiln_refuse_rename (error, _ ("The name clashes with “%s” (%s) at %s:%u."),
                             self->renaming->new_name, description, stranger->file->name,
                             stranger->position.line);
}

static gboolean
was_sure (const Trial *self, const KilnNode *node)
{
  return g_hash_table_contains (self->references->group,
                                g_hash_table_lookup (self->originals, node));
}

/* clang leaves a redefinition out of its tree, and its error then tells the cause better than the
 * uses that are left. So this runs before the errors with @only_declared, and again after them. */
static gboolean
check_clashes (const Trial *self, gboolean only_declared, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  const char *name = self->renaming->new_name;

  if (is_defined_by_options (self->references->scope, self->reading, name))
    return kiln_refuse_rename (error, _ ("The options define a macro called “%s”."), name);

  for (guint i = 0; i < self->graph->nodes->len; i++)
    {
      KilnNode *node = self->graph->nodes->pdata[i];
      g_autoptr (GHashTable) group = NULL;
      const KilnNode *stranger;

      if (!was_sure (self, node) || g_hash_table_contains (seen, node))
        continue;
      group = kiln_node_dup_group (node, KILN_REACH_TIED);
      if ((stranger = find_stranger (self, group)) != NULL &&
          (stranger->is_declaration || !only_declared))
        return refuse_clash (self, stranger, error);
      kiln_node_group_add_to (group, seen);
    }
  return TRUE;
}

/* Returns the first error of @after that @before lacks, if there are more errors than there were.
 * An old error may change its words, since it can quote the name. */
static const KilnDiagnostic *
find_new_error (const KilnAnswer *before, const KilnAnswer *after)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  const KilnDiagnostic *first = NULL, *unknown = NULL;
  int growth = 0;

  for (guint i = 0; i < before->diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = before->diagnostics->pdata[i];

      growth -= diagnostic->severity == KILN_SEVERITY_ERROR;
      g_hash_table_add (known, diagnostic->message);
    }
  for (guint i = after->diagnostics->len; i-- > 0;)
    {
      const KilnDiagnostic *diagnostic = after->diagnostics->pdata[i];

      if (diagnostic->severity != KILN_SEVERITY_ERROR)
        continue;
      growth++;
      first = diagnostic;
      if (!g_hash_table_contains (known, diagnostic->message))
        unknown = diagnostic;
    }
  return growth <= 0 ? NULL : unknown != NULL ? unknown : first;
}

static gboolean
has_doubt_in_line (const KilnReferences *self, const KilnScopeFile *file, guint line)
{
  for (guint i = 0; i < self->occurrences->len; i++)
    {
      const KilnOccurrence *place = &g_array_index (self->occurrences, KilnOccurrence, i);

      if (place->kind == KILN_OCCURRENCE_UNRESOLVED && place->file == file &&
          place->position.line == line)
        return TRUE;
    }
  return FALSE;
}

static gboolean
check_errors (const Trial *self, GError **error)
{
  const KilnScope *scope = self->references->scope;

  for (guint i = 0; i < scope->programs->len; i++)
    {
      const KilnAnswer *before = self->references->reading->answers->pdata[i];
      const KilnAnswer *after = self->reading->answers->pdata[i];
      const KilnDiagnostic *fault =
          before != NULL && after != NULL ? find_new_error (before, after) : NULL;
      const KilnScopeFile *file =
          fault != NULL ? kiln_scope_find_file (scope, fault->place.path) : NULL;

      if (file != NULL && strstr (fault->message, self->references->name) != NULL &&
          has_doubt_in_line (self->references, file, fault->place.line))
        return kiln_refuse_rename (
            error,
            _ ("The unresolved place at %s:%u needs the new name too, or it causes an error: %s"),
            file->name, fault->place.line, fault->message);
      if (fault != NULL)
        return kiln_refuse_rename (
            error, _ ("The rename would cause an error at %s:%u: %s"),
            file != NULL ? file->name : ((KilnScopeProgram *) scope->programs->pdata[i])->name,
            fault->place.line, fault->message);
    }
  return TRUE;
}

/* A set-up can lose its hold on the symbol without any error, as to a buffer of the new name. */
static gboolean
check_nothing_lost (const Trial *self, GError **error)
{
  for (guint i = 0; i < self->graph->nodes->len; i++)
    {
      const KilnNode *node = self->graph->nodes->pdata[i];

      if (was_sure (self, node) && !kiln_node_is_resolved (node))
        return kiln_refuse_rename (error, _ ("At %s:%u, “%s” would mean something else."),
                                   node->file->name, node->position.line, self->renaming->new_name);
    }
  return TRUE;
}

static void
warn (Trial *self, char *sentence)
{
  g_ptr_array_add (self->renaming->warnings, sentence);
}

static void
warn_of_inactive_namesake (Trial *self)
{
  const KilnScope *scope = self->references->scope;

  for (guint i = 0; i < self->graph->nodes->len; i++)
    {
      const KilnNode *node = self->graph->nodes->pdata[i];

      if (node->start == NULL || node->is_read || node->context > KILN_CONTEXT_DEFINE ||
          g_hash_table_contains (self->originals, node))
        continue;
      for (guint j = 0; j < scope->programs->len; j++)
        if (self->reading->answers->pdata[j] != NULL &&
            kiln_scope_program_has_file (scope->programs->pdata[j], node->file))
          {
            warn (
                self,
                g_strdup_printf (
                    _ ("The inactive branch at %s:%u has a “%s” already, which may clash under other options."),
                    node->file->name, node->position.line, self->renaming->new_name));
            return;
          }
    }
}

static void
warn_of_other_users (Trial *self)
{
  const KilnReferences *old = self->references;
  g_autoptr (GHashTable) symbol = kiln_node_dup_group (old->start, KILN_REACH_SYMBOL);
  const KilnNode *declaration = kiln_name_graph_find_declaration (old->graph, old->group);
  const KilnScopeFile *project = kiln_scope_find_file (old->scope, old->scope->project_path);
  KilnSymbolKind kind = declaration != NULL ? declaration->kind : KILN_SYMBOL_MACRO;

  if (g_hash_table_size (symbol) < g_hash_table_size (old->group))
    warn (
        self,
        g_strdup_printf (
            _ ("Several symbols called “%s” are renamed together, because one place in a macro, a header or a set-up means them all."),
            old->name));
  if (kind == KILN_SYMBOL_KERNEL && !declaration->is_parameter)
    warn (self, g_strdup (_ ("A host program that creates this kernel needs the new name too.")));
  if (g_hash_table_contains (old->group, old->graph->option))
    warn (self,
          g_strdup (_ ("A host program that defines this macro with -D needs the new name too.")));
  if (kind == KILN_SYMBOL_MEMBER && project != NULL && strchr (project->text, '@') != NULL)
    warn (
        self,
        g_strdup (_ (
            "Data files that name this field, in a CSV heading or a NumPy record, are not changed.")));
}

static void
warn_of_places_left (Trial *self, GArray *ticks)
{
  const KilnReferences *old = self->references;
  guint n_left = 0;

  for (guint i = 0; i < ticks->len; i++)
    {
      const KilnOccurrence *place = &g_array_index (old->occurrences, KilnOccurrence, i);

      n_left += kiln_occurrence_is_doubtful (place) && kiln_occurrence_may_be_code (place) &&
                !g_array_index (ticks, gboolean, i);
    }
  if (n_left > 0)
    warn (
        self,
        g_strdup_printf (
            ngettext (
                "%u doubtful place in code keeps the old name, and breaks if it means this symbol.",
                "%u doubtful places in code keep the old name, and break if they mean this symbol.",
                n_left),
            n_left));
  for (guint i = 0; n_left > 0 && i < old->warnings->len; i++)
    warn (self, g_strdup (old->warnings->pdata[i]));
}

static KilnRenaming *
check (KilnReferences *references,
       const char *new_name,
       GArray *ticks,
       GCancellable *cancellable,
       GError **error)
{
  g_auto (Trial) trial = { references, kiln_renaming_new (references->name, new_name) };
  g_autoptr (KilnClangPool) pool = NULL;

  g_return_val_if_fail (ticks->len == references->occurrences->len, NULL);

  if (g_str_equal (new_name, references->name))
    {
      kiln_refuse_rename (error, _ ("The symbol is called “%s” already."), new_name);
      return NULL;
    }
  if (!kiln_rename_check_symbol (references, error) ||
      !kiln_new_name_check_spelling (new_name, error) || !choose_places (&trial, ticks, error) ||
      (pool = kiln_clang_pool_new (&references->scope->progress, error)) == NULL ||
      !kiln_new_name_check_builtins (new_name, pool, cancellable, error) ||
      !read_result (&trial, pool, cancellable, error) || !check_clashes (&trial, TRUE, error) ||
      !check_errors (&trial, error) || !check_clashes (&trial, FALSE, error) ||
      !check_nothing_lost (&trial, error))
    return NULL;

  warn_of_places_left (&trial, ticks);
  warn_of_inactive_namesake (&trial);
  warn_of_other_users (&trial);
  return g_steal_pointer (&trial.renaming);
}

static void
request_free (Request *request)
{
  kiln_references_unref (request->references);
  g_free (request->new_name);
  g_array_unref (request->ticks);
  g_free (request);
}

static void
check_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  GError *error = NULL;
  KilnRenaming *renaming =
      check (request->references, request->new_name, request->ticks, cancellable, &error);

  if (renaming != NULL)
    g_task_return_pointer (task, renaming, (GDestroyNotify) kiln_renaming_unref);
  else
    g_task_return_error (task, error);
}

void
kiln_rename_check_async (KilnReferences *references,
                         const char *new_name,
                         GArray *ticks,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Request request = { kiln_references_ref (references), g_strdup (new_name), g_array_copy (ticks) };

  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), (GDestroyNotify) request_free);
  kiln_task_run_at_full_priority (task, check_in_thread);
}

KilnRenaming *
kiln_rename_check_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
