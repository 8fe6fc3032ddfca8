#include "config.h"

#include "engine/processes/kiln-worker.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/kiln-memory.h"
#include "core/source/kiln-text.h"
#include "engine/processes/kiln-clock.h"
#include "engine/processes/kiln-crash.h"
#include "engine/processes/kiln-quiet.h"
#include "engine/processes/kiln-spawn.h"
#include "engine/processes/kiln-verdict.h"
#include "engine/remote/kiln-host-failure.h"
#include "engine/remote/kiln-host.h"

#define CHUNK_SIZE (1 << 16)

/* The end of the output is kept, since a crash comes last. */
#define MAX_OUTPUT_SIZE ((gsize) 1 << 20)

/* A process that is stuck in the kernel's half of a driver does not even heed SIGKILL. */
#define EXIT_PATIENCE_MS 3000

struct _KilnWorker
{
  GObject parent_instance;

  GSubprocess *process;
  int stream;
  int output_pipe;
  int stopped; /* Access is atomic. */

  GByteArray *received;
  GString *output;
  gboolean output_was_cut;
  gboolean output_is_closed;
  char *backtrace;
  int refusal;
  GVariant *program;

  /* For a worker on a host, @process is only the way there. */
  char *host;
  KilnRelayReader *relay;
  GString *remarks; /* @remarks are what ssh and the login shell printed. */
  int connecting;   /* Access is atomic. */

  /* These fields describe the call that is under way, if @request is set. */
  GBytes *request;
  gsize sent;
  KilnMessageKind expected;
  gint64 started;
};

G_DEFINE_FINAL_TYPE (KilnWorker, kiln_worker, G_TYPE_OBJECT)

static void
kiln_worker_finalize (GObject *object)
{
  KilnWorker *self = KILN_WORKER (object);

  close (self->stream);
  close (self->output_pipe);
  g_object_unref (self->process);
  g_byte_array_unref (self->received);
  g_string_free (self->output, TRUE);
  g_free (self->backtrace);
  g_free (self->host);
  g_clear_pointer (&self->relay, kiln_relay_reader_free);
  g_string_free (self->remarks, TRUE);
  g_clear_pointer (&self->program, g_variant_unref);
  g_clear_pointer (&self->request, g_bytes_unref);

  G_OBJECT_CLASS (kiln_worker_parent_class)->finalize (object);
}

static void
kiln_worker_class_init (KilnWorkerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_worker_finalize;
}

static void
kiln_worker_init (KilnWorker *self)
{
  self->received = g_byte_array_new ();
  self->output = g_string_new (NULL);
  self->remarks = g_string_new (NULL);
}

static KilnWorker *
launch (GSubprocessLauncher *launcher, const char *const *argv, GError **error)
{
  g_autoptr (GError) cause = NULL;
  int stream, output_pipe;
  GSubprocess *process = kiln_spawn_helper (launcher, argv, &stream, &output_pipe, &cause);
  KilnWorker *self;

  if (process == NULL)
    {
      g_set_error (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_UNAVAILABLE,
                   _ ("Kiln’s worker cannot be started: %s"), cause->message);
      return NULL;
    }

  self = g_object_new (KILN_TYPE_WORKER, NULL);
  self->process = process;
  self->stream = stream;
  self->output_pipe = output_pipe;
  return self;
}

KilnWorker *
kiln_worker_new (const char *const *argv, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);

  return launch (launcher, argv, error);
}

KilnWorker *
kiln_worker_new_on_host (const char *host, const char *stem, double timeout, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  g_autoptr (GError) cause = NULL;
  g_auto (GStrv) argv = kiln_host_prepare_command (host, stem, timeout, launcher, &cause);
  KilnWorker *self;

  if (argv == NULL)
    {
      g_set_error_literal (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_UNAVAILABLE, cause->message);
      return NULL;
    }

  self = launch (launcher, (const char *const *) argv, error);
  if (self == NULL)
    return NULL;

  self->host = g_strdup (host);
  self->relay = kiln_relay_reader_new (self->remarks, self->received, self->output);
  self->connecting = TRUE;
  return self;
}

const char *
kiln_worker_get_host (KilnWorker *self)
{
  return self->host;
}

