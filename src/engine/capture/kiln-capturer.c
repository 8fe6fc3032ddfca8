#include "config.h"

#include "engine/capture/kiln-capturer.h"

#include <glib/gi18n.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "core/kiln-shell.h"
#include "core/source/kiln-text.h"
#include "engine/capture/kiln-capture-spawn.h"
#include "engine/capture/kiln-conversion.h"
#include "engine/processes/kiln-task.h"
#include "engine/report/kiln-redactor.h"

#define POLL_MS 20
#define TELL_MS 100

/* A child that has not called OpenCL may be about to, or may be a daemon that never ends. Kiln
 * waits this long for it, or longer if nothing has been seen yet. */
#define SHORT_PATIENCE ((gint64) 3 * G_USEC_PER_SEC)
#define LONG_PATIENCE ((gint64) 20 * G_USEC_PER_SEC)

/* If the application prints faster than the main loop takes it, the older text is dropped. */
#define MAX_PENDING_OUTPUT ((gsize) 1 << 20)

typedef struct
{
  KilnCapturerPhase phase;
  guint builds;
  guint launches;
  guint64 data_size;
} Progress;

struct _KilnCapturer
{
  GObject parent_instance;

  KilnCaptureRequest *request;
  Progress told; /* The main loop has this copy of the progress. */
  guint n_stops;

  /* The lock guards what the run's thread shares with the main loop. */
  GMutex lock;
  Progress progress;
  GString *output;
  int pending_signal;
  gboolean is_impatient;
};

/* A Watch is what the run's thread knows about the application. */
typedef struct
{
  KilnCapturer *capturer;
  KilnRecording *recording;
  GCancellable *cancellable;
  GSubprocess *process;
  pid_t group; /* @group is 0 unless the application has a process group of its own. */
  int output;
} Watch;

