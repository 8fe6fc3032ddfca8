/* g_unix_signal_add() does not serve here, since it does not tell where a signal came from. */

#include "cli/commands/kiln-signal-relay.h"

#include <signal.h>
#include <stdatomic.h>

/* A signal that was sent to the whole process group has reached the application already. It then
 * has between one and two of these intervals to end, before it gets the signal again. */
#define INTERVAL_MS 250

static const int relayed[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2 };

static atomic_int sent;  /* This is the last signal that a process sent. */
static atomic_int typed; /* This is the last one that the terminal gave to the whole group. */

static void
note_signal (int number, siginfo_t *info, void *context)
{
  gboolean is_typed = info->si_code == SI_KERNEL && number != SIGHUP;

  atomic_store (is_typed ? &typed : &sent, number);
}

static gboolean
relay (gpointer capturer)
{
  static int due;

  if (due != 0)
    kiln_capturer_send_signal (capturer, due);
  due = atomic_exchange (&sent, 0);

  if (atomic_exchange (&typed, 0) != 0 &&
      kiln_capturer_get_phase (capturer) == KILN_CAPTURER_LINGERING)
    kiln_capturer_stop (capturer);
  return G_SOURCE_CONTINUE;
}

guint
kiln_signal_relay_start (KilnCapturer *capturer)
{
  struct sigaction action = { .sa_sigaction = note_signal, .sa_flags = SA_SIGINFO | SA_RESTART };
  struct sigaction old;

  for (gsize i = 0; i < G_N_ELEMENTS (relayed); i++)
    if (sigaction (relayed[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
      sigaction (relayed[i], &action, NULL);
  return g_timeout_add (INTERVAL_MS, relay, capturer);
}
