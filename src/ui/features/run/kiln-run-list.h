#pragma once

#include <gio/gio.h>

#include "engine/run/kiln-run.h"

G_BEGIN_DECLS

/* What the runs come to, mildest first. */
typedef enum
{
  KILN_VERDICT_NONE,
  KILN_VERDICT_RAN,       /* nothing is amiss, but nothing was expected either */
  KILN_VERDICT_UNCHECKED, /* right, but perhaps by luck: see kiln_exam_needs_check() */
  KILN_VERDICT_RIGHT,     /* every expectation is met on every device */
  KILN_VERDICT_UNEARNED,  /* the same, but the code does not pass the lesson's KilnExam */
  KILN_VERDICT_DISAGREE,  /* the devices' outputs differ */
  KILN_VERDICT_WRONG,     /* an output is not as expected */
  KILN_VERDICT_FAILED,    /* a bad launch, a crash or a time-out */
  KILN_VERDICT_FAULTY,    /* a race, a stray access or another finding */
  KILN_VERDICT_NOT_BUILT, /* or there is no kernel or no device to run */
} KilnVerdict;

/* A run, and how it stands among those on the other devices. */
typedef struct
{
  KilnRun *run;
  const char *status; /* in words */

  KilnRun *opponent;      /* NULL unless other devices have another result */
  GPtrArray *differences; /* from that one, as KilnDiagnostics */

  const KilnRunBuffer *odd_one; /* the first buffer that is not as expected or as there, or NULL */
  KilnTolerance odd_tolerance;  /* under which that differs from the opponent's */
} KilnRunEntry;

KilnVerdict kiln_run_entry_get_verdict (const KilnRunEntry *self);

/* Its errors and its differences, a paragraph each, or NULL. */
char *kiln_run_entry_dup_details (const KilnRunEntry *self);

/* The newest run on each device and then the newest check, and which of them is on show.
 *
 * ::changed when they or the selection change */
#define KILN_TYPE_RUN_LIST (kiln_run_list_get_type ())
G_DECLARE_FINAL_TYPE (KilnRunList, kiln_run_list, KILN, RUN_LIST, GObject)

KilnRunList *kiln_run_list_new (void);

/* Puts @run in place of the older one of its kind. */
void kiln_run_list_put (KilnRunList *self, KilnRun *run);

/* Compares the runs of the devices with each other, in a thread. The list changes only at the
 * finish, and not if it was cancelled. Until then it must be left alone. */
void kiln_run_list_compare_async (KilnRunList *self,
                                  GCancellable *cancellable,
                                  GAsyncReadyCallback callback,
                                  gpointer user_data);
void kiln_run_list_compare_finish (KilnRunList *self, GAsyncResult *result);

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
