#include "ui/documents/kiln-problem-list.h"

#include "engine/triage/kiln-summary.h"

typedef struct
{
  char *key;
  char *label;
  GPtrArray *diagnostics;
  guint64 revision;
  KilnEditLog *edit_log;
} Findings;

struct _KilnProblemList
{
  GObject parent_instance;

  KilnScheduler *scheduler;
  KilnDocumentList *documents;

  GPtrArray *early;
  guint64 early_revision;
  GPtrArray *findings;

  GPtrArray *problems;
  KilnMarkTable *marks;
  guint counts[KILN_SEVERITY_ERROR + 1];
  guint current;
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (KilnProblemList,
                               kiln_problem_list,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static guint changed_signal;

static void
findings_free (Findings *findings)
{
  kiln_edit_log_release (findings->edit_log, findings->revision);
  g_free (findings->key);
  g_free (findings->label);
  g_ptr_array_unref (findings->diagnostics);
  g_free (findings);
}

static guint
hash_problem (gconstpointer key)
{
  KilnProblem *problem = (KilnProblem *) key;
  KilnPosition position = kiln_problem_get_position (problem);
  g_autofree char *gist = NULL;

  if (position.character > 0)
    return position.line * 127 + position.character;

  gist = kiln_diagnostic_dup_gist (kiln_problem_get_diagnostic (problem));
  return g_str_hash (gist) + position.line;
}

static gboolean
problems_equal (gconstpointer a, gconstpointer b)
{
  const KilnDiagnostic *x = kiln_problem_get_diagnostic ((KilnProblem *) a);
  const KilnDiagnostic *y = kiln_problem_get_diagnostic ((KilnProblem *) b);
  KilnPosition p = kiln_problem_get_position ((KilnProblem *) a);
  KilnPosition q = kiln_problem_get_position ((KilnProblem *) b);

  return p.line == q.line && p.character == q.character && x->severity == y->severity &&
         g_strcmp0 (x->place.path, y->place.path) == 0 && kiln_diagnostic_has_same_gist (x, y);
}

static int
compare_numbers (guint a, guint b)
{
  return (a > b) - (a < b);
}

static int
compare_problems (gconstpointer a, gconstpointer b)
{
  const KilnDiagnostic *x = kiln_problem_get_diagnostic (*(KilnProblem *const *) a);
  const KilnDiagnostic *y = kiln_problem_get_diagnostic (*(KilnProblem *const *) b);

  if (x->severity != y->severity)
    return compare_numbers (y->severity, x->severity);
  if (x->cooked_line != y->cooked_line)
    return compare_numbers (x->cooked_line, y->cooked_line);
  if (x->cooked_line == 0)
    return 0; /* without a cooked line, the order of arrival is the best there is */
  return compare_numbers (x->character, y->character);
}

static KilnPosition
follow (KilnProblemList *self, guint64 revision, const KilnPlace *place, guint character)
{
  if (place->path == NULL)
    return (KilnPosition){ 0 };
  return kiln_edit_log_follow (kiln_document_list_get_edit_log (self->documents), revision,
                               place->path, (KilnPosition){ place->line, character });
}

static void
add_problem (KilnProblemList *self, KilnProblem *problem, guint64 revision)
{
  const KilnDiagnostic *diagnostic = kiln_problem_get_diagnostic (problem);
  KilnMark mark = { problem, kiln_problem_get_position (problem), FALSE };

  g_ptr_array_add (self->problems, g_object_ref (problem));
  self->counts[diagnostic->severity]++;
  if (diagnostic->place.path == NULL)
    return;

  kiln_mark_table_add (self->marks, diagnostic->place.path, mark);

  if (diagnostic->original.path != NULL)
    {
      mark = (KilnMark){
        problem, follow (self, revision, &diagnostic->original, diagnostic->original_character),
        .on_original = TRUE
      };
      kiln_mark_table_add (self->marks, diagnostic->original.path, mark);
    }

  for (guint i = 0; diagnostic->included_from != NULL && i < diagnostic->included_from->len; i++)
    {
      const KilnPlace *place = &g_array_index (diagnostic->included_from, KilnPlace, i);

      if (place->path == NULL)
        continue;
      mark = (KilnMark){ problem, follow (self, revision, place, 0), TRUE };
      kiln_mark_table_add (self->marks, place->path, mark);
    }
}

/* They are from @device or from @finder, or else are the faults of the cook. */
static void
merge (KilnProblemList *self,
       GHashTable *seen,
       GPtrArray *diagnostics,
       guint64 revision,
       KilnDevice *device,
       const char *finder)
{
  guint n_devices = g_list_model_get_n_items (kiln_scheduler_get_results (self->scheduler));
  KilnProblem *owner = NULL;
  gboolean wants_notes = FALSE;

  for (guint i = 0; diagnostics != NULL && i < diagnostics->len; i++)
    {
      KilnDiagnostic *diagnostic = g_ptr_array_index (diagnostics, i);
      g_autoptr (KilnProblem) problem = NULL;

      if (diagnostic->severity == KILN_SEVERITY_NOTE && owner != NULL)
        {
          if (wants_notes)
            kiln_problem_add_note (owner, diagnostic);
          continue;
        }

      problem = kiln_problem_new (
          diagnostic, follow (self, revision, &diagnostic->place, diagnostic->character),
          n_devices);
      owner = g_hash_table_lookup (seen, problem);
      if (owner == NULL)
        {
          owner = problem;
          g_hash_table_add (seen, problem);
          add_problem (self, problem, revision);
        }
      if (device != NULL)
        kiln_problem_add_device (owner, device);
      else if (finder != NULL)
        kiln_problem_set_finder (owner, finder);

      /* Some drivers drop notes, so they come from the first one that has any. */
      wants_notes = kiln_problem_get_notes (owner)->len == 0;
    }
}

/* The first @count problems go on in the objects of @old, as a list view would build a row anew for
 * each new object. */
static void
reuse_objects (KilnProblemList *self, GPtrArray *old, guint count)
{
  g_autoptr (GHashTable) heirs = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);

  for (guint i = 0; i < count; i++)
    {
      KilnProblem *fresh = self->problems->pdata[i];

      self->problems->pdata[i] = g_object_ref (old->pdata[i]);
      g_hash_table_insert (heirs, fresh, old->pdata[i]);
      kiln_problem_become (old->pdata[i], fresh);
    }
  kiln_mark_table_finish (self->marks, heirs);
}

static void
update (KilnProblemList *self)
{
  GListModel *results = kiln_scheduler_get_results (self->scheduler);
  g_autoptr (GHashTable) seen = g_hash_table_new (hash_problem, problems_equal);
  g_autoptr (GPtrArray) old = g_steal_pointer (&self->problems);
  guint n_reused;

  self->problems = g_ptr_array_new_with_free_func (g_object_unref);
  kiln_mark_table_free (self->marks);
  self->marks = kiln_mark_table_new ();
  memset (self->counts, 0, sizeof self->counts);

  merge (self, seen, kiln_scheduler_get_faults (self->scheduler),
         kiln_scheduler_get_revision (self->scheduler), NULL, NULL);
  merge (self, seen, self->early, self->early_revision, NULL, "clang");
  for (guint i = 0; i < self->findings->len; i++)
    {
      const Findings *findings = self->findings->pdata[i];

      merge (self, seen, findings->diagnostics, findings->revision, NULL, findings->label);
    }
  for (guint i = 0; self->early == NULL && i < g_list_model_get_n_items (results); i++)
    {
      g_autoptr (KilnResult) result = g_list_model_get_item (results, i);
      KilnBuild *build = kiln_result_get_build (result);

      if (build == NULL)
        continue;
      merge (self, seen, build->diagnostics, kiln_result_get_revision (result), build->device,
             NULL);
      merge (self, seen, kiln_kernel_survey_get_warnings (kiln_result_get_survey (result)),
             kiln_result_get_revision (result), build->device, NULL);
    }

  g_ptr_array_sort (self->problems, compare_problems);

  if (self->current >= old->len ||
      !g_ptr_array_find_with_equal_func (self->problems, g_ptr_array_index (old, self->current),
                                         problems_equal, &self->current))
    self->current = GTK_INVALID_LIST_POSITION;

  n_reused = MIN (old->len, self->problems->len);
  reuse_objects (self, old, n_reused);
  if (old->len != self->problems->len)
    g_list_model_items_changed (G_LIST_MODEL (self), n_reused, old->len - n_reused,
                                self->problems->len - n_reused);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_document_edited (KilnProblemList *self, KilnDocument *document, const KilnEdit *edit)
{
  kiln_mark_table_follow_edit (self->marks, kiln_document_get_path (document), edit);
}

static GType
get_item_type (GListModel *model)
{
  return KILN_TYPE_PROBLEM;
}

static guint
get_n_items (GListModel *model)
{
  return KILN_PROBLEM_LIST (model)->problems->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  GPtrArray *problems = KILN_PROBLEM_LIST (model)->problems;

  return position < problems->len ? g_object_ref (g_ptr_array_index (problems, position)) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
kiln_problem_list_finalize (GObject *object)
{
  KilnProblemList *self = KILN_PROBLEM_LIST (object);

  kiln_mark_table_free (self->marks);
  g_ptr_array_unref (self->problems);
  g_clear_pointer (&self->early, g_ptr_array_unref);
  g_ptr_array_unref (self->findings);
  g_object_unref (self->scheduler);
  g_object_unref (self->documents);

  G_OBJECT_CLASS (kiln_problem_list_parent_class)->finalize (object);
}

static void
kiln_problem_list_class_init (KilnProblemListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_problem_list_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_problem_list_init (KilnProblemList *self)
{
  self->problems = g_ptr_array_new_with_free_func (g_object_unref);
  self->findings = g_ptr_array_new_with_free_func ((GDestroyNotify) findings_free);
  self->marks = kiln_mark_table_new ();
  self->current = GTK_INVALID_LIST_POSITION;
}

KilnProblemList *
kiln_problem_list_new (KilnScheduler *scheduler, KilnDocumentList *documents)
{
  KilnProblemList *self = g_object_new (KILN_TYPE_PROBLEM_LIST, NULL);

  self->scheduler = g_object_ref (scheduler);
  self->documents = g_object_ref (documents);
  g_signal_connect_object (scheduler, "results-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (documents, "edited", G_CALLBACK (on_document_edited), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
kiln_problem_list_set_early (KilnProblemList *self, GPtrArray *diagnostics, guint64 revision)
{
  if (self->early == diagnostics)
    return;

  g_clear_pointer (&self->early, g_ptr_array_unref);
  self->early = diagnostics != NULL ? g_ptr_array_ref (diagnostics) : NULL;
  self->early_revision = revision;
  update (self);
}

static gboolean
has_key (gconstpointer findings, gconstpointer key)
{
  return g_str_equal (((const Findings *) findings)->key, key);
}

void
kiln_problem_list_set_findings (KilnProblemList *self,
                                const char *key,
                                const char *label,
                                GPtrArray *diagnostics,
                                guint64 revision)
{
  KilnEditLog *edit_log = kiln_document_list_get_edit_log (self->documents);
  guint index;
  gboolean had_some = g_ptr_array_find_with_equal_func (self->findings, key, has_key, &index);

  if (diagnostics != NULL)
    {
      Findings findings = { g_strdup (key), g_strdup (label), g_ptr_array_ref (diagnostics),
                            revision, edit_log };

      kiln_edit_log_hold (edit_log, revision);
      g_ptr_array_add (self->findings, g_memdup2 (&findings, sizeof findings));
    }
  if (had_some)
    g_ptr_array_remove_index (self->findings, index);
  if (had_some || diagnostics != NULL)
    update (self);
}

guint
kiln_problem_list_count (KilnProblemList *self, const char *path, KilnSeverity severity)
{
  return path != NULL ? kiln_mark_table_count (self->marks, path, severity)
                      : self->counts[severity];
}

char *
kiln_problem_list_dup_counts (KilnProblemList *self, const char *path)
{
  return kiln_summarize_counts (kiln_problem_list_count (self, path, KILN_SEVERITY_ERROR),
                                kiln_problem_list_count (self, path, KILN_SEVERITY_WARNING));
}

const KilnMark *
kiln_problem_list_get_marks (KilnProblemList *self,
                             const char *path,
                             guint first_line,
                             guint last_line,
                             guint *n_marks)
{
  return kiln_mark_table_get (self->marks, path, first_line, last_line, n_marks);
}

guint
kiln_problem_list_get_current (KilnProblemList *self)
{
  return self->current;
}

void
kiln_problem_list_set_current (KilnProblemList *self, guint position)
{
  g_return_if_fail (position < self->problems->len);

  self->current = position;
}

guint
kiln_problem_list_get_neighbour (KilnProblemList *self, gboolean forward)
{
  guint length = self->problems->len;

  if (length == 0)
    return GTK_INVALID_LIST_POSITION;
  if (self->current >= length)
    return forward ? 0 : length - 1;
  return (self->current + (forward ? 1 : length - 1)) % length;
}
