#pragma once

#include "engine/report/kiln-finding.h"

G_BEGIN_DECLS

#define KILN_REPORT_VERSION 1

/* What replacing the home folder's path did to the result. */
typedef enum
{
  KILN_SURVIVAL_UNTOUCHED, /* the source and the options do not hold the path */
  KILN_SURVIVAL_SURVIVED,
  KILN_SURVIVAL_LOST,
  KILN_SURVIVAL_UNKNOWN, /* the device did not answer again */
} KilnSurvival;

typedef struct
{
  const char *name;
  const char *purpose; /* translated */
  GBytes *contents;
} KilnReportFile;

/* The files that tell of a build, ready to be written. Reference counted and read-only. */
typedef struct
{
  KilnDevice *device; /* the one that it is about */
  KilnBuildStatus status;
  gboolean at_kernels; /* it builds, and @status is that of creating the kernels */
  KilnSurvival survival;

  /* Translated, and valid UTF-8. */
  char *headline;
  char *survival_note;

  GArray *files;      /* KilnReportFile */
  KilnCooked *cooked; /* before redaction; it knows which outside files are in, and which are not */
} KilnReport;

KilnReport *kiln_report_ref (KilnReport *self);
void kiln_report_unref (KilnReport *self);

/* "untouched", "survived" and so on, untranslated. */
const char *kiln_survival_to_string (KilnSurvival survival);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnReport, kiln_report_unref)

G_END_DECLS
