#pragma once

#include "engine/report/kiln-finding.h"

G_BEGIN_DECLS

#define KILN_REPORT_VERSION 1

/* A KilnSurvival says what replacing the home folder's path did to the result. */
typedef enum
{
  KILN_SURVIVAL_UNTOUCHED, /* The source and the options do not hold the path. */
  KILN_SURVIVAL_SURVIVED,
  KILN_SURVIVAL_LOST,
  KILN_SURVIVAL_UNKNOWN, /* The device did not answer again. */
} KilnSurvival;

typedef struct
{
  const char *name;
  const char *purpose; /* @purpose is translated. */
  GBytes *contents;
} KilnReportFile;

/* A KilnReport holds the files that tell of a build, ready to be written. It is reference counted
 * and read-only. */
typedef struct
{
  KilnDevice *device; /* The report is about @device. */
  KilnBuildStatus status;
  gboolean at_kernels; /* The program builds, and @status is that of creating the kernels. */
  KilnSurvival survival;

  /* These texts are translated, and valid UTF-8. */
  char *headline;
  char *survival_note; /* @survival_note is NULL if no file held the home folder's path. */

  GArray *files; /* @files holds KilnReportFiles. */

  /* @cooked is from before redaction. It knows which outside files are in, and which are not. */
  KilnCooked *cooked;
} KilnReport;

KilnReport *kiln_report_ref (KilnReport *self);
void kiln_report_unref (KilnReport *self);

/* Returns "untouched", "survived" and so on, untranslated. */
const char *kiln_survival_to_string (KilnSurvival survival);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnReport, kiln_report_unref)

G_END_DECLS
