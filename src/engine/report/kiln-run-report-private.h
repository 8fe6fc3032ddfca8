#pragma once

#include "engine/report/kiln-exporter-private.h"
#include "engine/report/kiln-report-private.h"
#include "engine/run/kiln-consensus.h"

G_BEGIN_DECLS

/* This holds what a report on a run is made of. Its texts still have the home folder's path. */
typedef struct
{
  KilnReport *report;
  const KilnExport *export;
  const KilnRedactor *redactor;
  const KilnConsensus *consensus;
  const KilnStanding *subject;
  const KilnRun *retry; /* @retry is the run of the changed sources and options, or NULL. */
  GStrv environment;    /* @environment is NULL for a device on a host. */
} KilnRunEvidence;

/* These are in kiln-run-report-page.c, and return translated text. */
char *kiln_run_report_make_headline (const KilnRunEvidence *evidence);
char *kiln_run_report_make_page (const KilnRunEvidence *evidence);

/* This is in kiln-run-report-project.c. It adds the project, and the data files that it names. */
gboolean kiln_run_report_add_project (const KilnRunEvidence *evidence, GError **error);

G_END_DECLS
