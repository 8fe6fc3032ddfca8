#pragma once

#include "engine/report/kiln-report.h"

G_BEGIN_DECLS

#define KILN_REPORT_SOURCE "cooked.cl"
#define KILN_REPORT_OPTIONS "options.txt"
#define KILN_REPORT_LOG "log.txt"
#define KILN_REPORT_OUTPUT "output.txt"
#define KILN_REPORT_BACKTRACE "backtrace.txt"
#define KILN_REPORT_PROJECT "report.kiln"

/* This holds what a report is made of. The home folder has been taken out of all but
 * @outside_paths. */
typedef struct
{
  KilnRedactor *redactor;
  KilnCooked *source;
  KilnOptions *options;
  char *sent_options; /* @sent_options are as the subject's driver gets them. */
  GStrv environment;  /* @environment is NULL for a device on a host. */
  KilnCooked *cooked; /* @cooked is as it was before redaction. */

  GPtrArray *findings; /* @findings holds KilnFindings, with the subject first. */

  /* @retry is the finding for the changed source and options, or NULL if they did not change. */
  KilnFinding *retry;
} KilnEvidence;

KilnReport *kiln_report_new (const KilnEvidence *evidence);

/* Returns the finding whose log the report holds. */
const KilnFinding *kiln_evidence_get_subject (const KilnEvidence *self);

/* Returns the text of report.md. */
char *kiln_report_make_page (const KilnReport *self, const KilnEvidence *evidence);

G_END_DECLS
