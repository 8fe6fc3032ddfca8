#pragma once

#include "engine/report/kiln-report.h"

G_BEGIN_DECLS

#define KILN_REPORT_SOURCE "cooked.cl"
#define KILN_REPORT_OPTIONS "options.txt"
#define KILN_REPORT_LOG "log.txt"
#define KILN_REPORT_OUTPUT "output.txt"
#define KILN_REPORT_PROJECT "report.kiln"

/* What a report is made of. The home folder has been taken out of all but @outside_paths. */
typedef struct
{
  KilnRedactor *redactor;
  KilnCooked *source;
  KilnOptions *options;
  char *sent_options; /* as the subject's driver gets them */
  GStrv environment;  /* NULL for a device on a host */
  KilnCooked *cooked; /* before redaction */

  GPtrArray *findings; /* KilnFinding, the subject first */
  KilnFinding *retry;  /* of the changed source and options; NULL if they did not change */
} KilnEvidence;

KilnReport *kiln_report_new (const KilnEvidence *evidence);

/* The finding whose log the report holds. */
const KilnFinding *kiln_evidence_get_subject (const KilnEvidence *self);

/* The text of report.md. */
char *kiln_report_make_page (const KilnReport *self, const KilnEvidence *evidence);

G_END_DECLS
