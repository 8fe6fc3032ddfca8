#pragma once

#include "engine/report/kiln-report.h"
#include "engine/report/kiln-testimony.h"

G_BEGIN_DECLS

/* A report on a run needs version 2 of the format, and one on a build stays at version 1. */
#define KILN_BUILD_REPORT_VERSION 1
#define KILN_RUN_REPORT_VERSION 2

#define KILN_REPORT_PAGE "report.md"
#define KILN_REPORT_SOURCE "cooked.cl"
#define KILN_REPORT_OPTIONS "options.txt"
#define KILN_REPORT_LOG "log.txt"
#define KILN_REPORT_OUTPUT "output.txt"
#define KILN_REPORT_BACKTRACE "backtrace.txt"

/* This holds what a report is made of. The home folder has been taken out of all but
 * @cooked. */
typedef struct
{
  KilnRedactor *redactor;
  KilnCooked *source;
  KilnOptions *options;
  char *sent_options; /* @sent_options are as the subject's driver gets them. */
  GStrv environment;  /* @environment is NULL for a device on a host. */
  KilnCooked *cooked; /* @cooked is as it was before redaction. */

  GPtrArray *testimonies; /* The first KilnTestimony is the subject. */

  /* @retry is the testimony for the changed source and options, or NULL if they did not change. */
  KilnTestimony *retry;
} KilnEvidence;

KilnReport *kiln_report_new (const KilnEvidence *evidence);

/* Returns the testimony whose log the report holds. */
const KilnTestimony *kiln_evidence_get_subject (const KilnEvidence *self);

/* Returns the text of report.md. */
char *kiln_report_make_page (const KilnReport *self, const KilnEvidence *evidence);

/* Reports on builds and on runs share the rest. */

/* Creates a report without a bundle, to be filled in before it is handed out. */
KilnReport *kiln_report_new_empty (KilnDevice *device);

/* Adds a file of this very @name. It takes @text, and takes the home folder out of it. */
void kiln_report_add_text (KilnBundle *bundle,
                           const KilnRedactor *redactor,
                           const char *name,
                           const char *purpose,
                           char *text);

/* Adds the driver's @output and @backtrace, unless they are empty, and then device.txt. The
 * @environment is NULL for a device on a host. */
void kiln_report_add_driver_files (KilnReport *self,
                                   const KilnRedactor *redactor,
                                   const char *output,
                                   const char *backtrace,
                                   GStrv environment);

/* Adds the ID of @device to the @ids that a report's project names. */
void kiln_report_list_device (GPtrArray *ids, KilnDevice *device);

/* Returns whether a text of @bundle has the stand-in for the home folder. */
gboolean kiln_report_has_stand_in (const KilnBundle *bundle);

/* These add to a page. */
void kiln_report_add_device_rows (GString *page, KilnDevice *device);
void
kiln_report_add_excerpt (GString *page, const char *heading, const char *text, const char *file);

void kiln_report_add_source (GString *page, GBytes *source, const char *file);
void kiln_report_begin_other_devices (GString *page);
void kiln_report_begin_other_device (GString *page, KilnDevice *device);
void kiln_report_add_kiln_command (GString *page,
                                   const char *command,
                                   double timeout,
                                   gboolean needs_trust);
void kiln_report_add_footer (GString *page, int version);

G_END_DECLS
