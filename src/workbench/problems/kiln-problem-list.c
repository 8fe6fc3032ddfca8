#include "workbench/problems/kiln-problem-list.h"

#include "engine/triage/kiln-summary.h"

/* The list is made anew after each check, and a project with wrong options has tens of thousands of
 * errors. Beyond so many, each further program gives only its first. */
#define MAX_OTHER_ERRORS 500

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
  KilnOverview *overview;

  GPtrArray *early;
  guint64 early_revision;
  GPtrArray *findings;

  GPtrArray *problems;
  KilnMarkTable *marks;
  guint counts[KILN_SEVERITY_ERROR + 1];
  guint current;
  guint active_rank;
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

static KilnEditLog *
get_edit_log (KilnProblemList *self)
{
  return kiln_unsaved_texts_get_edit_log (kiln_scheduler_get_texts (self->scheduler));
}

static char *
dup_key (KilnProblem *problem)
{
  return kiln_merger_dup_key (kiln_problem_get_diagnostic (problem),
                              kiln_problem_get_position (problem));
}

static gboolean
problem_has_key (gconstpointer problem, gconstpointer key)
{
  g_autofree char *own = dup_key ((KilnProblem *) problem);

  return g_str_equal (own, key);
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
  guint x_rank = kiln_problem_get_rank (*(KilnProblem *const *) a);
  guint y_rank = kiln_problem_get_rank (*(KilnProblem *const *) b);

  if (x->severity != y->severity)
    return compare_numbers (y->severity, x->severity);
  if (x_rank != y_rank)
    return compare_numbers (x_rank, y_rank);
  if (x->cooked_line != y->cooked_line)
    return compare_numbers (x->cooked_line, y->cooked_line);
  if (x->cooked_line == 0)
    return 0; /* without a cooked line, the order of arrival is the best there is */
  return compare_numbers (x->place.character, y->place.character);
}

static void
add_marks (KilnProblemList *self, KilnProblem *problem, const KilnOrigin *origin)
{
  const KilnDiagnostic *diagnostic = kiln_problem_get_diagnostic (problem);
  KilnMark mark = { problem, kiln_problem_get_position (problem), FALSE };

  if (diagnostic->place.path == NULL)
    return;

  kiln_mark_table_add (self->marks, diagnostic->place.path, mark);

  if (diagnostic->original.path != NULL)
    {
      mark = (KilnMark){ problem, kiln_origin_follow (origin, &diagnostic->original),
                         .on_original = TRUE };
      kiln_mark_table_add (self->marks, diagnostic->original.path, mark);
    }

  for (guint i = 0; diagnostic->included_from != NULL && i < diagnostic->included_from->len; i++)
    {
      const KilnPlace *place = &g_array_index (diagnostic->included_from, KilnPlace, i);

      if (place->path == NULL)
        continue;
      mark = (KilnMark){ problem, kiln_origin_follow (origin, place), TRUE };
      kiln_mark_table_add (self->marks, place->path, mark);
    }
}

/* Returns the first of the @errors, with its notes. */
static GPtrArray *
list_first (GPtrArray *errors)
{
  GPtrArray *first = g_ptr_array_new ();

  do
    g_ptr_array_add (first, errors->pdata[first->len]);
  while (first->len < errors->len &&
         ((KilnDiagnostic *) errors->pdata[first->len])->severity == KILN_SEVERITY_NOTE);
  return first;
}

/* The data of such an origin is the program's place in the project. Returns that of the active one.
 */
static guint
merge_other_programs (KilnProblemList *self, KilnMerger *merger)
{
  GPtrArray *faults = kiln_scheduler_get_faults (self->scheduler);
  guint active_rank = 0, n_errors = 0;

  /* A program that has just become active keeps its errors until it has newer ones. */
  gboolean has_newer = self->early != NULL || kiln_scheduler_has_build (self->scheduler) ||
                       (faults != NULL && faults->len > 0);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->overview)); i++)
    {
      g_autoptr (KilnProgramStanding) standing =
          g_list_model_get_item (G_LIST_MODEL (self->overview), i);
      KilnOrigin origin = { .program = kiln_program_standing_get_name (standing),
                            .data = GUINT_TO_POINTER (i),
                            .edit_log = get_edit_log (self) };
      GPtrArray *errors = kiln_program_standing_get_errors (standing, &origin.revision);
      gboolean is_active = standing == kiln_overview_get_active (self->overview);
      g_autoptr (GPtrArray) listed = NULL;

      if (is_active)
        active_rank = i;
      if (errors->len == 0 || (is_active && has_newer))
        continue;

      listed = n_errors < MAX_OTHER_ERRORS ? g_ptr_array_ref (errors) : list_first (errors);
      n_errors += kiln_program_standing_count_errors (standing);
      kiln_merger_add (merger, listed, &origin);
    }
  return active_rank;
}

/* The data of an origin is its device. One with a name is a finder, and one with neither the cook.
 */
