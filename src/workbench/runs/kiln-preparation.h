#pragma once

#include "workbench/builds/kiln-scheduler.h"
#include "workbench/runs/kiln-run-sources.h"

G_BEGIN_DECLS

/* A KilnPreparation is a set-up with all that it has to build, as they were at one moment. It
 * serves to record the launch, and is read-only. It belongs to the main thread. */
typedef struct
{
  KilnScheduler *scheduler;
  KilnProgram *program;
  KilnSetup *setup;
  KilnRunSources *sources;
  guint64 revision; /* The texts were those of this revision of the edit log. */
} KilnPreparation;

KilnPreparation *kiln_preparation_new (KilnScheduler *scheduler,
                                       const KilnSetup *setup,
                                       KilnRunSources *sources,
                                       guint64 revision);
void kiln_preparation_free (KilnPreparation *self);

/* Stores a @target on Oclgrind, which borrows from @self. It fails if there is no Oclgrind. */
gboolean kiln_preparation_aim_at_oclgrind (const KilnPreparation *self,
                                           KilnRunTarget *target,
                                           GError **error);

/* Returns where a @place of the prepared texts is after the edits since. */
KilnPosition kiln_preparation_follow (const KilnPreparation *self, const KilnPlace *place);

/* Says that the texts have come back to what they were, as after an undo. */
void kiln_preparation_catch_up (KilnPreparation *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnPreparation, kiln_preparation_free)

G_END_DECLS
