#pragma once

#include "core/run/kiln-kernel-text.h"
#include "core/run/kiln-oclgrind-report.h"
#include "core/run/kiln-plan.h"
#include "core/run/kiln-sighting.h"

G_BEGIN_DECLS

/* A KilnScene holds what is needed to put Oclgrind's reports in the user's terms. */
typedef struct
{
  KilnCooked *cooked;
  const KilnPlan *plan;
  KilnBeat beat; /* The reports are about this launch. */

  /* @addresses has one for each memory. It is NULL if they are not known. */
  const guint64 *addresses;

  /* This describes text that was put into the kernel's line, and shifts its columns. */
  KilnBodyStart insertion;
  guint inserted_length;

  /* Unless it is NULL, this gets a reference to each new diagnostic, with its KilnSighting. */
  GHashTable *sightings;

  GPtrArray *hints; /* Unless it is NULL, this gets the KilnHints for the bugs. */
} KilnScene;

static inline const KilnPlannedLaunch *
kiln_scene_get_launch (const KilnScene *self)
{
  return kiln_plan_get_launch (self->plan, self->beat);
}

/* Returns KilnDiagnostics for the KilnOclgrindReports, in the source's order. Each bug has an error
 * or a warning, and then its notes. It sorts @reports and settles their places. */
GPtrArray *kiln_findings_explain (GPtrArray *reports, const KilnScene *scene);

G_END_DECLS
