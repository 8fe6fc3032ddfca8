#include <sys/resource.h>
#include <unistd.h>

#include "engine/processes/kiln-task.h"
#include "kiln-test-launch.h"

static guint
count_helpers_at_own_priority (void)
{
  g_autoptr (GArray) pids = kiln_test_list_descendants (getpid ());
  guint count = 0;

  for (guint i = 0; i < pids->len; i++)
    count += getpriority (PRIO_PROCESS, g_array_index (pids, GPid, i)) ==
             getpriority (PRIO_PROCESS, getpid ());
  return count;
}

/* The window asks for the signatures first, which starts the worker that later times the kernel. */
static void
test_timing (gconstpointer asks_first)
{
  g_autoptr (KilnTestRig) rig = NULL;
  g_autoptr (KilnBuild) build = NULL;
  g_autoptr (KilnRun) run = NULL;

  if (getpriority (PRIO_PROCESS, getpid ()) > 0)
    {
      g_test_skip ("The test itself runs at a lowered priority");
      return;
    }
  if ((rig = kiln_test_rig_new ("rusticl")) == NULL)
    return;

  build = kiln_test_rig_build (rig, KILN_TEST_KERNEL);
  kiln_assert_status (build, "ok");
  g_assert_cmpuint (count_helpers_at_own_priority (), ==, 0);

  if (asks_first)
    {
      g_autoptr (KilnCooked) cooked = kiln_test_rig_cook (rig, KILN_TEST_KERNEL);
      g_autoptr (GAsyncResult) result = NULL;

      kiln_engine_fetch_signatures_async (
          rig->engine, &(KilnRunTarget){ rig->device, cooked, rig->options, rig->timeout }, NULL,
          kiln_test_store_result, &result);
      g_ptr_array_unref (kiln_engine_fetch_signatures_finish (
          rig->engine, kiln_test_await_result (&result), NULL));
    }

  run = kiln_test_rig_run (rig, KILN_TEST_KERNEL, "global=1", KILN_RUN_FLAGS_NONE);
  g_assert_cmpint (run->status, ==, KILN_RUN_OK);
  g_assert_cmpuint (count_helpers_at_own_priority (), >, 0);
}

static void
store_priority (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_task_return_int (task, getpriority (PRIO_PROCESS, gettid ()));
}

static void
pass_on (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  kiln_task_run_in_own_thread (task, store_priority);
}

/* A marking starts its checks from its own thread, and they have a time limit too. */
static void
test_inner_task (void)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GTask) task = g_task_new (NULL, NULL, kiln_test_store_result, &result);

  kiln_task_run_at_full_priority (task, pass_on);
  g_assert_cmpint (g_task_propagate_int (G_TASK (kiln_test_await_result (&result)), NULL), ==,
                   getpriority (PRIO_PROCESS, getpid ()));
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_task_make_background ();
  g_test_add_data_func ("/priority/timing", GINT_TO_POINTER (FALSE), test_timing);
  g_test_add_data_func ("/priority/timing-after-signatures", GINT_TO_POINTER (TRUE), test_timing);
  g_test_add_func ("/priority/inner-task", test_inner_task);
  return g_test_run ();
}
