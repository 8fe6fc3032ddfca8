#include "helpers/worker/kiln-printf-capture.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "helpers/worker/kiln-report-counter.h"
#include "protocol/kiln-launch-wire.h"
#include "protocol/kiln-message.h"

typedef struct
{
  KilnPrintfCapture *capture;
  void (*take) (KilnPrintfCapture *self, const char *bytes, gsize length);
  int descriptor;
  int original;
  int pipe;
  GThread *reader;
} Tap;

struct _KilnPrintfCapture
{
  Tap printed;
  Tap reported;
  gboolean is_simulated;

  GMutex mutex;
  GString *output;
  gboolean was_cut;
  guint64 n_marks;
  KilnReportCounter *counter;
};

static void
take_output (KilnPrintfCapture *self, const char *bytes, gsize length)
{
  gsize before = self->output->len;

  for (gsize i = 0; i < length; i++)
    if (self->is_simulated && bytes[i] == KILN_WIRE_MARK)
      self->n_marks++;
    else if (self->output->len < KILN_WIRE_MAX_OUTPUT)
      g_string_append_c (self->output, bytes[i]);
    else
      self->was_cut = TRUE;

  /* If the kernel crashes or hangs, this copy is all that the engine gets. */
  if (self->output->len > before &&
      write (self->printed.original, self->output->str + before, self->output->len - before) < 0)
    return;
}

static void
take_reports (KilnPrintfCapture *self, const char *bytes, gsize length)
{
  kiln_report_counter_feed (self->counter, bytes, length);
}

static gpointer
drain (gpointer data)
{
  const Tap *tap = data;
  char chunk[1 << 16];

  for (gssize length; (length = TEMP_FAILURE_RETRY (read (tap->pipe, chunk, sizeof chunk))) > 0;)
    {
      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&tap->capture->mutex);

      tap->take (tap->capture, chunk, length);
    }
  return NULL;
}

static gboolean
open_tap (Tap *tap)
{
  int ends[2];

  if (pipe2 (ends, O_CLOEXEC) < 0)
    return FALSE;

  tap->original = fcntl (tap->descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  tap->pipe = ends[0];
  if (tap->original >= 0 && dup2 (ends[1], tap->descriptor) >= 0)
    tap->reader = g_thread_new ("kiln-capture", drain, tap);
  close (ends[1]);
  return tap->reader != NULL;
}

static void
close_tap (Tap *tap)
{
  if (tap->reader == NULL)
    return;

  dup2 (tap->original, tap->descriptor);
  g_thread_join (g_steal_pointer (&tap->reader));
  close (tap->original);
  close (tap->pipe);
}

KilnPrintfCapture *
kiln_printf_capture_start (gboolean is_simulated, KilnRefusal *failure)
{
  g_autoptr (KilnPrintfCapture) self = g_new0 (KilnPrintfCapture, 1);

  self->printed = (Tap){ self, take_output, STDOUT_FILENO };
  self->reported = (Tap){ self, take_reports, STDERR_FILENO };
  self->is_simulated = is_simulated;
  self->output = g_string_new (NULL);
  self->counter = kiln_report_counter_new ();
  g_mutex_init (&self->mutex);

  if (open_tap (&self->printed) && (!is_simulated || open_tap (&self->reported)))
    return g_steal_pointer (&self);
  *failure = (KilnRefusal){ "pipe", 0, g_strerror (errno) };
  return NULL;
}

void
kiln_printf_capture_stop (KilnPrintfCapture *self)
{
  (void) fflush (stdout);
  close_tap (&self->printed);
  close_tap (&self->reported);
  kiln_report_counter_end (self->counter);
}

void
kiln_printf_capture_free (KilnPrintfCapture *self)
{
  kiln_printf_capture_stop (self);
  g_mutex_clear (&self->mutex);
  g_string_free (self->output, TRUE);
  kiln_report_counter_free (self->counter);
  g_free (self);
}

void
kiln_printf_capture_describe (KilnPrintfCapture *self, GVariantDict *progress)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_variant_dict_insert_value (progress, "output",
                               kiln_variant_new_bytes (self->output->str, self->output->len));
  g_variant_dict_insert (progress, "cut", "b", self->was_cut);
  g_variant_dict_insert (progress, "marks", "t", self->n_marks);
  g_variant_dict_insert_value (progress, "reports", kiln_report_counter_to_variant (self->counter));
}
