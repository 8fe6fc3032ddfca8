#pragma once

#include "engine/capture/kiln-capturer.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_CAPTURE_FIELD_COMMAND,
  KILN_CAPTURE_FIELD_WORKING_FOLDER,
  KILN_CAPTURE_FIELD_FOLDER,
  KILN_CAPTURE_FIELD_KERNELS,
  KILN_CAPTURE_FIELD_LAUNCHES,
  KILN_CAPTURE_FIELD_BUDGET,
  KILN_N_CAPTURE_FIELDS,
} KilnCaptureField;

/* A KilnCaptureForm is a request as the user types it. */
typedef struct
{
  char *fields[KILN_N_CAPTURE_FIELDS];
  gboolean no_data;
  gboolean refuses_binaries;
  gboolean is_outside;
} KilnCaptureForm;

/* A KilnCaptureJob captures one application after another for a window. It holds the form, the
 * run and its end, so all three outlast the dialog that shows them.
 *
 * ::changed when the run, its progress or the application's output has changed
 * ::ended when a run has given a summary or an error */
#define KILN_TYPE_CAPTURE_JOB (kiln_capture_job_get_type ())
G_DECLARE_FINAL_TYPE (KilnCaptureJob, kiln_capture_job, KILN, CAPTURE_JOB, GObject)

KilnCaptureJob *kiln_capture_job_new (void);

/* The caller may edit the form. Its strings are never NULL. */
KilnCaptureForm *kiln_capture_job_get_form (KilnCaptureJob *self);

/* Puts the present time into the name of the capture's folder, unless the user has named that. */
void kiln_capture_job_renew_proposal (KilnCaptureJob *self);

/* Returns the normalized path that one of the two folders of the form stands for. */
char *kiln_capture_job_dup_folder (KilnCaptureJob *self, KilnCaptureField field);

/* Starts the application, or else sets an error. */
void kiln_capture_job_start (KilnCaptureJob *self);

/* Asks the application to end, and kills it at a second call. What was recorded is kept. */
void kiln_capture_job_stop (KilnCaptureJob *self);
gboolean kiln_capture_job_is_stopping (KilnCaptureJob *self);

/* Returns NULL unless a run is under way. */
KilnCapturer *kiln_capture_job_get_capturer (KilnCaptureJob *self);

/* Returns the end of what the application has printed, as a terminal would show it. */
char *kiln_capture_job_dup_output (KilnCaptureJob *self);

/* Returns why the last start failed and sets the @field at fault, or else returns NULL. */
const char *kiln_capture_job_get_error (KilnCaptureJob *self, KilnCaptureField *field);

/* Returns the summary of the last run, or NULL. */
const KilnCaptureSummary *kiln_capture_job_get_summary (KilnCaptureJob *self);

/* Returns paragraphs on that run: how it ended, what it holds and lacks, and what to do next. */
char *kiln_capture_job_dup_report (KilnCaptureJob *self);

/* Forgets the last run, and proposes another folder if that has filled the one in the form. */
void kiln_capture_job_reset (KilnCaptureJob *self);

G_END_DECLS