static gboolean
keep_end (GString *text)
{
  if (text->len <= 2 * MAX_OUTPUT_SIZE)
    return FALSE;
  g_string_erase (text, 0, text->len - MAX_OUTPUT_SIZE);
  return TRUE;
}

static void
limit_output (KilnWorker *self)
{
  self->output_was_cut |= keep_end (self->output);
  keep_end (self->remarks);
}

/* Reads what is in the pipe now, though no more than a pipe holds. Returns FALSE once the pipe is
 * closed. */
static gboolean
collect_output (KilnWorker *self)
{
  char chunk[CHUNK_SIZE];
  gssize length = TEMP_FAILURE_RETRY (read (self->output_pipe, chunk, sizeof chunk));

  if (length > 0)
    g_string_append_len (self->relay != NULL ? self->remarks : self->output, chunk, length);
  limit_output (self);
  return length != 0;
}

static void
send_some (KilnWorker *self)
{
  gsize size;
  const char *bytes = g_bytes_get_data (self->request, &size);
  gssize length = send (self->stream, bytes + self->sent, size - self->sent, MSG_NOSIGNAL);

  /* If the other end is gone, reading tells how. */
  if (length >= 0)
    self->sent += length;
  else if (errno != EAGAIN && errno != EINTR)
    self->sent = size;
}

/* Reads what has arrived. Returns FALSE once the stream has ended. */
static gboolean
receive_some (KilnWorker *self)
{
  guint8 chunk[CHUNK_SIZE];
  gssize length = TEMP_FAILURE_RETRY (read (self->stream, chunk, sizeof chunk));

  if (length > 0 && self->relay != NULL)
    kiln_relay_reader_feed (self->relay, chunk, length);
  else if (length > 0)
    g_byte_array_append (self->received, chunk, length);
  limit_output (self);
  return length > 0 || (length < 0 && errno == EAGAIN);
}

static void
explain_end (KilnWorker *self, GError **error)
{
  gboolean on_purpose = g_atomic_int_get (&self->stopped);
  g_autofree char *reason = NULL;
  int status;

  /* The process is ending by itself, and a signal would hide why. */
  g_atomic_int_set (&self->connecting, FALSE);
  kiln_worker_wait (self);
  status = g_subprocess_get_status (self->process);

  if (on_purpose)
    reason = g_strdup (_ ("The worker was stopped."));
  else if (self->relay == NULL || self->relay->state == KILN_RELAY_ENDED)
    kiln_worker_error_set_ending (self->relay != NULL ? self->relay->wait_status : status, error);
  else
    {
      collect_output (self);
      reason = kiln_host_explain_failure (self->host, self->relay, status, self->remarks);
    }

  if (reason != NULL)
    g_set_error_literal (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_UNAVAILABLE, reason);
}

static void
give_up (KilnWorker *self, double timeout, GError **error)
{
  kiln_worker_stop (self);
  if (g_atomic_int_get (&self->connecting))
    g_set_error (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_UNAVAILABLE,
                 _ ("The host cannot be reached: it gave no answer within %g s."), timeout);
  else
    g_set_error (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_TIMEOUT,
                 _ ("The driver timed out: it gave no answer within %g s."), timeout);
}

static gboolean
relay_is_over (KilnWorker *self)
{
  return self->relay != NULL && self->relay->state > KILN_RELAY_OPEN;
}

/* Waits until bytes can move either way, and moves them. */
static gboolean
move_bytes (KilnWorker *self, double timeout, int cancel_fd, GError **error)
{
  gboolean has_unsent = self->request != NULL && self->sent < g_bytes_get_size (self->request);
  struct pollfd watched[] = { { self->stream, POLLIN | (has_unsent ? POLLOUT : 0) },
                              { self->output_is_closed ? -1 : self->output_pipe, POLLIN },
                              { cancel_fd, POLLIN } };
  double left = timeout - kiln_seconds_since (self->started);
  guint n_received = self->received->len;

  if (!relay_is_over (self) &&
      poll (watched, G_N_ELEMENTS (watched), (int) CLAMP (left * 1000 + 1, 0, G_MAXINT)) < 0)
    return TRUE;

  if (watched[2].revents != 0)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("It was cancelled."));
      return FALSE;
    }
  if (watched[1].revents != 0)
    self->output_is_closed = !collect_output (self);
  if ((watched[0].revents & POLLOUT) != 0)
    send_some (self);
  if (relay_is_over (self) || ((watched[0].revents & ~POLLOUT) != 0 && !receive_some (self)))
    {
      explain_end (self, error);
      return FALSE;
    }

  /* An answer that is there counts, even if this process was held up past the limit. */
  if (left > 0 || self->received->len > n_received)
    return TRUE;
  give_up (self, timeout, error);
  return FALSE;
}

