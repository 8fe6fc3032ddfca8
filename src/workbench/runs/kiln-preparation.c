#include "workbench/runs/kiln-preparation.h"

#include "engine/run/kiln-tracing.h"

static KilnEditLog *
get_edit_log (const KilnPreparation *self)
{
  return kiln_unsaved_texts_get_edit_log (kiln_scheduler_get_texts (self->scheduler));
}

KilnPreparation *
kiln_preparation_new (KilnScheduler *scheduler,
                      const KilnSetup *setup,
                      KilnRunSources *sources,
                      guint64 revision)
{
  KilnPreparation *self = g_new (KilnPreparation, 1);

  *self = (KilnPreparation){ g_object_ref (scheduler),
                             g_object_ref (kiln_scheduler_get_program (scheduler)),
                             kiln_setup_copy (setup), kiln_run_sources_ref (sources), revision };
  kiln_run_sources_place_steps (sources, self->setup);
  kiln_edit_log_hold (get_edit_log (self), revision);
  return self;
}

void
kiln_preparation_free (KilnPreparation *self)
{
  kiln_edit_log_release (get_edit_log (self), self->revision);
  kiln_run_sources_unref (self->sources);
  kiln_setup_free (self->setup);
  g_object_unref (self->program);
  g_object_unref (self->scheduler);
  g_free (self);
}

gboolean
kiln_preparation_aim_at_oclgrind (const KilnPreparation *self,
                                  KilnRunTarget *target,
                                  GError **error)
{
  KilnDevice *device =
      kiln_engine_find_recorder (kiln_scheduler_get_engine (self->scheduler), error);

  if (device != NULL)
    *target = kiln_run_sources_get_target (self->sources, NULL, device,
                                           kiln_scheduler_get_limits (self->scheduler, NULL));
  return device != NULL;
}

KilnPosition
kiln_preparation_follow (const KilnPreparation *self, const KilnPlace *place)
{
  return kiln_edit_log_follow (get_edit_log (self), self->revision, place->path,
                               kiln_place_get_position (place));
}

void
kiln_preparation_catch_up (KilnPreparation *self)
{
  KilnEditLog *log = get_edit_log (self);

  kiln_edit_log_release (log, self->revision);
  self->revision = kiln_edit_log_get_revision (log);
  kiln_edit_log_hold (log, self->revision);
}
