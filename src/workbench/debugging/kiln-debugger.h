#pragma once

#include "core/trace/kiln-trace-moves.h"
#include "engine/run/kiln-tracing.h"
#include "workbench/debugging/kiln-breakpoints.h"
#include "workbench/runs/kiln-launcher.h"

G_BEGIN_DECLS

/* A KilnDebugger is a debugging session: the record of a work-group of the chosen set-up, and the
 * user's place in it. A record stays on show while the next one is made.
 *
 * :progress (double) is how much of a recording is done, or -1 if that is not known
 * ::asked when the user wants to see the session
 * ::changed when the session opens or ends, and when the record or its standing changes
 * ::moved when there is another step or frame, or another remark
 * ::arrived after ::moved, if the user should be taken to the line */
#define KILN_TYPE_DEBUGGER (kiln_debugger_get_type ())
G_DECLARE_FINAL_TYPE (KilnDebugger, kiln_debugger, KILN, DEBUGGER, GObject)

KilnDebugger *kiln_debugger_new (KilnLauncher *launcher, KilnScheduler *scheduler);

KilnBreakpoints *kiln_debugger_get_breakpoints (KilnDebugger *self);

/* Records the first work-group, and goes to the first breakpoint, or to where a loop spins, or else
 * to the first line. */
void kiln_debugger_start (KilnDebugger *self);

/* Goes to the last write of a @cell such as "out[12]", before @moment unless that is NULL. */
void kiln_debugger_find_writer (KilnDebugger *self, const char *cell, const KilnMoment *moment);

/* Goes to the moment of a finding of the launcher's check. The first finds out whether @problem is
 * one. */
gboolean kiln_debugger_knows_problem (KilnDebugger *self, KilnProblem *problem);
void kiln_debugger_go_to_problem (KilnDebugger *self, KilnProblem *problem);

/* Goes to the present line in the launch and the work-item that @request names. It records only if
 * it has to. */
void kiln_debugger_go_to_item (KilnDebugger *self, const KilnTraceRequest *request);

/* Returns the request that would give the present work-item. There must be a record. */
KilnTraceRequest kiln_debugger_describe_item (KilnDebugger *self);

/* Records the text as it is now, and returns to the same line. After a failure, it tries again. */
void kiln_debugger_record_again (KilnDebugger *self);

/* The first only gives up a recording, and the second drops the record too. */
void kiln_debugger_cancel (KilnDebugger *self);
void kiln_debugger_end (KilnDebugger *self);

gboolean kiln_debugger_is_open (KilnDebugger *self);
gboolean kiln_debugger_is_recording (KilnDebugger *self);

/* Returns whether a text, an option, the set-up or its data have changed since the record. */
gboolean kiln_debugger_is_stale (KilnDebugger *self);

/* Returns why the last request has given no record, or NULL. */
const char *kiln_debugger_get_failure (KilnDebugger *self);

/* Returns what the user should know of the record, a sentence a line, or NULL. */
char *kiln_debugger_dup_notes (KilnDebugger *self);

/* These four return NULL while there is no record. The frame is the step or one of its callers. */
const KilnRun *kiln_debugger_get_run (KilnDebugger *self);
KilnTrace *kiln_debugger_get_trace (KilnDebugger *self);
const KilnTraceStep *kiln_debugger_get_step (KilnDebugger *self);
const KilnTraceStep *kiln_debugger_get_frame (KilnDebugger *self);

/* Returns a sentence on why the last move has ended where it has, or NULL. */
const char *kiln_debugger_get_remark (KilnDebugger *self);

/* Returns where the line of @step is in the text as it is now. The path is borrowed. */
KilnPlace kiln_debugger_locate (KilnDebugger *self, const KilnTraceStep *step);

/* Returns whether any work-item of the record runs that line of the present text. */
gboolean kiln_debugger_reaches (KilnDebugger *self, const char *path, guint line);

/* All that follows needs a record. */

void kiln_debugger_go_to_step (KilnDebugger *self, const KilnTraceStep *step);
void kiln_debugger_choose_frame (KilnDebugger *self, const KilnTraceStep *frame);
void kiln_debugger_move (KilnDebugger *self, KilnMove move, KilnDirection direction);

/* @item is an index in the recorded group. */
void kiln_debugger_switch_item (KilnDebugger *self, guint item);

/* Goes back to the line that has written @value last, even in another work-item. */
void kiln_debugger_go_to_store (KilnDebugger *self, const KilnTraceValue *value);

/* These search in a thread. The second heeds only its own line, and looks ahead first. */
void kiln_debugger_continue (KilnDebugger *self, KilnDirection direction);
void kiln_debugger_continue_to (KilnDebugger *self, const char *path, guint line);

G_END_DECLS
