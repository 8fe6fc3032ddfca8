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
  char *ending;    /* These sentences tell the end, and the build or launch that was under way. */

  /* These name the first program and the first set-up that had not ended, or are NULL. */
  char *unfinished_build;
  char *unfinished_launch;

  guint processes;
  guint builds;
  guint failed_builds;
  guint launches;
  guint failed_launches;
  guint launches_with_data;
  guint64 data_size;
  gboolean needs_trust; /* Some build options are not among those that Kiln knows. */

  GPtrArray *left_out; /* These KilnCaptureNotes say what is missing, and why. */
  GPtrArray *advice;   /* These say what to do, above all if nothing or only binaries were seen. */
} KilnCaptureSummary;

KilnCaptureSummary *kiln_capture_summary_new (void);
void kiln_capture_summary_free (KilnCaptureSummary *self);

/* Appends a note to one of a summary's lists. */
void kiln_capture_notes_add (GPtrArray *notes, const char *id, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Returns translated text such as "3 builds (1 failed) · 120 launches · 4.2 MB of data". */
char *kiln_capture_summary_dup_counts (const KilnCaptureSummary *self);

/* Returns translated sentences on what the capture holds, including the user's data. */
char *kiln_capture_summary_dup_contents (const KilnCaptureSummary *self);

/* Returns the command that builds or replays the project, which it names by @path. */
char *kiln_capture_summary_dup_replay_command (const KilnCaptureSummary *self, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnCaptureSummary, kiln_capture_summary_free)

G_END_DECLS
