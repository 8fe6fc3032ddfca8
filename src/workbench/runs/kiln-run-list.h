#pragma once

#include <gio/gio.h>

#include "workbench/runs/kiln-run-verdict.h"

G_BEGIN_DECLS

/* A run, and how it stands among those on the other devices. */
typedef struct
{
  KilnRun *run;
  KilnVerdict verdict;
  const char *status; /* in words */

  KilnRun *opponent;      /* NULL unless other devices have another result */
  GPtrArray *differences; /* from that one, as KilnDiagnostics */

  const KilnRunBuffer *odd_one; /* the first buffer that is not as expected or as there, or NULL */
  KilnTolerance odd_tolerance;  /* under which that differs from the opponent's */
} KilnRunEntry;

/* Returns its errors, its differences and the hints on them, a paragraph each, or NULL. */
char *kiln_run_entry_dup_details (const KilnRunEntry *self);

/* Returns those details of a @run that is in no list, or else its status in words. */
char *kiln_run_dup_failure (KilnRun *run);

/* The newest run on each device and then the newest check, and which of them is on show.
 *
 * ::changed when they or the selection change */
#define KILN_TYPE_RUN_LIST (kiln_run_list_get_type ())
G_DECLARE_FINAL_TYPE (KilnRunList, kiln_run_list, KILN, RUN_LIST, GObject)

KilnRunList *kiln_run_list_new (void);

/* Puts @run in place of the older one of its kind. */
void kiln_run_list_put (KilnRunList *self, KilnRun *run);

/* Puts each run of @consensus in the same way, with how it stands among the others. */
void kiln_run_list_put_consensus (KilnRunList *self, const KilnConsensus *consensus);

/* What limits the trust in any of the runs, a paragraph each, or NULL. */
char *kiln_run_list_dup_notices (KilnRunList *self);

/* Keeps only the runs on @devices, which may be NULL, and the check if @keep_check. */
void kiln_run_list_prune (KilnRunList *self, GPtrArray *devices, gboolean keep_check);

/* Drops the runs whose program did not build. */
void kiln_run_list_prune_unbuilt (KilnRunList *self);

guint kiln_run_list_get_length (KilnRunList *self);
const KilnRunEntry *kiln_run_list_get (KilnRunList *self, guint index);

gboolean kiln_run_list_has_check (KilnRunList *self);

/* The gravest of all. */
KilnVerdict kiln_run_list_get_verdict (KilnRunList *self);

/* Until the user selects one, it is the first of the gravest, or a check that found bugs. NULL if
 * there are none. */
const KilnRunEntry *kiln_run_list_get_selected (KilnRunList *self);
void kiln_run_list_select (KilnRunList *self, guint index);

G_END_DECLS
