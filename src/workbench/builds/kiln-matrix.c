#include "config.h"

#include "workbench/builds/kiln-matrix.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "workbench/files/kiln-cancellable.h"

typedef struct
{
  char *profile;
  GPtrArray *results; /* by row */
  KilnJob job;        /* empty until it is cooked, and in the active column */
  char *caveat;
} Column;

struct _KilnMatrix
{
  GObject parent_instance;

  KilnScheduler *scheduler;
  GSignalGroup *program_signals;

  GPtrArray *columns;
  guint active_column;
  gboolean wanted;

  guint advance_source;
  GCancellable *cooking;
  Column *cooking_column;
};

G_DEFINE_FINAL_TYPE (KilnMatrix, kiln_matrix, G_TYPE_OBJECT)

enum
{
  REARRANGED,
  CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
column_free (gpointer data)
{
  Column *column = data;

  g_free (column->profile);
  g_ptr_array_unref (column->results);
  kiln_job_clear (&column->job);
  g_free (column->caveat);
  g_free (column);
}

static Column *
get_column (KilnMatrix *self, guint column)
{
  return self->columns->pdata[column];
}

/* Calls @act on the cells of the other profiles that pass @test, which may be NULL. */
static void
for_other_cells (KilnMatrix *self, gboolean (*test) (KilnResult *), void (*act) (KilnResult *))
{
  for (guint column = 0; column < self->columns->len; column++)
    for (guint row = 0; column != self->active_column && row < kiln_matrix_get_n_rows (self); row++)
      if (test == NULL || test (kiln_matrix_get_result (self, row, column)))
        act (kiln_matrix_get_result (self, row, column));
}

static void
give_up (Column *column, const GError *error)
{
  kiln_take_string (&column->caveat, g_strdup (error->message));
  for (guint row = 0; row < column->results->len; row++)
    kiln_result_clear (column->results->pdata[row]);
}

static void on_changed (KilnMatrix *self);

static void
on_cooked (GObject *cooker, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  KilnCooked *cooked = kiln_cooker_cook_finish (KILN_COOKER (cooker), result, &error);
  KilnMatrix *self = user_data;

  /* The matrix may be gone. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  g_clear_object (&self->cooking);
  self->cooking_column->job.cooked = cooked;
  if (cooked == NULL)
    give_up (self->cooking_column, error);
  on_changed (self);
}

static void
cook (KilnMatrix *self, Column *column)
{
  KilnProgram *program = kiln_scheduler_get_program (self->scheduler);
  g_autofree char *held_back = NULL;
  g_autoptr (GError) error = NULL;

  kiln_job_clear (&column->job);
  column->job = *kiln_scheduler_get_job (self->scheduler);
  column->job.cooked = NULL;
  column->job.flags |= KILN_BUILD_FLAGS_ASIDE;
  column->job.options =
      kiln_program_dup_profile_options (program, column->profile, &held_back, &error);
  if (column->job.options == NULL)
    {
      give_up (column, error);
      return;
    }

  g_clear_pointer (&column->caveat, g_free);
  if (held_back != NULL)
    column->caveat = g_strdup_printf (
        _ ("Kiln does not know these options to be harmless, so they are held back: %s. Use this profile to review them."),
        held_back);

  self->cooking = g_cancellable_new ();
  self->cooking_column = column;
  kiln_program_cook_async (program, kiln_scheduler_get_texts (self->scheduler), column->job.options,
                           self->cooking, on_cooked, self);
}

/* A device builds one profile at a time, so a slow one holds up only its own row. */
static void
advance_row (KilnMatrix *self, guint row)
{
  for (guint column = 0; column < self->columns->len; column++)
    if (kiln_result_is_building (kiln_matrix_get_result (self, row, column)))
      return;

  for (guint i = 0; i < self->columns->len; i++)
    {
      Column *column = get_column (self, i);

      if (!kiln_result_is_queued (column->results->pdata[row]))
        continue;
      if (column->job.cooked != NULL)
        kiln_result_start (column->results->pdata[row], &column->job);
      else if (self->cooking == NULL)
        cook (self, column);
      return;
    }
}

/* The other profiles are built from the same text as the active one, or not at all. */
static gboolean
may_build (KilnMatrix *self)
{
  return self->wanted && kiln_scheduler_get_cooked (self->scheduler) != NULL &&
         !kiln_scheduler_is_cooking (self->scheduler) &&
         !kiln_scheduler_is_outdated (self->scheduler);
}

static void
advance (gpointer user_data)
{
  KilnMatrix *self = user_data;

  self->advance_source = 0;
  for (guint row = 0; may_build (self) && row < kiln_matrix_get_n_rows (self); row++)
    advance_row (self, row);
}

static void
on_changed (KilnMatrix *self)
{
  if (self->wanted && self->advance_source == 0)
    self->advance_source = g_idle_add_once (advance, self);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
start_over (KilnMatrix *self)
{
  kiln_cancellable_clear (&self->cooking);
  for (guint i = 0; i < self->columns->len; i++)
    {
      kiln_job_clear (&get_column (self, i)->job);
      g_clear_pointer (&get_column (self, i)->caveat, g_free);
    }
  for_other_cells (self, NULL, kiln_result_queue);
}

static void
on_cook_started (KilnMatrix *self)
{
  start_over (self);
  on_changed (self);
}

static void
add_column (KilnMatrix *self, const char *profile, gboolean is_active)
{
  GListModel *active = kiln_scheduler_get_results (self->scheduler);
  Column *column = g_new0 (Column, 1);

  column->profile = g_strdup (profile);
  column->results = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint row = 0; row < g_list_model_get_n_items (active); row++)
    {
      g_autoptr (KilnResult) result = g_list_model_get_item (active, row);
      KilnResult *cell = is_active ? g_object_ref (result)
                                   : kiln_result_new (kiln_scheduler_get_engine (self->scheduler),
                                                      kiln_result_get_device (result));

      g_ptr_array_add (column->results, cell);
      g_signal_handlers_disconnect_by_data (cell, self);
      if (!is_active)
        kiln_result_queue (cell);
      g_signal_connect_object (cell, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
      g_signal_connect_object (cell, "finished", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
    }

  if (is_active)
    self->active_column = self->columns->len;
  g_ptr_array_add (self->columns, column);
}

/* NULL unless the program is a project. */
static GStrv
dup_profiles (KilnProgram *program)
{
  KilnProject *project = program != NULL ? kiln_program_get_project (program) : NULL;

  return project != NULL ? kiln_project_dup_profiles (project) : NULL;
}

static void
rearrange (KilnMatrix *self)
{
  KilnProgram *program = kiln_scheduler_get_program (self->scheduler);
  g_auto (GStrv) profiles = dup_profiles (program);

  kiln_cancellable_clear (&self->cooking);
  g_ptr_array_set_size (self->columns, 0);
  if (profiles == NULL)
    add_column (self, NULL, TRUE);
  for (char **profile = profiles; profile != NULL && *profile != NULL; profile++)
    add_column (self, *profile, g_str_equal (*profile, kiln_program_get_profile (program)));

  g_signal_emit (self, signals[REARRANGED], 0);
  on_changed (self);
}

static gboolean
has_columns_of (KilnMatrix *self, KilnProgram *program)
{
  g_auto (GStrv) profiles = dup_profiles (program);

  if (profiles == NULL)
    return get_column (self, 0)->profile == NULL;
  if (g_strv_length (profiles) != self->columns->len)
    return FALSE;

  for (guint i = 0; i < self->columns->len; i++)
    if (g_strcmp0 (profiles[i], get_column (self, i)->profile) != 0)
      return FALSE;
  return g_str_equal (profiles[self->active_column], kiln_program_get_profile (program));
}

static void
on_program_changed (KilnMatrix *self)
{
  if (!has_columns_of (self, kiln_scheduler_get_program (self->scheduler)))
    rearrange (self);
}

static void
kiln_matrix_dispose (GObject *object)
{
  KilnMatrix *self = KILN_MATRIX (object);

  kiln_cancellable_clear (&self->cooking);
  g_clear_handle_id (&self->advance_source, g_source_remove);
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  g_clear_object (&self->program_signals);
  g_clear_object (&self->scheduler);

  G_OBJECT_CLASS (kiln_matrix_parent_class)->dispose (object);
}

static void
kiln_matrix_class_init (KilnMatrixClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = kiln_matrix_dispose;

  signals[REARRANGED] = g_signal_new ("rearranged", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                      NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[CHANGED] = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_matrix_init (KilnMatrix *self)
{
  self->columns = g_ptr_array_new_with_free_func (column_free);
  self->program_signals = g_signal_group_new (KILN_TYPE_PROGRAM);
  g_signal_group_connect_swapped (self->program_signals, "changed", G_CALLBACK (on_program_changed),
                                  self);
}

KilnMatrix *
kiln_matrix_new (KilnScheduler *scheduler)
{
  KilnMatrix *self = g_object_new (KILN_TYPE_MATRIX, NULL);

  self->scheduler = g_object_ref (scheduler);
  rearrange (self);

  g_object_bind_property (scheduler, "program", self->program_signals, "target",
                          G_BINDING_SYNC_CREATE);
  g_signal_connect_object (scheduler, "notify::program", G_CALLBACK (on_program_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_scheduler_get_results (self->scheduler), "items-changed",
                           G_CALLBACK (rearrange), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->scheduler, "started", G_CALLBACK (on_cook_started), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->scheduler, "notify", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->scheduler, "results-changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
kiln_matrix_set_wanted (KilnMatrix *self, gboolean wanted)
{
  self->wanted = wanted;
  if (!wanted)
    {
      kiln_cancellable_clear (&self->cooking);
      for_other_cells (self, kiln_result_is_building, kiln_result_queue);
    }
  on_changed (self);
}

gboolean
kiln_matrix_is_busy (KilnMatrix *self)
{
  for (guint column = 0; column < self->columns->len; column++)
    for (guint row = 0; row < kiln_matrix_get_n_rows (self); row++)
      {
        KilnResult *result = kiln_matrix_get_result (self, row, column);

        if (kiln_result_is_repeating (result) ||
            (kiln_result_is_queued (result) && may_build (self)) ||
            (column != self->active_column && kiln_result_is_building (result)))
          return TRUE;
      }
  return FALSE;
}

void
kiln_matrix_cancel (KilnMatrix *self)
{
  kiln_cancellable_clear (&self->cooking);
  for_other_cells (self, kiln_result_is_building, kiln_result_cancel);
  if (self->wanted)
    for_other_cells (self, kiln_result_is_queued, kiln_result_cancel);

  for (guint column = 0; column < self->columns->len; column++)
    for (guint row = 0; row < kiln_matrix_get_n_rows (self); row++)
      if (kiln_result_is_repeating (kiln_matrix_get_result (self, row, column)))
        kiln_repetition_stop (
            kiln_result_get_repetition (kiln_matrix_get_result (self, row, column)));
}

guint
kiln_matrix_get_n_rows (KilnMatrix *self)
{
  return get_column (self, 0)->results->len;
}

guint
kiln_matrix_get_n_columns (KilnMatrix *self)
{
  return self->columns->len;
}

guint
kiln_matrix_get_active_column (KilnMatrix *self)
{
  return self->active_column;
}

KilnResult *
kiln_matrix_get_result (KilnMatrix *self, guint row, guint column)
{
  g_return_val_if_fail (column < self->columns->len && row < kiln_matrix_get_n_rows (self), NULL);

  return get_column (self, column)->results->pdata[row];
}

const char *
kiln_matrix_get_profile (KilnMatrix *self, guint column)
{
  return get_column (self, column)->profile;
}

const char *
kiln_matrix_get_caveat (KilnMatrix *self, guint column)
{
  return get_column (self, column)->caveat;
}

GPtrArray *
kiln_matrix_get_column (KilnMatrix *self, guint column)
{
  return get_column (self, column)->results;
}
