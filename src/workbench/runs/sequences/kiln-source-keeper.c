#include "workbench/runs/sequences/kiln-source-keeper.h"

#include "core/kiln-paths.h"
#include "workbench/files/kiln-cancellable.h"
#include "workbench/files/kiln-file-watch.h"
#include "workbench/runs/sequences/kiln-setup-programs.h"

struct _KilnSourceKeeper
{
  GObject parent_instance;

  KilnScheduler *scheduler;
  KilnSetupForm *form;
  KilnFileWatch *watch;
  GStrv files;             /* NULL while there is nothing to look after */
  KilnRunSources *sources; /* NULL if they could not be cooked */
  GCancellable *comparing;

  GHashTable
      *surveyed; /* maps a program's name to the KilnCooked that the form has the kernels of */
};

/* It does not keep the keeper alive, which is valid unless the task has been cancelled. */
typedef struct
{
  KilnSourceKeeper *keeper;
  KilnDevice *device;
  KilnSetup *setup;
  KilnRunSources *sources;
  guint step; /* whose signatures are being fetched */
} Preparation;

G_DEFINE_FINAL_TYPE (KilnSourceKeeper, kiln_source_keeper, G_TYPE_OBJECT)

static guint edited_signal;

static void survey_next (GTask *task);

static void
cook (KilnSourceKeeper *self,
      GCancellable *cancellable,
      GAsyncReadyCallback callback,
      gpointer user_data)
{
  kiln_run_sources_cook_async (
      kiln_setup_form_get_program (self->form), kiln_scheduler_get_texts (self->scheduler),
      kiln_setup_form_get_setup (self->form), cancellable, callback, user_data);
}

static void
on_text_edited (KilnSourceKeeper *self, const char *path)
{
  KilnCooked *active = kiln_scheduler_get_cooked (self->scheduler);

  if (self->files != NULL && g_strv_contains ((const char *const *) self->files, path) &&
      (active == NULL || !kiln_cooked_has_path (active, path)))
    g_signal_emit (self, edited_signal, 0);
}

static void
on_cooked_again (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnRunSources) sources = kiln_run_sources_cook_finish (result, &error);
  KilnSourceKeeper *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (sources != NULL && self->sources != NULL ? !kiln_run_sources_equal (sources, self->sources)
                                               : sources != self->sources)
    g_signal_emit (self, edited_signal, 0);
}

/* Saving a document changes its file, but not what a run would build. */
static void
on_file_changed (KilnSourceKeeper *self)
{
  if (self->files == NULL)
    return;

  kiln_cancellable_renew (&self->comparing);
  cook (self, self->comparing, on_cooked_again, self);
}

static void
keep (KilnSourceKeeper *self, KilnRunSources *sources, const KilnSetup *setup)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_auto (GStrv) files =
      sources != NULL ? kiln_run_sources_dup_files (sources) : g_strdupv (self->files);

  kiln_cancellable_clear (&self->comparing);
  g_clear_pointer (&self->sources, kiln_run_sources_unref);
  self->sources = sources != NULL ? kiln_run_sources_ref (sources) : NULL;

  if (files != NULL)
    g_strv_builder_addv (paths, (const char **) files);
  if (sources == NULL && setup->reference != NULL)
    {
      g_autofree char *given = kiln_path_expand_home (setup->reference);
      g_autofree char *path = g_canonicalize_filename (given, setup->folder);

      if (files == NULL || !g_strv_contains ((const char *const *) files, path))
        g_strv_builder_add (paths, path);
    }
  g_strfreev (self->files);
  self->files = g_strv_builder_end (paths);
  kiln_file_watch_set_paths (self->watch, (const char *const *) self->files);
}

static void
preparation_free (gpointer data)
{
  Preparation *preparation = data;

  g_object_unref (preparation->device);
  kiln_setup_free (preparation->setup);
  g_clear_pointer (&preparation->sources, kiln_run_sources_unref);
  g_free (preparation);
}

static const char *
get_program_name (const Preparation *preparation)
{
  return kiln_setup_get_program_name (preparation->setup, preparation->step,
                                      kiln_setup_form_get_program (preparation->keeper->form));
}

static KilnRunTarget
get_target (const Preparation *preparation)
{
  return kiln_run_sources_get_target (
      preparation->sources, kiln_setup_get_step (preparation->setup, preparation->step)->program,
      preparation->device, kiln_scheduler_get_job (preparation->keeper->scheduler)->timeout);
}

static void
on_fetched (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) signatures =
      kiln_engine_fetch_signatures_finish (KILN_ENGINE (engine), result, &error);
  Preparation *preparation = g_task_get_task_data (task);
  KilnRunTarget target;

  if (g_task_return_error_if_cancelled (task))
    return;
  if (signatures == NULL)
    {
      g_task_return_new_error (task, error->domain, error->code, "%s: %s",
                               get_program_name (preparation), error->message);
      return;
    }

  target = get_target (preparation);
  g_hash_table_insert (preparation->keeper->surveyed, g_strdup (get_program_name (preparation)),
                       g_object_ref (target.cooked));
  kiln_setup_form_set_other_signatures (preparation->keeper->form, get_program_name (preparation),
                                        signatures, target.options);
  preparation->step++;
  survey_next (task);
}

