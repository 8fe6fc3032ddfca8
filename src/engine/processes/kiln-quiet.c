#include "engine/processes/kiln-quiet.h"

/* A waiting thread looks this often whether it has been cancelled. */
#define INTERVAL (50 * G_TIME_SPAN_MILLISECOND)

static GMutex mutex;
static GCond changed;
static GThread *owner;
static KilnQuiet owners_quiet;

/* For each KilnQuiet, so many calls would disturb it. The waiting calls count too, so that they get
 * their turn between two times. */
static guint n_calls[KILN_QUIET_ALL + 1];

static gboolean
disturbs (KilnMessageKind kind, KilnQuiet quiet)
{
  return quiet == KILN_QUIET_ALL || (kind >= KILN_MESSAGE_PREPARE && kind <= KILN_MESSAGE_FORGET);
}

static void
count_call (KilnMessageKind kind, int step)
{
  for (KilnQuiet quiet = 0; quiet <= KILN_QUIET_ALL; quiet++)
    if (disturbs (kind, quiet))
      n_calls[quiet] += step;
  g_cond_broadcast (&changed);
}

static gboolean
wait_a_moment (GCancellable *cancellable, GError **error)
{
  g_cond_wait_until (&changed, &mutex, g_get_monotonic_time () + INTERVAL);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

gboolean
kiln_quiet_begin (KilnQuiet quiet, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  while (owner != NULL || n_calls[quiet] > 0)
    if (!wait_a_moment (cancellable, error))
      return FALSE;
  owner = g_thread_self ();
  owners_quiet = quiet;
  return TRUE;
}

void
kiln_quiet_end (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  owner = NULL;
  g_cond_broadcast (&changed);
}

gboolean
kiln_quiet_enter_call (KilnMessageKind kind, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  count_call (kind, 1);
  while (owner != NULL && owner != g_thread_self () && disturbs (kind, owners_quiet))
    if (!wait_a_moment (cancellable, error))
      {
        count_call (kind, -1);
        return FALSE;
      }
  return TRUE;
}

void
kiln_quiet_leave_call (KilnMessageKind kind)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  count_call (kind, -1);
}
