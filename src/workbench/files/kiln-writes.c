#include "workbench/files/kiln-writes.h"

static guint n_pending;
static gboolean any_failed;
static GSList *waiting; /* GTasks */

void
kiln_writes_begin (void)
{
  n_pending++;
}

void
kiln_writes_end (gboolean succeeded)
{
  g_autoslist (GTask) tasks = NULL;
  gboolean all_succeeded;

  any_failed |= !succeeded && waiting != NULL;
  if (--n_pending > 0)
    return;

  tasks = g_steal_pointer (&waiting);
  all_succeeded = !any_failed;
  any_failed = FALSE;
  for (GSList *link = tasks; link != NULL; link = link->next)
    g_task_return_boolean (link->data, all_succeeded);
}

static void
on_completed (GTask *task)
{
  kiln_writes_end (!g_task_had_error (task));
}

void
kiln_writes_run (GTask *task, GTaskThreadFunc func)
{
  kiln_writes_begin ();
  g_signal_connect (task, "notify::completed", G_CALLBACK (on_completed), NULL);
  g_task_run_in_thread (task, func);
}

gboolean
kiln_writes_are_pending (void)
{
  return n_pending > 0;
}

void
kiln_writes_wait_async (gpointer source, GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (n_pending > 0);

  waiting = g_slist_prepend (waiting, g_task_new (source, NULL, callback, user_data));
}

gboolean
kiln_writes_wait_finish (GAsyncResult *result)
{
  return g_task_propagate_boolean (G_TASK (result), NULL);
}
