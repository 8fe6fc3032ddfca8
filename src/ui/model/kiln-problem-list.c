#include "kiln-problem-list.h"

#include "kiln-summary.h"

typedef struct
{
  GArray *marks;
  guint counts[KILN_SEVERITY_ERROR + 1];
} File;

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
  GHashTable *files; /* path → File */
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
file_free (File *file)
{
  g_array_unref (file->marks);
  g_free (file);
}

static void
findings_free (Findings *findings)
{
  kiln_edit_log_release (findings->edit_log, findings->revision);
  g_free (findings->key);
  g_free (findings->label);
  g_ptr_array_unref (findings->diagnostics);
  g_free (findings);
}

static File *
ensure_file (KilnProblemList *self, const char *path)
{
  File *file = g_hash_table_lookup (self->files, path);

  if (file == NULL)
    {
      file = g_new0 (File, 1);
      file->marks = g_array_new (FALSE, FALSE, sizeof (KilnMark));
      g_hash_table_insert (self->files, g_strdup (path), file);
    }
  return file;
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

static int
compare_marks (gconstpointer a, gconstpointer b)
{
  return compare_numbers (((const KilnMark *) a)->position.line,
                          ((const KilnMark *) b)->position.line);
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
  File *file;

  g_ptr_array_add (self->problems, g_object_ref (problem));
  self->counts[diagnostic->severity]++;
  if (diagnostic->place.path == NULL)
    return;

  file = ensure_file (self, diagnostic->place.path);
  file->counts[diagnostic->severity]++;
  g_array_append_val (file->marks, mark);

  if (diagnostic->original.path != NULL)
    {
      mark = (KilnMark){
        problem, follow (self, revision, &diagnostic->original, diagnostic->original_character),
        .on_original = TRUE
      };
      g_array_append_val (ensure_file (self, diagnostic->original.path)->marks, mark);
    }

  for (guint i = 0; diagnostic->included_from != NULL && i < diagnostic->included_from->len; i++)
    {
      const KilnPlace *place = &g_array_index (diagnostic->included_from, KilnPlace, i);

      if (place->path == NULL)
        continue;
      mark = (KilnMark){ problem, follow (self, revision, place, 0), TRUE };
      g_array_append_val (ensure_file (self, place->path)->marks, mark);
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
  GHashTableIter iter;
  File *file;

  for (guint i = 0; i < count; i++)
    {
      KilnProblem *fresh = self->problems->pdata[i];

      self->problems->pdata[i] = g_object_ref (old->pdata[i]);
      g_hash_table_insert (heirs, fresh, old->pdata[i]);
      kiln_problem_become (old->pdata[i], fresh);
    }

  g_hash_table_iter_init (&iter, self->files);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &file))
    for (guint i = 0; i < file->marks->len; i++)
      {
        KilnMark *mark = &g_array_index (file->marks, KilnMark, i);
        KilnProblem *heir = g_hash_table_lookup (heirs, mark->problem);

        if (heir != NULL)
          mark->problem = heir;
      }
}

static void
update (KilnProblemList *self)
{
  GListModel *results = kiln_scheduler_get_results (self->scheduler);
  g_autoptr (GHashTable) seen = g_hash_table_new (hash_problem, problems_equal);
  g_autoptr (GPtrArray) old = g_steal_pointer (&self->problems);
  GHashTableIter iter;
  gpointer file;
  guint n_reused;

  self->problems = g_ptr_array_new_with_free_func (g_object_unref);
  g_hash_table_remove_all (self->files);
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
  g_hash_table_iter_init (&iter, self->files);
  while (g_hash_table_iter_next (&iter, NULL, &file))
    g_array_sort (((File *) file)->marks, compare_marks);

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
  File *file = g_hash_table_lookup (self->files, kiln_document_get_path (document));

  for (guint i = 0; file != NULL && i < file->marks->len; i++)
    {
      KilnMark *mark = &g_array_index (file->marks, KilnMark, i);

      mark->position = kiln_edit_move (edit, mark->position);
      if (!mark->on_include && !mark->on_original)
        kiln_problem_follow_edit (mark->problem, edit);
    }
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

  g_hash_table_unref (self->files);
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
  self->files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) file_free);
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
  const File *file;

  if (path == NULL)
    return self->counts[severity];
  file = g_hash_table_lookup (self->files, path);
  return file != NULL ? file->counts[severity] : 0;
}

char *
kiln_problem_list_dup_counts (KilnProblemList *self, const char *path)
{
  return kiln_summarize_counts (kiln_problem_list_count (self, path, KILN_SEVERITY_ERROR),
                                kiln_problem_list_count (self, path, KILN_SEVERITY_WARNING));
}

static guint
count_marks_before (GArray *marks, guint64 line)
{
  guint low = 0, high = marks->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (marks, KilnMark, middle).position.line < line)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

const KilnMark *
kiln_problem_list_get_marks (KilnProblemList *self,
                             const char *path,
                             guint first_line,
                             guint last_line,
                             guint *n_marks)
{
  const File *file = g_hash_table_lookup (self->files, path);
  guint first;

  *n_marks = 0;
  if (file == NULL)
    return NULL;

  first = count_marks_before (file->marks, first_line);
  *n_marks = count_marks_before (file->marks, (guint64) last_line + 1) - first;
  return &g_array_index (file->marks, KilnMark, first);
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
