#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnCapture is what a project says about the application that it was recorded from. Its builds
 * and launches are the project's own programs and set-ups. It is reference counted, and read-only
 * once it is handed out. docs/reference/replaying.md describes its keys. */

typedef enum
{
  KILN_RECORDED_OK,
  KILN_RECORDED_FAILED,     /* The driver returned an error. */
  KILN_RECORDED_UNFINISHED, /* The application ended in the middle of it. */
} KilnRecordedStatus;

/* These are the reasons why a capture lacks a build, a launch, or the data of a launch. */
typedef enum
{
  KILN_GAP_NONE,
  KILN_GAP_NO_DATA,     /* The user asked for no data. */
  KILN_GAP_BUDGET,      /* The data would have gone over the budget. */
  KILN_GAP_FILTER,      /* The user asked for other kernels or launches. */
  KILN_GAP_LIMIT,       /* A project cannot hold so many. */
  KILN_GAP_BINARY,      /* The program was made from a binary, and has no source. */
  KILN_GAP_UNREADABLE,  /* The data could not be read without disturbing the application. */
  KILN_GAP_UNSUPPORTED, /* An argument is of a kind that a set-up cannot hold. */
  KILN_GAP_ENDED,       /* The application ended first. */
  KILN_N_GAPS,
} KilnGap;

typedef struct
{
  char *name;
  char *platform;
  char *driver; /* @driver is the driver's version. */
} KilnRecordedDevice;

/* A KilnRecordedCall is what a build and a launch have in common. */
typedef struct
{
  const KilnRecordedDevice *device; /* @device is NULL if it is not known. */
  KilnRecordedStatus status;
  int error;      /* @error is OpenCL's code for a call that failed, or 0. */
  double seconds; /* @seconds is 0 if the time is not known. */
} KilnRecordedCall;

typedef struct
{
  KilnRecordedCall call;
  char *program; /* @program is the NAME of its group. */
  char *options; /* These are the options as the application spelt them, or NULL. */
  char *log;     /* @log is the path of the build log from the project's folder, or NULL. */
} KilnRecordedBuild;

typedef struct
{
  KilnRecordedCall call;
  guint number; /* @number counts all the application's launches from 1, those left out too. */
  char *setup;  /* @setup is the NAME of its group. */

  /* Without its inputs, a launch has zeros in their place. Without either, it expects nothing. */
  KilnGap missing_inputs;
  KilnGap missing_outputs;

  /* These repeat keys of the set-up, for lists. They are read, but not written. Each may be NULL.
   */
  char *program;
  char *kernel;
  char *global;
  char *local;
} KilnRecordedLaunch;

typedef struct
{
  char *command; /* @command is quoted as for a shell. It is only ever shown. */
  char *date;    /* @date is in ISO 8601, or NULL. */

  /* The command was ended by @signal if that is not 0, and else gave its @exit_status, which
   * is -1 if its end was not seen. */
  int exit_status;
  int signal;

  GPtrArray *devices;  /* @devices holds KilnRecordedDevices. */
  GPtrArray *builds;   /* @builds holds KilnRecordedBuilds, in the order of the file. */
  GPtrArray *launches; /* @launches holds KilnRecordedLaunches, in the order of the file. */

  /* So many builds and launches have no group at all, for each reason. */
  guint builds_left_out[KILN_N_GAPS];
  guint launches_left_out[KILN_N_GAPS];
} KilnCapture;

KilnCapture *kiln_capture_new (void);
KilnCapture *kiln_capture_ref (KilnCapture *self);
void kiln_capture_unref (KilnCapture *self);

/* Each of these appends an item of zeros, and returns it. The capture frees its strings. */
KilnRecordedDevice *kiln_capture_add_device (KilnCapture *self);
KilnRecordedBuild *kiln_capture_add_build (KilnCapture *self);
KilnRecordedLaunch *kiln_capture_add_launch (KilnCapture *self);

/* Returns the builds with those that failed or never ended first. It borrows them. */
GPtrArray *kiln_capture_list_builds (const KilnCapture *self);

/* Returns translated text such as "exited with status 1" or "was ended by signal 11 (…)". */
char *kiln_capture_describe_ending (const KilnCapture *self);

/* Returns a translated sentence on each kind of thing that the capture lacks. */
GStrv kiln_capture_describe_gaps (const KilnCapture *self);

/* Returns translated text such as "ok", "failed" or "never ended". */
const char *kiln_recorded_status_describe (KilnRecordedStatus status);

/* Returns a translated sentence on the data that a launch lacks, or NULL if it lacks none. */
char *kiln_recorded_launch_describe_gap (const KilnRecordedLaunch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnCapture, kiln_capture_unref)

G_END_DECLS
