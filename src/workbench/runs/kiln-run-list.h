#pragma once

#include <gio/gio.h>

#include "workbench/runs/kiln-run-verdict.h"

G_BEGIN_DECLS

/* A KilnRunEntry is a run, and how it stands among those on the other devices. */
typedef struct
{
  KilnRun *run;
  KilnVerdict verdict;
  const char *status; /* @status is in words. */

  KilnRun *opponent;      /* This is NULL unless other devices have another result. */
  GPtrArray *differences; /* These KilnDiagnostics say how the run differs from the @opponent. */

  /* This is the first buffer that is unexpected or differs, or NULL. */
  const KilnRunBuffer *odd_one;

  KilnTolerance odd_tolerance; /* That buffer differs from the opponent's under this tolerance. */
} KilnRunEntry;

/* Returns its errors, its differences and the hints on them, a paragraph each, or NULL. */
char *kiln_run_entry_dup_details (const KilnRunEntry *self);

/* Returns those details of a @run that is in no list, or else its status in words. */
char *kiln_run_dup_failure (KilnRun *run);

/* A KilnRunList holds the newest run on each device and then the newest check, and which of them is
 * on show.
 *
 * ::changed when they or the selection change */
#define KILN_TYPE_RUN_LIST (kiln_run_list_get_type ())
G_DECLARE_FINAL_TYPE (KilnRunList, kiln_run_list, KILN, RUN_LIST, GObject)

KilnRunList *kiln_run_list_new (void);

/* Puts @run in place of the older one of its kind. */
void kiln_run_list_put (KilnRunList *self, KilnRun *run);

/* Puts each run of @consensus in the same way, with how it stands among the others. */
void kiln_run_list_put_consensus (KilnRunList *self, const KilnConsensus *consensus);

/* Returns what limits the trust in any of the runs, a paragraph each, or NULL. */
char *kiln_run_list_dup_notices (KilnRunList *self);

/* Keeps only the runs on @devices, which may be NULL, and the check if @keep_check. */
void kiln_run_list_prune (KilnRunList *self, GPtrArray *devices, gboolean keep_check);

/* Drops the runs whose program did not build. */
void kiln_run_list_prune_unbuilt (KilnRunList *self);

guint kiln_run_list_get_length (KilnRunList *self);
const KilnRunEntry *kiln_run_list_get (KilnRunList *self, guint index);

gboolean kiln_run_list_has_check (KilnRunList *self);

/* Returns the gravest verdict of all the runs. */
KilnVerdict kiln_run_list_get_verdict (KilnRunList *self);

/* Until the user selects an entry, this returns the first of the gravest, or a check that found
 * bugs. It returns NULL if there are none. */
const KilnRunEntry *kiln_run_list_get_selected (KilnRunList *self);
void kiln_run_list_select (KilnRunList *self, guint index);

G_END_DECLS
