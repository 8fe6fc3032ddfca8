#include "engine/processes/kiln-task.h"

#include <sys/resource.h>
#include <unistd.h>

#define BACKGROUND_NICENESS 5

static int is_background;

/* This is set in a thread that must keep its priority. The tasks that it starts then keep theirs.
 */
static GPrivate is_urgent;

typedef struct
{
  GTask *task;
  GTaskThreadFunc func;
  gboolean is_urgent;
} Launch;

static gpointer
run (gpointer data)
{
  g_autofree Launch *launch = data;
  g_autoptr (GTask) task = launch->task;

  g_private_set (&is_urgent, GINT_TO_POINTER (launch->is_urgent));

  /* On Linux the priority belongs to the thread, and the thread's children inherit it. */
  if (!launch->is_urgent && g_atomic_int_get (&is_background) &&
      getpriority (PRIO_PROCESS, gettid ()) < BACKGROUND_NICENESS)
    setpriority (PRIO_PROCESS, gettid (), BACKGROUND_NICENESS);

  launch->func (task, g_task_get_source_object (task), g_task_get_task_data (task),
                g_task_get_cancellable (task));
  return NULL;
}

static void
start_thread (GTask *task, GTaskThreadFunc func, gboolean urgent)
{
  Launch *launch = g_new (Launch, 1);

  *launch = (Launch){ g_object_ref (task), func, urgent };
  g_thread_unref (g_thread_new ("kiln-engine", run, launch));
}

void
kiln_task_run_in_own_thread (GTask *task, GTaskThreadFunc func)
{
  start_thread (task, func, g_private_get (&is_urgent) != NULL);
}

void
kiln_task_run_at_full_priority (GTask *task, GTaskThreadFunc func)
{
  start_thread (task, func, TRUE);
}

void
kiln_task_make_background (void)
{
  g_atomic_int_set (&is_background, TRUE);
}

static void on_toggled (gpointer data, GObject *task, gboolean is_last);

static void
release (gpointer task)
{
  g_object_remove_toggle_ref (task, on_toggled, NULL);
}

static void
on_toggled (gpointer data, GObject *task, gboolean is_last)
{
  if (is_last)
    g_idle_add_once (release, task);
}

void
kiln_task_run_for_main_loop (GTask *task, GTaskThreadFunc func)
{
  g_object_add_toggle_ref (G_OBJECT (task), on_toggled, NULL);
  g_task_run_in_thread (task, func);
}
