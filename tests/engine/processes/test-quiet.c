#include "engine/processes/kiln-quiet.h"

/* What would have to wait fails at once instead, since this is cancelled. */
static GCancellable *impatient;

static gpointer
try_call (gpointer kind)
{
  gboolean has_entered = kiln_quiet_enter_call (GPOINTER_TO_INT (kind), impatient, NULL);

  if (has_entered)
    kiln_quiet_leave_call (GPOINTER_TO_INT (kind));
  return GINT_TO_POINTER (has_entered);
}

static gboolean
other_thread_may_call (KilnMessageKind kind)
{
  return g_thread_join (g_thread_new (NULL, try_call, GINT_TO_POINTER (kind))) != NULL;
}

static void
test_calls_wait (void)
{
  g_assert_true (kiln_quiet_begin (KILN_QUIET_ALL, impatient, NULL));
  g_assert_false (other_thread_may_call (KILN_MESSAGE_BUILD));
  g_assert_false (other_thread_may_call (KILN_MESSAGE_QUESTION));
  g_assert_nonnull (try_call (GINT_TO_POINTER (KILN_MESSAGE_LAUNCH)));
  kiln_quiet_end ();

  g_assert_true (kiln_quiet_begin (KILN_QUIET_LAUNCHES, impatient, NULL));
  g_assert_true (other_thread_may_call (KILN_MESSAGE_BUILD));
  g_assert_false (other_thread_may_call (KILN_MESSAGE_UPLOAD));
  g_assert_false (other_thread_may_call (KILN_MESSAGE_REPEAT));
  kiln_quiet_end ();
  g_assert_true (other_thread_may_call (KILN_MESSAGE_LAUNCH));
}

static void
test_quiet_waits (void)
{
  g_assert_true (kiln_quiet_enter_call (KILN_MESSAGE_BUILD, NULL, NULL));
  g_assert_false (kiln_quiet_begin (KILN_QUIET_ALL, impatient, NULL));
  g_assert_true (kiln_quiet_begin (KILN_QUIET_LAUNCHES, impatient, NULL));
  g_assert_false (kiln_quiet_begin (KILN_QUIET_LAUNCHES, impatient, NULL));
  kiln_quiet_end ();
  kiln_quiet_leave_call (KILN_MESSAGE_BUILD);
}

int
main (int argc, char **argv)
{
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();

  g_cancellable_cancel (impatient = cancelled);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/quiet/calls-wait", test_calls_wait);
  g_test_add_func ("/quiet/quiet-waits", test_quiet_waits);
  return g_test_run ();
}