/* Moves bytes until a whole message has come. */
static gboolean
exchange (KilnWorker *self, double timeout, int cancel_fd, KilnMessage *answer, GError **error)
{
  g_autoptr (GError) cause = NULL;

  while (!kiln_message_decode (self->received, answer, &cause) && cause == NULL)
    if (!move_bytes (self, timeout, cancel_fd, error))
      return FALSE;

  if (cause == NULL && (answer->kind == self->expected || answer->kind == KILN_MESSAGE_FAILURE))
    return TRUE;

  kiln_worker_stop (self);
  g_set_error (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_CRASHED,
               _ ("The worker’s answer makes no sense. %s"),
               cause != NULL ? cause->message : _ ("It belongs to another request."));
  return FALSE;
}

static GVariant *
await_answer (KilnWorker *self, double timeout, GCancellable *cancellable, GError **error)
{
  g_auto (KilnMessage) answer = { 0 };
  int cancel_fd = g_cancellable_get_fd (cancellable);
  gboolean answered = exchange (self, timeout, cancel_fd, &answer, error);

  if (cancel_fd >= 0)
    g_cancellable_release_fd (cancellable);
  collect_output (self);
  kiln_take_string (&self->backtrace, kiln_crash_take_backtrace (self->output));
  if (answered || g_atomic_int_get (&self->stopped))
    g_clear_pointer (&self->request, g_bytes_unref);
  if (!answered)
    return NULL;

  if (answer.kind != KILN_MESSAGE_FAILURE)
    return g_steal_pointer (&answer.body);
  self->refusal = kiln_worker_error_set_refusal (answer.body, error);
  return NULL;
}

GVariant *
kiln_worker_call (KilnWorker *self,
                  KilnMessageKind kind,
                  GVariant *body,
                  double timeout,
                  GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (GVariant) owned = body != NULL ? g_variant_ref_sink (body) : NULL;
  GVariant *answer;

  g_return_val_if_fail (!kiln_worker_is_busy (self), NULL);

  /* What a process says before its greeting is why it could not start. */
  if (kind != KILN_MESSAGE_HELLO)
    collect_output (self);
  g_string_truncate (self->output, 0);
  self->output_was_cut = FALSE;
  self->refusal = 0;
  g_clear_pointer (&self->backtrace, g_free);
  if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
      (self->request = kiln_message_encode (kind, owned, error)) == NULL)
    return NULL;
  if (!kiln_quiet_enter_call (kind, cancellable, error))
    {
      g_clear_pointer (&self->request, g_bytes_unref);
      return NULL;
    }

  if (kind == KILN_MESSAGE_BUILD)
    g_clear_pointer (&self->program, g_variant_unref);
  self->sent = 0;
  self->expected = kiln_message_get_answer_kind (kind);
  self->started = g_get_monotonic_time ();
  answer = await_answer (self, timeout, cancellable, error);
  kiln_quiet_leave_call (kind);

  if (kind == KILN_MESSAGE_BUILD && answer != NULL && kiln_verdict_get_code (answer) == 0)
    self->program = g_steal_pointer (&owned);
  return answer;
}

gboolean
kiln_worker_connect (KilnWorker *self, double timeout, GCancellable *cancellable, GError **error)
{
  int cancel_fd = g_cancellable_get_fd (cancellable);
  gboolean is_alive = TRUE;

  self->started = g_get_monotonic_time ();
  while (is_alive && self->relay->state == KILN_RELAY_AWAITED)
    is_alive = move_bytes (self, timeout, cancel_fd, error);
  if (cancel_fd >= 0)
    g_cancellable_release_fd (cancellable);
  if (!is_alive)
    return FALSE;

  g_atomic_int_set (&self->connecting, FALSE);
  collect_output (self);
  g_string_truncate (self->remarks, 0);
  if (self->relay->state != KILN_RELAY_MISMATCHED)
    return TRUE;

  explain_end (self, error);
  return FALSE;
}

