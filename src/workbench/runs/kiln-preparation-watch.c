#include "workbench/runs/kiln-preparation-watch.h"

#include "workbench/files/kiln-cancellable.h"

struct _KilnPreparationWatch
{
  GObject parent_instance;

  KilnSetupForm *form;

  KilnPreparation *preparation;
  GStrv files;
  GCancellable *comparing;
  gboolean differs;
  gboolean setup_differs;

  const KilnPreparation *next;
  gboolean next_differs;
};

G_DEFINE_FINAL_TYPE (KilnPreparationWatch, kiln_preparation_watch, G_TYPE_OBJECT)

static guint updated_signal;

static void
on_cooked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnRunSources) sources = kiln_run_sources_cook_finish (result, &error);
  KilnPreparationWatch *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  self->differs = sources == NULL || !kiln_run_sources_equal (sources, self->preparation->sources);
  if (!self->differs)
    kiln_preparation_catch_up (self->preparation);
  g_signal_emit (self, updated_signal, 0);
}

static void
compare (KilnPreparationWatch *self)
{
  const KilnPreparation *preparation = self->preparation;

  kiln_run_sources_cook_async (
      preparation->program, kiln_scheduler_get_texts (preparation->scheduler), preparation->setup,
      kiln_cancellable_renew (&self->comparing), on_cooked, self);
}

/* A set-up that is no longer among the choices may be the chosen one under a new name. */
static gboolean
may_be_chosen (KilnPreparationWatch *self, const KilnPreparation *preparation)
{
  const KilnSetup *chosen = kiln_setup_form_get_setup (self->form);

  if (preparation == NULL || chosen == NULL || preparation->setup->name == NULL)
    return preparation != NULL;
  return g_strcmp0 (chosen->name, preparation->setup->name) == 0 ||
         (kiln_setup_form_get_program (self->form) == preparation->program &&
          !g_strv_contains (kiln_setup_form_get_choices (self->form), preparation->setup->name));
}

static void
on_setup_edited (KilnPreparationWatch *self)
{
  self->next_differs |= may_be_chosen (self, self->next);
  if (self->setup_differs || !may_be_chosen (self, self->preparation))
    return;

  self->setup_differs = TRUE;
  g_signal_emit (self, updated_signal, 0);
}

static void
on_touched (KilnPreparationWatch *self, gboolean is_data)
{
  if (is_data)
    on_setup_edited (self);
  else if (self->preparation != NULL)
    compare (self);
}

static void
on_text_edited (KilnPreparationWatch *self, const char *path)
{
  if (!kiln_preparation_watch_has_file (self, path))
    return;

  kiln_cancellable_clear (&self->comparing);
  self->differs = TRUE;
  g_signal_emit (self, updated_signal, 0);
}

static void
kiln_preparation_watch_finalize (GObject *object)
{
  KilnPreparationWatch *self = KILN_PREPARATION_WATCH (object);

  kiln_preparation_watch_follow (self, NULL);
  g_object_unref (self->form);

  G_OBJECT_CLASS (kiln_preparation_watch_parent_class)->finalize (object);
}

static void
kiln_preparation_watch_class_init (KilnPreparationWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_preparation_watch_finalize;

  updated_signal = g_signal_new ("updated", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_preparation_watch_init (KilnPreparationWatch *self)
{
}

KilnPreparationWatch *
kiln_preparation_watch_new (KilnLauncher *launcher, KilnScheduler *scheduler)
{
  KilnPreparationWatch *self = g_object_new (KILN_TYPE_PREPARATION_WATCH, NULL);

  self->form = g_object_ref (kiln_launcher_get_form (launcher));
  g_signal_connect_object (self->form, "edited", G_CALLBACK (on_setup_edited), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_scheduler_get_texts (scheduler), "edited",
                           G_CALLBACK (on_text_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (launcher, "touched", G_CALLBACK (on_touched), self, G_CONNECT_SWAPPED);
  return self;
}

void
kiln_preparation_watch_expect (KilnPreparationWatch *self, const KilnPreparation *next)
{
  self->next = next;
  self->next_differs = FALSE;
}

void
kiln_preparation_watch_follow (KilnPreparationWatch *self, KilnPreparation *preparation)
{
  g_return_if_fail (preparation == NULL || preparation == self->next);

  kiln_cancellable_clear (&self->comparing);
  g_clear_pointer (&self->files, g_strfreev);
  self->preparation = preparation;
  self->differs = FALSE;
  self->setup_differs = preparation != NULL && self->next_differs;
  if (preparation == NULL)
    return;

  /* The user may have typed since the preparation was made. */
  self->files = kiln_run_sources_dup_files (preparation->sources);
  compare (self);
}

gboolean
kiln_preparation_watch_sees_difference (KilnPreparationWatch *self)
{
  return self->differs || self->setup_differs;
}

gboolean
kiln_preparation_watch_has_file (KilnPreparationWatch *self, const char *path)
{
  return self->files != NULL && g_strv_contains ((const char *const *) self->files, path);
}
