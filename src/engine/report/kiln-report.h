#pragma once

#include "core/export/kiln-bundle.h"
#include "engine/run/kiln-run.h"

G_BEGIN_DECLS

#define KILN_REPORT_PROJECT "report.kiln"

/* A KilnSurvival says what replacing the home folder's path did to the result. */
typedef enum
{
  KILN_SURVIVAL_UNTOUCHED, /* The source and the options do not hold the path. */
  KILN_SURVIVAL_SURVIVED,
  KILN_SURVIVAL_LOST,
  KILN_SURVIVAL_UNKNOWN, /* The device did not answer again. */
} KilnSurvival;

typedef enum
{
  KILN_STAGE_BUILD,
  KILN_STAGE_KERNELS, /* The program builds, and its kernels are being created. */
  KILN_STAGE_LAUNCH,
} KilnFailedStage;

/* A KilnReport holds the files that tell of a build or a run, ready to be written. It is read-only.
 */
typedef struct
{
  KilnDevice *device; /* The report is about @device. */
  KilnFailedStage stage;
  KilnBuildStatus status; /* @status is that of the @stage. */
  KilnRunStatus verdict;  /* @verdict is only for a launch. */
  KilnSurvival survival;
  KilnBundle *bundle; /* It has a note only if some file held the home folder's path. */
} KilnReport;

void kiln_report_free (KilnReport *self);

/* Returns "untouched", "survived" and so on, untranslated. */
const char *kiln_survival_to_string (KilnSurvival survival);

/* Returns "build", "kernels" or "launch". */
const char *kiln_stage_to_string (KilnFailedStage stage);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnReport, kiln_report_free)

G_END_DECLS
