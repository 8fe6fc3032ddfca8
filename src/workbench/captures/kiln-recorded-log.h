#pragma once

#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* While the active program is a build of a capture, a KilnRecordedLog adds what the recorded driver
 * said of it to the problems. That driver need not be on this machine.
 *
 * ::shown when the problems have got the log of the active program */
#define KILN_TYPE_RECORDED_LOG (kiln_recorded_log_get_type ())
G_DECLARE_FINAL_TYPE (KilnRecordedLog, kiln_recorded_log, KILN, RECORDED_LOG, GObject)

KilnRecordedLog *kiln_recorded_log_new (KilnScheduler *scheduler, KilnProblemList *problems);

/* Returns the file that has the log's first error and sets its present @position, or else returns
 * NULL. */
const char *kiln_recorded_log_find_error (KilnRecordedLog *self, KilnPosition *position);

/* Returns the path of the log of @program, or NULL if its capture has none. */
char *kiln_program_dup_recorded_log_path (KilnProgram *program);

G_END_DECLS
