/* The worker defines sigaction() and pthread_create() here, and so drivers call these rather than
 * the C library's. That keeps the handler ahead of LLVM's, which would hide an abort() from it, and
 * gives it a stack in every thread. */

#include "helpers/worker/kiln-crash-handler.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <unwind.h>

#include "protocol/kiln-backtrace-wire.h"

/* The drivers' own handlers run on this stack too. */
#define SPARE_STACK_SIZE ((gsize) 256 << 10)

/* Naming a frame takes the dynamic linker's lock, which a stuck thread may hold. */
#define PATIENCE_SECONDS 3

static const int crashes[] = { SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP };

static int output = -1;
static gboolean is_kept_ahead[NSIG];
static struct sigaction drivers_actions[NSIG];

static int traced_signal; /* Access is atomic. It is 0 unless a thread is printing its frames. */
static _Thread_local sigjmp_buf *way_out;

/* Printing the frames */

static void
print_frame (const char *address, gboolean is_exact)
{
  Dl_info found = { 0 };
  char line[1024] = KILN_WIRE_FRAME;
  char *text = line + strlen (line);
  gsize room = sizeof line - strlen (line);

  /* A return address may lie just past the end of its function. */
  if (dladdr (is_exact ? address : address - 1, &found) == 0)
    (void) snprintf (text, room, "%#zx\n", (gsize) address);
  else if (found.dli_sname == NULL)
    (void) snprintf (text, room, "%.200s+%#tx\n", basename (found.dli_fname),
                     address - (char *) found.dli_fbase);
  else
    (void) snprintf (text, room, "%.200s+%#tx %.700s+%#tx\n", basename (found.dli_fname),
                     address - (char *) found.dli_fbase, found.dli_sname,
                     address - (char *) found.dli_saddr);
  if (write (output, line, strlen (line)) < 0)
    return;
}

static _Unwind_Reason_Code
visit_frame (struct _Unwind_Context *frame, void *data)
{
  guint *n_printed = data;
  int was_interrupted = FALSE;
  const char *address = GSIZE_TO_POINTER (_Unwind_GetIPInfo (frame, &was_interrupted));

  /* The frames before the one that the signal interrupted are the handler's. */
  if (was_interrupted || (*n_printed > 0 && address != NULL))
    {
      print_frame (address, was_interrupted);
      ++*n_printed;
    }
  return *n_printed < KILN_WIRE_MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* A damaged stack makes the unwinder crash too, and the frames end there. */
static void
print_frames (void)
{
  static const char opening[] = KILN_WIRE_FRAME "\n";
  guint n_printed = 0;
  sigjmp_buf here;

  way_out = &here;
  if (sigsetjmp (here, TRUE) == 0 && write (output, opening, strlen (opening)) > 0)
    _Unwind_Backtrace (visit_frame, &n_printed);
  way_out = NULL;
}

/* Handling the signal */

static void
die_of (int number)
{
  (void) signal (number, SIG_DFL);
  (void) raise (number);
}

static void
on_stuck (int number)
{
  die_of (g_atomic_int_get (&traced_signal));
}

static void
on_crash (int number, siginfo_t *info, void *context)
{
  struct sigaction action = drivers_actions[number];

  if (way_out != NULL)
    siglongjmp (*way_out, TRUE);

  /* A kernel often crashes in all threads at once. */
  while (!g_atomic_int_compare_and_exchange (&traced_signal, 0, number))
    g_usleep (1000);
  (void) signal (SIGALRM, on_stuck);
  alarm (PATIENCE_SECONDS);
  print_frames ();
  alarm (0);

  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN)
    {
      die_of (number);
      return;
    }
  g_atomic_int_set (&traced_signal, 0);

  if ((action.sa_flags & SA_RESETHAND) != 0)
    drivers_actions[number] = (struct sigaction){ .sa_handler = SIG_DFL };
  if ((action.sa_flags & SA_SIGINFO) != 0)
    action.sa_sigaction (number, info, context);
  else
    action.sa_handler (number);
}

int
sigaction (int sig, const struct sigaction *act, struct sigaction *oact)
{
  __typeof__ (sigaction) *next;
  struct sigaction before;

  if (sig <= 0 || sig >= NSIG || !is_kept_ahead[sig])
    {
      next = dlsym (RTLD_NEXT, "sigaction");
      return next (sig, act, oact);
    }

  before = drivers_actions[sig];
  if (act != NULL)
    drivers_actions[sig] = *act;
  if (oact != NULL)
    *oact = before;
  return 0;
}

/* A stack for when the thread's own has overflowed */

static void
free_spare_stack (gpointer stack)
{
  sigaltstack (&(stack_t){ .ss_flags = SS_DISABLE }, NULL);
  g_free (stack);
}

static void
add_spare_stack (void)
{
  static GPrivate spare = G_PRIVATE_INIT (free_spare_stack);
  stack_t present;

  /* AddressSanitizer brings its own. */
  if (sigaltstack (NULL, &present) < 0 || (present.ss_flags & SS_DISABLE) == 0)
    return;

  g_private_set (&spare, g_malloc (SPARE_STACK_SIZE));
  sigaltstack (&(stack_t){ .ss_sp = g_private_get (&spare), .ss_size = SPARE_STACK_SIZE }, NULL);
}

typedef struct
{
  void *(*routine) (void *);
  void *argument;
} Start;

static void *
start_thread (void *data)
{
  Start start = *(Start *) data;

  g_free (data);
  add_spare_stack ();
  return start.routine (start.argument);
}

int
pthread_create (pthread_t *newthread,
                const pthread_attr_t *attr,
                void *(*start_routine) (void *),
                void *arg)
{
  __typeof__ (pthread_create) *next = dlsym (RTLD_NEXT, "pthread_create");
  Start *start = g_memdup2 (&(Start){ start_routine, arg }, sizeof *start);
  int code = next (newthread, attr, start_thread, start);

  if (code != 0)
    g_free (start);
  return code;
}

void
kiln_crash_handler_install (void)
{
  const struct sigaction action = { .sa_sigaction = on_crash,
                                    .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER };

  /* During a launch on Oclgrind, standard error is a pipe that dies with the process. */
  output = fcntl (STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  add_spare_stack ();
  for (gsize i = 0; i < G_N_ELEMENTS (crashes); i++)
    {
      sigaction (crashes[i], &action, NULL);

      /* PoCL steps over each division by zero in its handler, and that is no crash. */
      is_kept_ahead[crashes[i]] = crashes[i] != SIGFPE;
    }
}
