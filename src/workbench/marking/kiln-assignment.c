#include "config.h"

#include "workbench/marking/kiln-assignment.h"

#include <glib/gi18n.h>

#include "core/kiln-error.h"
#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "workbench/lessons/kiln-course.h"

static void
trial_free (gpointer data)
{
  KilnMarkedSetup *trial = data;

  kiln_setup_free (trial->setup);
  g_clear_pointer (&trial->unlimited, kiln_setup_free);
  g_clear_pointer (&trial->sources, kiln_run_sources_unref);
  g_ptr_array_unref (trial->data);
  g_ptr_array_unref (trial->models);
  g_free (trial);
}

static void
clear_station (gpointer station)
{
  g_object_unref (((KilnStation *) station)->device);
}

void
kiln_assignment_free (KilnAssignment *self)
{
  g_free (self->root);
  g_free (self->entry);
  g_free (self->original);
  kiln_roster_unref (self->roster);
  g_object_unref (self->cooker);
  g_ptr_array_unref (self->trials);
  g_array_unref (self->stations);
  g_ptr_array_unref (self->left_out);
  g_free (self);
}

/* Takes @setup. */
static void
add_trial (KilnAssignment *self, KilnSetup *setup)
{
  KilnMarkedSetup trial = { setup, .data = g_ptr_array_new_with_free_func (g_free),
                            .models =
                                g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_run_unref) };

  if (setup->time_limit == NULL)
    setup->repeat = 1;
  setup->has_fixed_tolerances = TRUE;
  g_ptr_array_add (self->trials, g_memdup2 (&trial, sizeof trial));
}

static gboolean
add_trials (KilnAssignment *self, KilnProject *project, GError **error)
{
  g_auto (GStrv) names = kiln_project_dup_setups (project);

  for (char **name = names; *name != NULL; name++)
    {
      KilnSetup *setup = kiln_project_dup_setup (project, *name, error);

      if (setup == NULL)
        return FALSE;
      add_trial (self, setup);
    }
  return TRUE;
}

KilnAssignment *
kiln_assignment_new (KilnProgram *program, GError **error)
{
  g_autoptr (KilnUnsavedTexts) none = kiln_unsaved_texts_new ();
  g_autofree char *held_back = kiln_program_dup_held_back (program);
  KilnProject *project = kiln_program_get_project (program);
  g_autoptr (KilnAssignment) self = NULL;

  if (project == NULL)
    g_set_error_literal (error, KILN_ERROR, KILN_ERROR_PROJECT,
                         _ ("Marking needs a project or a lesson, and this is a lone file."));
  else if (held_back != NULL)
    g_set_error (error, KILN_ERROR, KILN_ERROR_OPTION,
                 _ ("The project needs options that you have not allowed: %s"), held_back);
  if (project == NULL || held_back != NULL || !kiln_project_check (project, error))
    return NULL;

  self = g_new (KilnAssignment, 1);
  *self = (KilnAssignment){
    .root = g_strdup (kiln_program_get_root (program)),
    .original = g_strdup (kiln_program_get_root (program)),
    .entry = g_strdup (kiln_program_get_entry (program)),
    .roster = kiln_roster_new (program, none),
    .cooker = g_object_ref (kiln_unsaved_texts_prepare_cooker (none)),
    .trials = g_ptr_array_new_with_free_func (trial_free),
    .stations = g_array_new (FALSE, FALSE, sizeof (KilnStation)),
    .left_out = g_ptr_array_new_null_terminated (1, g_free, TRUE),
  };
  g_array_set_clear_func (self->stations, clear_station);
  return add_trials (self, project, error) ? g_steal_pointer (&self) : NULL;
}

void
kiln_assignment_add_station (KilnAssignment *self, const KilnStation *station)
{
  g_object_ref (station->device);
  g_array_append_vals (self->stations, station, 1);
}

gboolean
kiln_assignment_lacks_checker (const KilnAssignment *self)
{
  return !self->skips_check &&
         !g_array_index (self->stations, KilnStation, self->stations->len - 1).is_check;
}

static gboolean
uses_entry (const KilnAssignment *self, const KilnRunSources *sources)
{
  for (guint i = 0; i < sources->others->len; i++)
    if (kiln_cooked_has_path (g_array_index (sources->others, KilnRunSource, i).cooked,
                              self->entry))
      return TRUE;
  return kiln_cooked_has_path (sources->cooked, self->entry);
}

static gboolean
find_data (KilnMarkedSetup *trial, GError **error)
{
  g_autoptr (GPtrArray) lists = kiln_setup_list_bindings (trial->setup);

  for (guint i = 0; i < lists->len; i++)
    for (guint j = 0; j < ((GPtrArray *) lists->pdata[i])->len; j++)
      {
        const char *name = kiln_binding_get_path (((GPtrArray *) lists->pdata[i])->pdata[j]);
        char *path = name != NULL ? kiln_path_resolve (name, trial->setup->folder) : NULL;

        if (path == NULL)
          continue;
        g_ptr_array_add (trial->data, path);
        if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
          {
            g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT, _ ("there is no file “%s”"), name);
            return FALSE;
          }
      }
  return TRUE;
}