/* Fetching the signatures costs a build, which an unchanged text is spared. */
static gboolean
needs_survey (const Preparation *preparation)
{
  KilnSourceKeeper *self = preparation->keeper;
  const char *name = get_program_name (preparation);
  KilnCooked *surveyed = g_hash_table_lookup (self->surveyed, name);
  KilnRunTarget target = get_target (preparation);

  return !g_str_equal (name, kiln_program_get_name (kiln_setup_form_get_program (self->form))) &&
         (surveyed == NULL ||
          !kiln_setup_form_has_other_signatures (self->form, name, target.options) ||
          !g_bytes_equal (kiln_cooked_get_text (surveyed), kiln_cooked_get_text (target.cooked)));
}

static void
survey_next (GTask *task)
{
  Preparation *preparation = g_task_get_task_data (task);

  if (g_task_return_error_if_cancelled (task))
    return;

  for (; preparation->step < kiln_setup_count_steps (preparation->setup); preparation->step++)
    if (needs_survey (preparation))
      {
        KilnRunTarget target = get_target (preparation);

        kiln_engine_fetch_signatures_async (
            kiln_scheduler_get_engine (preparation->keeper->scheduler), &target,
            g_task_get_cancellable (task), on_fetched, g_object_ref (task));
        return;
      }
  g_task_return_pointer (task, kiln_run_sources_ref (preparation->sources),
                         (GDestroyNotify) kiln_run_sources_unref);
}

static void
on_cooked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (GError) error = NULL;
  Preparation *preparation = g_task_get_task_data (task);

  preparation->sources = kiln_run_sources_cook_finish (result, &error);
  if (g_task_return_error_if_cancelled (task))
    return;

  keep (preparation->keeper, preparation->sources, preparation->setup);
  if (preparation->sources == NULL)
    {
      g_task_return_error (task, g_steal_pointer (&error));
      return;
    }

  kiln_run_sources_place_steps (preparation->sources, preparation->setup);
  if (preparation->setup->program == NULL)
    preparation->setup->program = g_strdup (kiln_program_find_name_of (
        kiln_setup_form_get_program (preparation->keeper->form), preparation->sources->cooked));
  survey_next (task);
}

void
kiln_source_keeper_prepare_async (KilnSourceKeeper *self,
                                  KilnDevice *device,
                                  GCancellable *cancellable,
                                  GAsyncReadyCallback callback,
                                  gpointer user_data)
{
  GTask *task = g_task_new (NULL, cancellable, callback, user_data);
  Preparation *preparation = g_new (Preparation, 1);

  *preparation = (Preparation){ self, g_object_ref (device),
                                kiln_setup_copy (kiln_setup_form_get_setup (self->form)) };
  g_task_set_task_data (task, preparation, preparation_free);
  cook (self, cancellable, on_cooked, task);
}

KilnRunSources *
kiln_source_keeper_prepare_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
kiln_source_keeper_forget (KilnSourceKeeper *self)
{
  kiln_cancellable_clear (&self->comparing);
  g_clear_pointer (&self->sources, kiln_run_sources_unref);
  g_hash_table_remove_all (self->surveyed);
  if (self->files != NULL)
    kiln_file_watch_set_paths (self->watch, (const char *[]){ NULL });
  g_clear_pointer (&self->files, g_strfreev);
}

void
kiln_source_keeper_look (KilnSourceKeeper *self)
{
  if (self->files != NULL)
    kiln_file_watch_look (self->watch);
}

static void
kiln_source_keeper_finalize (GObject *object)
{
  KilnSourceKeeper *self = KILN_SOURCE_KEEPER (object);

  kiln_source_keeper_forget (self);
  g_hash_table_unref (self->surveyed);
  g_object_unref (self->watch);
  g_object_unref (self->form);
  g_object_unref (self->scheduler);

  G_OBJECT_CLASS (kiln_source_keeper_parent_class)->finalize (object);
}

static void
kiln_source_keeper_class_init (KilnSourceKeeperClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_source_keeper_finalize;

  edited_signal = g_signal_new ("edited", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_source_keeper_init (KilnSourceKeeper *self)
{
  self->surveyed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->watch = kiln_file_watch_new ();
  g_signal_connect_object (self->watch, "changed", G_CALLBACK (on_file_changed), self,
                           G_CONNECT_SWAPPED);
}

KilnSourceKeeper *
kiln_source_keeper_new (KilnScheduler *scheduler, KilnSetupForm *form)
{
  KilnSourceKeeper *self = g_object_new (KILN_TYPE_SOURCE_KEEPER, NULL);
  KilnUnsavedTexts *texts = kiln_scheduler_get_texts (scheduler);

  self->scheduler = g_object_ref (scheduler);
  self->form = g_object_ref (form);
  g_signal_connect_object (texts, "edited", G_CALLBACK (on_text_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (texts, "dropped", G_CALLBACK (on_text_edited), self, G_CONNECT_SWAPPED);
  return self;
}
