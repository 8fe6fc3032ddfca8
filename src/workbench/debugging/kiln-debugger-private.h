#pragma once

#include "workbench/debugging/kiln-debugger.h"
#include "workbench/runs/kiln-preparation-watch.h"

G_BEGIN_DECLS

/* Where to go in a record that has just been made. */
typedef enum
{
  GOAL_START,
  GOAL_FOCUS, /* The record itself tells. */
  GOAL_LINE,
} Goal;

/* What the user has asked for last. */
typedef struct
{
  KilnTraceRequest request;
  KilnRunLook look;
  Goal goal;

  /* This is the line for GOAL_LINE, which is to have run so many times before. */
  char *path;
  guint line;
  guint n_visits;
} Wish;

/* What a record is made from. */
typedef struct
{
  KilnPreparation *preparation;
  guint n_changes; /* The set-up and its data had been changed so often. */
} Basis;

struct _KilnDebugger
{
  GObject parent_instance;

  KilnLauncher *launcher;
  KilnScheduler *scheduler;
  KilnBreakpoints *breakpoints;

  Wish wish;
  GCancellable *recording;
  Basis next; /* This is empty if the recording has the basis of the record on show. */
  double progress;
  char *failure;

  KilnRun *run;
  Basis basis;
  guint64 limit;
  guint n_changes;
  KilnPreparationWatch *watch;

  const KilnTraceStep *step;
  const KilnTraceStep *frame;
  char *remark;
  GCancellable *searching;
};

/* Makes @step the present one, and takes @remark, which may be NULL. */
void kiln_debugger_arrive (KilnDebugger *self, const KilnTraceStep *step, char *remark);

/* Goes to the goal of the wish in a new record. */
void kiln_debugger_reach_goal (KilnDebugger *self);

/* Makes the present line the goal of the wish. */
void kiln_debugger_aim_at_present_line (KilnDebugger *self);

G_END_DECLS
