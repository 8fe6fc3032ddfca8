#pragma once

#include "workbench/marking/kiln-desk.h"
#include "workbench/runs/kiln-run-sources.h"

G_BEGIN_DECLS

/* A KilnMarkedSetup is a set-up that each submission must pass. */
typedef struct
{
  KilnSetup *setup;
  KilnSetup *unlimited;    /* This one lacks the limits on costs, which need judging only once. */
  KilnRunSources *sources; /* These are the teacher's own. */
  GPtrArray *data;         /* These are the paths of the files that the set-up names. */

  /* This has the KilnRun of the reference at each station. It is empty if there is no reference. */
  GPtrArray *models;
} KilnMarkedSetup;

/* A KilnAssignment is a project as submissions are held against it. It is made on the main loop and
 * prepared in a thread, and is read-only from then on. */
typedef struct
{
  char *root;
  char *original; /* This is the @root, unless that holds a copy of a lesson. */
  char *entry;    /* A submission takes the place of this file. */
  KilnRoster *roster;
  KilnCooker *cooker;
  GPtrArray *trials; /* @trials holds KilnMarkedSetups. */
  GArray *stations;  /* @stations holds KilnStations, and any check is the last. */

  gboolean skips_check; /* The user has asked for no check. */
  gboolean is_timed;    /* A set-up has a time limit. */
  GPtrArray *left_out;  /* These set-ups, by name, never use the entry file. */
} KilnAssignment;

/* Takes the set-ups and options of @program as they are now, and its files as they are saved. */
KilnAssignment *kiln_assignment_new (KilnProgram *program, GError **error);
void kiln_assignment_free (KilnAssignment *self);

void kiln_assignment_add_station (KilnAssignment *self, const KilnStation *station);

/* Returns whether a right result stays unchecked, for lack of Oclgrind. */
gboolean kiln_assignment_lacks_checker (const KilnAssignment *self);

/* Cooks the teacher's programs, and finds what would fail every submission. It blocks. */
gboolean kiln_assignment_prepare (KilnAssignment *self, GCancellable *cancellable, GError **error);

/* Runs each reference once at each station. It blocks. */
gboolean
kiln_assignment_make_models (KilnAssignment *self, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnAssignment, kiln_assignment_free)

G_END_DECLS
