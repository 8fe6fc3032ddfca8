#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Works like g_task_run_in_thread(), but on a thread of its own. These tasks may wait minutes for a
 * driver, and would starve the pool that the rest of the program shares. */
void kiln_task_run_in_own_thread (GTask *task, GTaskThreadFunc func);

/* Lowers the priority of later such threads and of the helpers that they start, so that a window
 * stays smooth while they fill every core. */
void kiln_task_make_background (void);

/* Works like kiln_task_run_in_own_thread(), but the priority is never lowered. It is for any task
 * that may start a worker which times kernels, since a process cannot get its priority back. A task
 * that is started from such a thread keeps the full priority too. */
void kiln_task_run_at_full_priority (GTask *task, GTaskThreadFunc func);

/* Works like g_task_run_in_thread(), but leaves it to the main loop to free the task. Otherwise the
 * pool's thread may be the last to let go, and would then finalize the task's source and data, with
 * any widgets and models that they hold. */
void kiln_task_run_for_main_loop (GTask *task, GTaskThreadFunc func);

G_END_DECLS
