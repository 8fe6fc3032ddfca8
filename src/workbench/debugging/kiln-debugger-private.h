#pragma once

#include "workbench/debugging/kiln-debugger.h"
#include "workbench/runs/kiln-preparation-watch.h"

G_BEGIN_DECLS

/* A Goal says where to go in a record that has just been made. */
typedef enum
{
  GOAL_START,
  GOAL_FOCUS, /* The record itself tells. */
  GOAL_LINE,
} Goal;

/* A Wish is what the user has asked for last. */
typedef struct
{
  KilnTraceRequest request;
  KilnRunLook look;
  Goal goal;

  /* This is the line for GOAL_LINE, which is to have run so many times before. */
  char *path;
  guint line;
  guint n_visits;

  char *finding; /* These are the check's words for the request's sighting, if it has one. */
} Wish;

struct _KilnDebugger
{
  GObject parent_instance;

  KilnLauncher *launcher;
  KilnScheduler *scheduler;
  KilnBreakpoints *breakpoints;

  Wish wish;
  GCancellable *recording;
  KilnPreparation *next; /* This is NULL if the recording has the basis of the record on show. */
  double progress;
  char *failure;

  KilnRun *run;
  KilnPreparation *basis;
  guint64 limit;
  char *finding; /* The record was made for this finding, unless it is NULL. */
  KilnPreparationWatch *watch;

  const KilnTraceStep *step;
  const KilnTraceStep *frame;
  char *remark;
  GCancellable *searching;
};

/* Goes to the goal of the wish in a new record. */
void kiln_debugger_reach_goal (KilnDebugger *self);

/* Makes the present line the goal of the wish. */
void kiln_debugger_aim_at_present_line (KilnDebugger *self);

G_END_DECLS
