#include "config.h"

#include "engine/processes/kiln-worker-error.h"

#include <glib/gi18n.h>
#include <sys/wait.h>

#include "engine/processes/kiln-cl-error.h"

G_DEFINE_QUARK (KilnWorkerError, kiln_worker_error)

static const struct
{
  int number;
  const char *name;
} signal_names[] = {
  { SIGABRT, "SIGABRT" }, { SIGBUS, "SIGBUS" },   { SIGFPE, "SIGFPE" },   { SIGHUP, "SIGHUP" },
  { SIGILL, "SIGILL" },   { SIGINT, "SIGINT" },   { SIGKILL, "SIGKILL" }, { SIGPIPE, "SIGPIPE" },
  { SIGSEGV, "SIGSEGV" }, { SIGSYS, "SIGSYS" },   { SIGTERM, "SIGTERM" }, { SIGTRAP, "SIGTRAP" },
  { SIGXCPU, "SIGXCPU" }, { SIGXFSZ, "SIGXFSZ" },
};

static const char *
name_signal (int number)
{
  for (gsize i = 0; i < G_N_ELEMENTS (signal_names); i++)
    if (signal_names[i].number == number)
      return signal_names[i].name;
  /* Translators: as in “The driver crashed with a signal” */
  return _ ("a signal");
}

void
kiln_worker_error_set_ending (int status, GError **error)
{
  /* No fault of a driver or a kernel raises these signals. */
  if (WIFSIGNALED (status) && WTERMSIG (status) == SIGKILL)
    g_set_error_literal (
        error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_UNAVAILABLE,
        _ ("The worker was killed from outside with SIGKILL, as the system does when memory runs out."));
  else if (WIFSIGNALED (status) && (WTERMSIG (status) == SIGTERM || WTERMSIG (status) == SIGINT ||
                                    WTERMSIG (status) == SIGHUP))
    g_set_error (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_UNAVAILABLE,
                 /* Translators: %s is a signal such as SIGTERM */
                 _ ("The worker was ended from outside with %s."), name_signal (WTERMSIG (status)));
  else if (WIFSIGNALED (status))
    g_set_error (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_CRASHED,
                 /* Translators: a signal such as SIGSEGV, and its description */
                 _ ("The driver crashed with %s (%s)."), name_signal (WTERMSIG (status)),
                 g_strsignal (WTERMSIG (status)));
  else
    g_set_error (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_CRASHED,
                 _ ("The driver ended its process with exit status %d."), WEXITSTATUS (status));
}

int
kiln_worker_error_set_refusal (GVariant *failure, GError **error)
{
  g_autofree char *name = NULL;
  const char *call, *detail;
  int code;

  g_variant_get (failure, "(&si&s)", &call, &code, &detail);
  name = kiln_cl_error_to_string (code);
  if (code != 0)
    /* Translators: a function and an error, such as CL_INVALID_DEVICE */
    g_set_error (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_REFUSED, _ ("%s failed with %s."),
                 call, name);
  else
    /* Translators: a function and the system's reason */
    g_set_error (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_REFUSED, _ ("%s failed: %s."), call,
                 detail);
  return code;
}
