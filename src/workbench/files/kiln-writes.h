#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* These functions count the writes that the user has asked for and that are under way, so that
 * closing can wait for them. They are for the main thread. */

void kiln_writes_begin (void);
void kiln_writes_end (gboolean succeeded);

/* Runs @task in a thread, and counts it as a write until its callback has returned. */
void kiln_writes_run (GTask *task, GTaskThreadFunc func);

gboolean kiln_writes_are_pending (void);

/* Waits for the writes that are pending, and tells whether they all succeeded. */
void kiln_writes_wait_async (gpointer source, GAsyncReadyCallback callback, gpointer user_data);
gboolean kiln_writes_wait_finish (GAsyncResult *result);

G_END_DECLS
