#pragma once

#include "workbench/files/kiln-file-watch.h"
#include "workbench/runs/kiln-launcher.h"
#include "workbench/runs/sequences/kiln-source-keeper.h"

G_BEGIN_DECLS

typedef enum
{
  WORK_NONE = 0,
  WORK_RUN = 1 << 0,
  WORK_CHECK = 1 << 1,
} Work;

/* A Phase says what the launcher is doing. From PHASE_BUILDING on it has a round, which takes these
 * in order. */
typedef enum
{
  PHASE_IDLE,
  PHASE_WAITING,  /* It waits for the user to stop typing in the set-up. */
  PHASE_BUILDING, /* It builds the text, for its signatures. */
  PHASE_LOOKING,  /* It looks at the data files, so that any later change to them is seen. */
  PHASE_RUNNING,
  PHASE_CHECKING,
  PHASE_EXAMINING,
} Phase;

/* The *inputs* are all that gives a result: the texts of its programs and its reference, the
 * options, the set-up, its data files and the devices. Each change to any of them starts a new
 * edition. */
typedef guint Edition;

typedef struct
{
  Phase phase;
  Edition edition;
  Edition listed; /* This is the oldest edition that may have an entry in the run list. */

  Work asked;    /* The user has asked for this, and it is not done yet. */
  char *kernel;  /* The user has asked for this kernel, or with NULL for the chosen one. */
  Work followed; /* The user has let this run. */
  Work done;     /* This is done for the present edition, so its entries in the run list hold. */

  /* Another program of the same set-up is active, and not cooked yet. */
  gboolean is_changing_program;
} State;

/* An Outcome is what the last round came to. */
typedef struct
{
  KilnVerdict verdict;
  char *reason; /* This explains a verdict that the runs do not. */
  Edition edition;
} Outcome;

/* A Round is one go through the phases. It belongs to whichever callback is pending, and ends there
 * once it has been cancelled. While the files are looked at, it belongs to the launcher. */
typedef struct
{
  KilnLauncher *launcher; /* @launcher is valid unless the round is cancelled. */
  GCancellable *cancellable;
  Work work;
  Edition edition;

  KilnJob job;
  GPtrArray *devices;
  guint n_unfit; /* So many of the devices have failed to give the signatures. */
  KilnSetup *setup;
  KilnRunSources *sources;

  KilnDevice *device; /* This device is running the kernel. */
  double fraction;
  const char *hint; /* @hint tells of a launch that lingers, or is NULL. */
} Round;

/* From PROP_BUSY on, the properties follow from the state. */
enum
{
  PROP_FOLLOWS = 1,
  PROP_WATCHED,
  PROP_BUSY,
  PROP_RENEWING,
  PROP_OUTDATED,
  PROP_HAS_OLD_RUNS,
  PROP_ACTIVITY,
  PROP_HINT,
  PROP_OBSTACLE,
  PROP_REASON,
  PROP_PROGRESS,
  PROP_VERDICT,
  N_PROPERTIES
};

struct _KilnLauncher
{
  GObject parent_instance;

  KilnScheduler *scheduler;
  KilnDeviceSelection *selection;
  KilnProblemList *problems;
  KilnSetupForm *form;
  KilnRunList *runs;
  KilnFileWatch *data_files;
  KilnSourceKeeper *keeper;

  gboolean watched;
  gboolean follows;
  KilnExam *exam;

  State state;
  Outcome outcome;
  guint delay_source;
  Round *round;
  GQueue preparing; /* These GTasks wait for a KilnPreparation. */

  KilnCooked *surveyed; /* The form's signatures are of this text. */
  char *obstacle;

  /* These gave the newest runs. */
  KilnRunSources *sources;
  KilnSetup *setup;
  GCancellable *comparing; /* This cancels the comparing of @sources with the present texts. */

  GValue published[N_PROPERTIES];
};

/* Notifies of each property that the state has changed since the last call. */
void kiln_launcher_publish (KilnLauncher *self);

Work kiln_launcher_get_due_work (KilnLauncher *self);
void kiln_launcher_forget_request (KilnLauncher *self);
void kiln_launcher_set_outcome (KilnLauncher *self,
                                KilnVerdict verdict,
                                const char *reason,
                                Edition edition);

/* With no work due, a round only brings the form's signatures up to date. */
void kiln_launcher_start_round (KilnLauncher *self);
void kiln_launcher_stop_round (KilnLauncher *self);

/* Ends all that wait for a preparation, with an error of that @code. */
void kiln_launcher_fail_preparations (KilnLauncher *self, GIOErrorEnum code, const char *message);

/* Lets a round go on that waits in PHASE_LOOKING. */
void kiln_launcher_note_files_seen (KilnLauncher *self);

/* Puts the bugs that @run found into the problem list. NULL removes those of that @work. */
void
kiln_launcher_show_findings (KilnLauncher *self, Work work, const KilnRun *run, guint64 revision);

G_END_DECLS
