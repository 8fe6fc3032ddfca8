#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnCaptureNote is a translated message with an ID that never changes. */
typedef struct
{
  const char *id;
  char *text;
} KilnCaptureNote;

/* A KilnCaptureSummary says how the application ended, and what the capture holds. */
typedef struct
{
  char *project; /* This is the path of capture.kiln, or NULL if there is none. */

  int exit_status; /* This is -1 unless the application was seen to exit. */
  int signal;      /* This is 0 unless a signal ended the application. */
  char *ending;    /* This sentence tells the end, and the build or launch that was under way. */

  guint processes;
  guint builds;
  guint failed_builds;
  guint launches;
  guint launches_with_data;
  guint64 data_size;

  GPtrArray *left_out; /* These KilnCaptureNotes say what is missing, and why. */
  GPtrArray *advice;   /* These say what to do, above all if nothing or only binaries were seen. */
} KilnCaptureSummary;

void kiln_capture_summary_free (KilnCaptureSummary *self);

/* Returns translated sentences on what the capture holds, including the user's data. */
char *kiln_capture_summary_dup_contents (const KilnCaptureSummary *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnCaptureSummary, kiln_capture_summary_free)

G_END_DECLS