static KilnMerger *
merge (KilnProblemList *self)
{
  GListModel *results = kiln_scheduler_get_results (self->scheduler);
  KilnEditLog *edit_log = get_edit_log (self);
  KilnMerger *merger = kiln_merger_new ();

  kiln_merger_add (merger, kiln_scheduler_get_faults (self->scheduler),
                   &(KilnOrigin){ .edit_log = edit_log,
                                  .revision = kiln_scheduler_get_revision (self->scheduler) });
  kiln_merger_add (
      merger, self->early,
      &(KilnOrigin){ "clang", .edit_log = edit_log, .revision = self->early_revision });
  for (guint i = 0; i < self->findings->len; i++)
    {
      const Findings *findings = self->findings->pdata[i];

      kiln_merger_add (
          merger, findings->diagnostics,
          &(KilnOrigin){ findings->label, .edit_log = edit_log, .revision = findings->revision });
    }

  for (guint i = 0; self->early == NULL && i < g_list_model_get_n_items (results); i++)
    {
      g_autoptr (KilnResult) result = g_list_model_get_item (results, i);
      g_autoptr (GPtrArray) diagnostics = kiln_result_dup_diagnostics (result);
      KilnOrigin origin = { .data = kiln_result_get_device (result),
                            .edit_log = edit_log,
                            .revision = kiln_result_get_revision (result) };

      kiln_merger_add (merger, diagnostics, &origin);
    }
  return merger;
}

static void
add_problem (KilnProblemList *self, const KilnMerged *merged, guint active_rank)
{
  const KilnOrigin *first = merged->origins->pdata[0];
  KilnProblem *problem = kiln_problem_new (
      merged, g_list_model_get_n_items (kiln_scheduler_get_results (self->scheduler)),
      first->program != NULL ? GPOINTER_TO_UINT (first->data) : active_rank);

  for (guint i = 0; i < merged->origins->len; i++)
    {
      const KilnOrigin *origin = merged->origins->pdata[i];

      if (origin->program != NULL)
        kiln_problem_add_program (problem, origin->program);
      else if (origin->data != NULL)
        kiln_problem_add_device (problem, origin->data);
      else if (origin->name != NULL)
        kiln_problem_set_finder (problem, origin->name);
    }

  g_ptr_array_add (self->problems, problem);
  self->counts[merged->diagnostic->severity]++;
  add_marks (self, problem, first);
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
  g_autoptr (KilnMerger) merger = merge (self);
  guint active_rank = merge_other_programs (self, merger);
  GPtrArray *merged = kiln_merger_get_problems (merger);
  g_autoptr (GPtrArray) old = g_steal_pointer (&self->problems);
  g_autofree char *current = self->current < old->len ? dup_key (old->pdata[self->current]) : NULL;
  guint n_reused;

  self->problems = g_ptr_array_new_with_free_func (g_object_unref);
  kiln_mark_table_free (self->marks);
  self->marks = kiln_mark_table_new ();
  memset (self->counts, 0, sizeof self->counts);

  for (guint i = 0; i < merged->len; i++)
    add_problem (self, merged->pdata[i], active_rank);
  g_ptr_array_sort (self->problems, compare_problems);

  if (current == NULL ||
      !g_ptr_array_find_with_equal_func (self->problems, current, problem_has_key, &self->current))
    self->current = KILN_NO_PROBLEM;

  /* A user who goes to another program leaves the last one's problems behind. */
  if (active_rank != self->active_rank && self->current != KILN_NO_PROBLEM &&
      kiln_problem_get_rank (self->problems->pdata[self->current]) != active_rank)
    self->current = KILN_NO_PROBLEM;
  self->active_rank = active_rank;

  n_reused = MIN (old->len, self->problems->len);
  reuse_objects (self, old, n_reused);
  if (old->len != self->problems->len)
    g_list_model_items_changed (G_LIST_MODEL (self), n_reused, old->len - n_reused,
                                self->problems->len - n_reused);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_text_edited (KilnProblemList *self, const char *path, const KilnEdit *edit)
{
  kiln_mark_table_follow_edit (self->marks, path, edit);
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
  g_object_unref (self->overview);
  g_object_unref (self->scheduler);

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
  self->current = KILN_NO_PROBLEM;
}

KilnProblemList *
kiln_problem_list_new (KilnScheduler *scheduler, KilnOverview *overview)
{
  KilnProblemList *self = g_object_new (KILN_TYPE_PROBLEM_LIST, NULL);

  self->scheduler = g_object_ref (scheduler);
  self->overview = g_object_ref (overview);
  g_signal_connect_object (overview, "errors-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (scheduler, "results-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_scheduler_get_texts (scheduler), "edited",
                           G_CALLBACK (on_text_edited), self, G_CONNECT_SWAPPED);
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
  KilnEditLog *edit_log = get_edit_log (self);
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
kiln_problem_list_find_start (KilnProblemList *self)
{
  for (guint i = 0; i < self->counts[KILN_SEVERITY_ERROR]; i++)
    if (kiln_problem_get_rank (self->problems->pdata[i]) == self->active_rank)
      return i;
  return 0;
}

guint
kiln_problem_list_get_neighbour (KilnProblemList *self, gboolean forward)
{
  guint length = self->problems->len;

  if (length == 0)
    return KILN_NO_PROBLEM;
  if (self->current >= length)
    return forward ? kiln_problem_list_find_start (self) : length - 1;
  return (self->current + (forward ? 1 : length - 1)) % length;
}
