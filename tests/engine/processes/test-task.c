#include "engine/processes/kiln-task.h"
#include "kiln-test-rig.h"

static void
return_at_once (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_task_return_boolean (task, TRUE);
}

static gpointer
let_go (gpointer task)
{
  g_object_unref (task);
  return NULL;
}

static void
note_thread (gpointer slot, GObject *source)
{
  g_atomic_pointer_set ((GThread **) slot, g_thread_self ());
  g_main_context_wakeup (NULL);
}

static void
test_main_loop_lets_go_last (void)
{
  GObject *source = g_object_new (G_TYPE_OBJECT, NULL);
  GAsyncResult *result = NULL;
  GThread *finalizer = NULL;
  GTask *task = g_task_new (source, NULL, kiln_test_store_result, &result);

  g_object_weak_ref (source, note_thread, &finalizer);
  kiln_task_run_for_main_loop (task, return_at_once);
  g_object_unref (task);
  g_object_unref (source);

  /* This thread stands for one of the pool's that is held up after its work. */
  g_thread_join (g_thread_new ("late", let_go, kiln_test_await_result (&result)));
  while (g_atomic_pointer_get (&finalizer) == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_true (finalizer == g_thread_self ());
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/task/main-loop-lets-go-last", test_main_loop_lets_go_last);
  return g_test_run ();
}
