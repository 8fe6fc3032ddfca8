#pragma once

#include "kiln-launcher.h"

G_BEGIN_DECLS

typedef enum
{
  WORK_NONE = 0,
  WORK_RUN = 1 << 0,
  WORK_CHECK = 1 << 1,
} Work;

/* One go: cook, fetch the signatures, run on each device, check. It belongs to whichever callback
 * is pending, and ends there once it has been cancelled. */
typedef struct
{
  KilnLauncher *launcher; /* valid unless cancelled */
  GCancellable *cancellable;
  Work work;

  KilnJob job;
  GPtrArray *devices;
  guint step;
  KilnSetup *setup;
  KilnRun *reference;

  KilnDevice *device; /* that is running the kernel */
  double fraction;
} Round;

struct _KilnLauncher
{
  GObject parent_instance;

  KilnWorkspace *workspace;
  KilnScheduler *scheduler;
  KilnSetupForm *form;
  KilnRunList *runs;

  gboolean watched;
  gboolean follows;
  gboolean needs_check;
  Work asked;    /* by the user, and not yet done */
  Work followed; /* what the user has let run */
  guint delay_source;

  Round *round;
  KilnCooked *surveyed; /* the text that the form's signatures are of */
  char *obstacle;
  gboolean is_blocked; /* the verdict is about the obstacle, and nothing has changed since */
  KilnVerdict verdict;
  gboolean is_checked; /* a check went into the verdict */
  gboolean edited;     /* since the runs began */
};

/* With no @work, it only brings the form's signatures up to date. */
void kiln_launcher_start_round (KilnLauncher *self, Work work);
void kiln_launcher_stop_round (KilnLauncher *self);

/* Puts the bugs that @run found into the problem list. NULL removes those of that @work. */
void
kiln_launcher_show_findings (KilnLauncher *self, Work work, const KilnRun *run, guint64 revision);

G_END_DECLS