static gboolean
cook_trial (KilnAssignment *self, KilnMarkedSetup *trial, GCancellable *cancellable, GError **error)
{
  trial->sources = kiln_run_sources_cook (self->roster, self->cooker, self->root, trial->setup,
                                          cancellable, error);
  if (trial->sources == NULL || !find_data (trial, error))
    {
      g_prefix_error (error, "%s: ", trial->setup->name);
      return FALSE;
    }

  kiln_run_sources_place_steps (trial->sources, trial->setup);
  trial->unlimited = kiln_setup_copy (trial->setup);
  g_ptr_array_set_size (trial->unlimited->cost_limits, 0);
  return TRUE;
}

/* The tests of a lesson's copy are those of its original. */
static gboolean
follow_lesson (KilnAssignment *self, GError **error)
{
  GError *cause = NULL;
  g_autoptr (KilnLesson) lesson = kiln_lesson_find (self->root, &cause);

  if (lesson != NULL && self->skips_check && kiln_exam_needs_check (lesson->exam))
    g_set_error_literal (&cause, KILN_ERROR, KILN_ERROR_PROJECT,
                         _ ("This lesson demands a clean check, so the check cannot be left out."));
  if (cause != NULL)
    {
      g_propagate_error (error, cause);
      return FALSE;
    }
  if (lesson == NULL || !kiln_lesson_is_copy (lesson))
    return TRUE;

  kiln_take_string (&self->original, g_strdup (lesson->original));
  g_ptr_array_set_size (self->trials, 0);
  for (guint i = 0; i < kiln_exam_get_setups (lesson->exam)->len; i++)
    add_trial (self, kiln_setup_copy (kiln_exam_get_setups (lesson->exam)->pdata[i]));
  return TRUE;
}

gboolean
kiln_assignment_prepare (KilnAssignment *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) nothing = g_bytes_new_static ("", 0);
  g_autofree char *name = g_filename_display_basename (self->entry);
  gboolean judges = FALSE;

  if (!follow_lesson (self, error))
    return FALSE;

  /* The teacher may leave the whole file to the students. */
  if (!g_file_test (self->entry, G_FILE_TEST_EXISTS))
    kiln_cooker_set_unsaved (self->cooker, self->entry, nothing);

  for (guint i = 0; i < self->trials->len;)
    {
      KilnMarkedSetup *trial = self->trials->pdata[i];

      if (!cook_trial (self, trial, cancellable, error))
        return FALSE;
      if (uses_entry (self, trial->sources))
        {
          judges |= trial->setup->expectations->len > 0 || trial->setup->reference != NULL;
          self->is_timed |= trial->setup->time_limit != NULL;
          i++;
          continue;
        }
      g_ptr_array_add (self->left_out, g_strdup (trial->setup->name));
      g_ptr_array_remove_index (self->trials, i);
    }

  if (!judges)
    g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT,
                 _ ("No set-up with Expect or Reference uses %s, so any result would pass."), name);
  return judges;
}

/* The reference gets its arguments by way of the starting code's kernel, and stands in for that if
 * the starting code has none to run. */
static KilnRun *
run_reference (KilnDesk *desk, const KilnMarkedSetup *trial, const KilnStation *station)
{
  KilnRunTarget target =
      kiln_run_sources_get_target (trial->sources, NULL, station->device, station->timeout);
  g_autoptr (KilnRun) run = NULL;

  target.look.is_for_model = TRUE;
  run = kiln_desk_run (desk, &target, trial->unlimited, station->is_check);
  if (run->status != KILN_RUN_NOT_BUILT && run->status != KILN_RUN_REFUSED)
    return g_steal_pointer (&run);

  target.cooked = target.reference;
  return kiln_desk_run (desk, &target, trial->unlimited, station->is_check);
}

static gboolean
add_model (KilnDesk *desk, KilnMarkedSetup *trial, const KilnStation *station, GError **error)
{
  KilnRun *model = run_reference (desk, trial, station);
  const KilnDiagnostic *first = kiln_run_find_first_error (model);

  g_ptr_array_add (trial->models, model);
  if (model->status == KILN_RUN_OK)
    return TRUE;

  g_set_error (error, KILN_ERROR,
               model->status == KILN_RUN_UNAVAILABLE ? KILN_ERROR_NO_DEVICE : KILN_ERROR_PROJECT,
               /* Translators: a set-up, a device, and what went wrong */
               _ ("Nothing is marked, as the reference of “%s” fails on %s: %s"),
               trial->setup->name, kiln_device_get_label (station->device),
               first != NULL ? first->message : kiln_run_status_describe (model->status));
  return FALSE;
}

gboolean
kiln_assignment_make_models (KilnAssignment *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (KilnDesk) desk = kiln_desk_new (cancellable);

  for (guint i = 0; i < self->trials->len; i++)
    {
      KilnMarkedSetup *trial = self->trials->pdata[i];

      for (guint j = 0; trial->sources->reference != NULL && j < self->stations->len; j++)
        if (!add_model (desk, trial, &g_array_index (self->stations, KilnStation, j), error))
          return FALSE;
    }
  return TRUE;
}