enum
{
  SIGNAL_PROGRESS,
  SIGNAL_OUTPUT,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (KilnCapturer, kiln_capturer, G_TYPE_OBJECT)

static void
kiln_capturer_finalize (GObject *object)
{
  KilnCapturer *self = KILN_CAPTURER (object);

  kiln_capture_request_free (self->request);
  g_string_free (self->output, TRUE);
  g_mutex_clear (&self->lock);

  G_OBJECT_CLASS (kiln_capturer_parent_class)->finalize (object);
}

static void
kiln_capturer_class_init (KilnCapturerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_capturer_finalize;

  signals[SIGNAL_PROGRESS] = g_signal_new ("progress", KILN_TYPE_CAPTURER, G_SIGNAL_RUN_LAST, 0,
                                           NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[SIGNAL_OUTPUT] = g_signal_new ("output", KILN_TYPE_CAPTURER, G_SIGNAL_RUN_LAST, 0, NULL,
                                         NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
kiln_capturer_init (KilnCapturer *self)
{
  g_mutex_init (&self->lock);
  self->output = g_string_new (NULL);
}

KilnCapturer *
kiln_capturer_new (const KilnCaptureRequest *request)
{
  KilnCapturer *self = g_object_new (KILN_TYPE_CAPTURER, NULL);

  self->request = kiln_capture_request_copy (request);
  return self;
}

/* The run's thread */

static gboolean
read_output (Watch *watch)
{
  GString *output = watch->capturer->output;
  char piece[1 << 16];
  gssize length = watch->output >= 0 ? read (watch->output, piece, sizeof piece) : -1;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&watch->capturer->lock);

  if (length == 0)
    {
      close (watch->output);
      watch->output = -1;
    }
  if (length <= 0)
    return FALSE;

  if (output->len > MAX_PENDING_OUTPUT)
    g_string_erase (output, 0, (gssize) output->len / 2);
  g_string_append_len (output, piece, length);
  return TRUE;
}

static void
publish (Watch *watch, KilnCapturerPhase phase)
{
  KilnJournalTally tally = kiln_recording_read_tally (watch->recording);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&watch->capturer->lock);

  watch->capturer->progress = (Progress){ phase, tally.builds, tally.chosen, tally.spent };
}

/* Passes on what the user has asked for, and returns whether to wait for the command's children. */
static gboolean
obey (Watch *watch)
{
  KilnCapturer *self = watch->capturer;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gboolean is_cancelled = g_cancellable_is_cancelled (watch->cancellable);
  int signal = is_cancelled ? SIGKILL : self->pending_signal;

  if (signal != 0 && watch->group > 0)
    kill (-watch->group, signal);
  else if (signal != 0 && watch->process != NULL)
    g_subprocess_send_signal (watch->process, signal);
  self->pending_signal = 0;
  return !self->is_impatient && !is_cancelled;
}

static void
pause_watching (Watch *watch, KilnCapturerPhase phase)
{
  publish (watch, phase);
  poll (&(struct pollfd){ watch->output, POLLIN }, 1, POLL_MS);
  read_output (watch);
}

static void
await_command (Watch *watch)
{
  /* The identifier goes when the process has ended. */
  while (g_subprocess_get_identifier (watch->process) != NULL)
    {
      obey (watch);
      pause_watching (watch, KILN_CAPTURER_RUNNING);
    }
  g_subprocess_wait (watch->process, NULL, NULL);
  kiln_recording_set_ending (watch->recording, g_subprocess_get_status (watch->process));
}

/* A process has no environment for a moment while it starts a program, so Kiln looks twice. */
static gboolean
has_offspring (Watch *watch)
{
  if (kiln_capture_has_offspring (watch->recording))
    return TRUE;

  g_usleep ((gulong) POLL_MS * 1000);
  return kiln_capture_has_offspring (watch->recording) ||
         kiln_recording_has_writers (watch->recording);
}

/* Returns whether some processes are left running. */
static gboolean
await_children (Watch *watch)
{
  gint64 last_recorded = g_get_monotonic_time ();

  for (;; pause_watching (watch, KILN_CAPTURER_LINGERING))
    {
      gboolean has_builds = kiln_recording_read_tally (watch->recording).builds > 0;
      gboolean may_wait = obey (watch);

      if (kiln_recording_has_writers (watch->recording))
        last_recorded = g_get_monotonic_time ();
      else if (!has_offspring (watch))
        return FALSE;

      if (!may_wait ||
          g_get_monotonic_time () - last_recorded > (has_builds ? SHORT_PATIENCE : LONG_PATIENCE))
        return TRUE;
    }
}

static gboolean
run_command (Watch *watch, GError **error)
{
  const KilnCaptureRequest *request = watch->capturer->request;
  const char *pid;

  watch->process = kiln_capture_spawn (request, watch->recording, &watch->output, error);
  if (watch->process == NULL)
    {
      kiln_recording_remove (watch->recording);
      return FALSE;
    }

  if (request->is_detached && (pid = g_subprocess_get_identifier (watch->process)) != NULL)
    watch->group = (pid_t) g_ascii_strtoll (pid, NULL, 10);
  await_command (watch);
  return TRUE;
}

static KilnCaptureSummary *
capture (Watch *watch, GError **error)
{
  KilnCaptureSummary *summary;
  gboolean has_survivors;

  if (watch->capturer->request->command != NULL && !run_command (watch, error))
    return NULL;

  has_survivors = await_children (watch);
  for (guint i = 0; i < MAX_PENDING_OUTPUT >> 16 && read_output (watch);)
    i++;

  publish (watch, KILN_CAPTURER_CONVERTING);
  if (g_cancellable_set_error_if_cancelled (watch->cancellable, error))
    return NULL;

  summary = kiln_recording_convert (watch->recording, watch->cancellable, error);
  if (summary != NULL && has_survivors)
    kiln_capture_notes_add (
        summary->left_out, "still-running", "%s",
        _ ("Processes that the command started are still running. What they do from now on is not recorded."));
  return summary;
}

/* Quoting can change how the home folder is spelt, so the words are redacted first. */
static char *
spell_command (const KilnCaptureRequest *request)
{
  g_autoptr (KilnRedactor) redactor = kiln_redactor_new (g_get_home_dir ());
  char **lists[] = { request->variables, request->command };
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (char **item = lists[i]; item != NULL && *item != NULL; item++)
      {
        g_autofree char *word = kiln_redact (redactor, *item);
        g_autofree char *quoted = kiln_shell_quote (word);

        g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", quoted);
      }
  return g_string_free (text, FALSE);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  KilnCapturer *self = source;
  g_autofree char *command = spell_command (self->request);
  GError *error = NULL;
  KilnRecording *recording = self->request->command != NULL
                                 ? kiln_recording_create (self->request->folder, command, &error)
                                 : kiln_recording_open (self->request->folder, &error);
  Watch watch = { self, recording, cancellable, .output = -1 };
  KilnCaptureSummary *summary = recording != NULL ? capture (&watch, &error) : NULL;

  g_clear_pointer (&recording, kiln_recording_free);
  g_clear_object (&watch.process);
  if (watch.output >= 0)
    close (watch.output);

  if (summary != NULL)
    g_task_return_pointer (task, summary, (GDestroyNotify) kiln_capture_summary_free);
  else
    g_task_return_error (task, error);
}

/* The main loop */

/* Returns the pending output, except for a last character whose other bytes are still to come. */
static char *
take_output (GString *output)
{
  const char *end = output->str + output->len;
  const char *last = g_utf8_find_prev_char (output->str, end);
  gsize length = last != NULL && g_utf8_get_char_validated (last, end - last) == (gunichar) -2
                     ? (gsize) (last - output->str)
                     : output->len;
  char *text = kiln_text_for_display (output->str, length);

  g_string_erase (output, 0, (gssize) length);
  return text;
}

static gboolean
tell (gpointer data)
{
  KilnCapturer *self = data;
  Progress old = self->told;
  g_autofree char *output = NULL;

  g_mutex_lock (&self->lock);
  self->told = self->progress;
  output = take_output (self->output);
  g_mutex_unlock (&self->lock);

  if (*output != '\0')
    g_signal_emit (self, signals[SIGNAL_OUTPUT], 0, output);
  if (old.phase != self->told.phase || old.builds != self->told.builds ||
      old.launches != self->told.launches || old.data_size != self->told.data_size)
    g_signal_emit (self, signals[SIGNAL_PROGRESS], 0);
  return G_SOURCE_CONTINUE;
}

static void
on_thread_done (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  GError *error = NULL;
  KilnCaptureSummary *summary = g_task_propagate_pointer (G_TASK (result), &error);

  g_source_remove (GPOINTER_TO_UINT (g_task_get_task_data (task)));
  tell (source);
  if (summary != NULL)
    g_task_return_pointer (task, summary, (GDestroyNotify) kiln_capture_summary_free);
  else
    g_task_return_error (task, error);
}

void
kiln_capturer_run_async (KilnCapturer *self,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);
  g_autoptr (GTask) thread = g_task_new (self, cancellable, on_thread_done, task);

  g_task_set_source_tag (task, kiln_capturer_run_async);
  g_task_set_task_data (task, GUINT_TO_POINTER (g_timeout_add (TELL_MS, tell, self)), NULL);

  /* The application inherits the thread's priority. */
  kiln_task_run_at_full_priority (thread, run_in_thread);
}

KilnCaptureSummary *
kiln_capturer_run_finish (KilnCapturer *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
ask (KilnCapturer *self, int signal, gboolean is_impatient)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->pending_signal = signal;
  self->is_impatient |= is_impatient || self->progress.phase != KILN_CAPTURER_RUNNING;
}

void
kiln_capturer_stop (KilnCapturer *self)
{
  gboolean is_repeated = self->n_stops++ > 0;

  ask (self, is_repeated ? SIGKILL : SIGTERM, is_repeated);
}

void
kiln_capturer_send_signal (KilnCapturer *self, int signal)
{
  ask (self, signal, TRUE);
}

KilnCapturerPhase
kiln_capturer_get_phase (KilnCapturer *self)
{
  return self->told.phase;
}

char *
kiln_capturer_dup_progress (KilnCapturer *self)
{
  return kiln_capture_summary_dup_counts (
      &(KilnCaptureSummary){ .builds = self->told.builds,
                             .launches = self->told.launches,
                             .data_size = self->told.data_size });
}