gboolean
kiln_worker_greet (KilnWorker *self, double timeout, GCancellable *cancellable, GError **error)
{
  g_autoptr (GVariant) version =
      kiln_worker_call (self, KILN_MESSAGE_HELLO, g_variant_new_uint32 (KILN_PROTOCOL_VERSION),
                        timeout, cancellable, error);

  if (version == NULL)
    return FALSE;
  if (g_variant_get_uint32 (version) == KILN_PROTOCOL_VERSION)
    return TRUE;

  kiln_worker_stop (self);
  g_set_error (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_UNAVAILABLE,
               _ ("The worker belongs to another version of Kiln: it speaks protocol %u, not %u."),
               g_variant_get_uint32 (version), KILN_PROTOCOL_VERSION);
  return FALSE;
}

char *
kiln_worker_dup_output (KilnWorker *self)
{
  g_autofree char *text = kiln_text_for_display (self->output->str, self->output->len);

  if (self->output_was_cut)
    return g_strconcat (_ ("[Earlier output is left out.]"), "\n", text, NULL);
  return g_steal_pointer (&text);
}

char *
kiln_worker_dup_backtrace (KilnWorker *self)
{
  /* A driver that has answered has got over its signal. */
  return g_strdup (self->backtrace != NULL && g_atomic_int_get (&self->stopped) ? self->backtrace
                                                                                : "");
}

int
kiln_worker_get_refusal (KilnWorker *self)
{
  return self->refusal;
}

gboolean
kiln_worker_holds_program (KilnWorker *self, GVariant *build_request)
{
  gsize size = g_variant_get_size (build_request);

  /* g_variant_equal() would print both as text, byte by byte. */
  return self->program != NULL && g_variant_get_size (self->program) == size &&
         memcmp (g_variant_get_data (self->program), g_variant_get_data (build_request), size) == 0;
}

gboolean
kiln_worker_is_busy (KilnWorker *self)
{
  return self->request != NULL;
}

gboolean
kiln_worker_is_ready (KilnWorker *self)
{
  if (kiln_worker_is_busy (self) || g_atomic_int_get (&self->stopped))
    return FALSE;

  /* An idle worker sends no message, though a relay passes on what it prints. */
  return receive_some (self) && self->received->len == 0 && !relay_is_over (self);
}

void
kiln_worker_settle (KilnWorker *self, double patience)
{
  g_autoptr (GVariant) outdated = NULL;

  /* The call may be a launch, which disturbs any quiet. */
  if (!kiln_worker_is_busy (self) || !kiln_quiet_enter_call (KILN_MESSAGE_LAUNCH, NULL, NULL))
    return;
  outdated = await_answer (self, patience, NULL, NULL);
  kiln_quiet_leave_call (KILN_MESSAGE_LAUNCH);
}

void
kiln_worker_stop (KilnWorker *self)
{
  g_atomic_int_set (&self->stopped, TRUE);
  shutdown (self->stream, SHUT_RDWR);

  /* Until it has logged in, ssh does not look at the stream. */
  if (g_atomic_int_get (&self->connecting))
    g_subprocess_send_signal (self->process, SIGTERM);
}

void
kiln_worker_dismiss (gpointer self)
{
  kiln_worker_stop (self);
  g_object_unref (self);
}

gboolean
kiln_worker_has_ended (KilnWorker *self)
{
  return g_subprocess_get_identifier (self->process) == NULL;
}

void
kiln_worker_wait (KilnWorker *self)
{
  struct pollfd closed = { self->output_pipe };

  kiln_worker_stop (self);
  if (!kiln_worker_has_ended (self) &&
      TEMP_FAILURE_RETRY (poll (&closed, 1, EXIT_PATIENCE_MS)) == 0)
    g_subprocess_force_exit (self->process);
  g_subprocess_wait (self->process, NULL, NULL);
}
