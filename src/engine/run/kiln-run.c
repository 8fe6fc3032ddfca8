#include "config.h"

#include "engine/run/kiln-run-private.h"

#include <glib/gi18n.h>

#include "core/cook/kiln-kernel-place.h"
#include "core/cost/kiln-rates.h"
#include "core/log/kiln-hints.h"
#include "engine/processes/kiln-kernel-listing.h"
#include "engine/run/kiln-tracing.h"

static const struct
{
  const char *name;
  const char *words;
} statuses[] = {
  [KILN_RUN_OK] = { "ok", N_ ("ok") },
  [KILN_RUN_WRONG] = { "wrong", N_ ("wrong result") },
  [KILN_RUN_SLOW] = { "slow", N_ ("too slow") },
  [KILN_RUN_FAULTY] = { "faulty", N_ ("bugs found") },
  [KILN_RUN_NOT_BUILT] = { "not-built", N_ ("failed") },
  [KILN_RUN_REFUSED] = { "refused", N_ ("not started") },
  [KILN_RUN_CRASHED] = { "crashed", N_ ("crashed") },
  [KILN_RUN_TIMEOUT] = { "timeout", N_ ("timed out") },
  [KILN_RUN_UNAVAILABLE] = { "unavailable", N_ ("unavailable") },
  [KILN_RUN_CANCELLED] = { "cancelled", N_ ("cancelled") },
};

static void
free_buffer (gpointer data)
{
  KilnRunBuffer *buffer = data;

  g_free (buffer->name);
  kiln_array_unref (buffer->array);
  g_clear_pointer (&buffer->expected, kiln_array_unref);
  g_clear_pointer (&buffer->input, kiln_array_unref);
  g_free (buffer->tolerance_text);
  g_free (buffer->passing_tolerance);
  g_free (buffer->mismatch);
  g_free (buffer);
}

static void
free_step (gpointer data)
{
  KilnRunStep *step = data;

  kiln_signature_unref (step->signature);
  g_clear_pointer (&step->build, kiln_build_unref);
  kiln_setup_free (step->setup);
  g_free (step);
}

static void
free_frame (gpointer data)
{
  kiln_array_unref (((KilnRunFrame *) data)->array);
  g_free (data);
}

KilnRun *
kiln_run_new (KilnDevice *device)
{
  KilnRun *self = g_atomic_rc_box_new0 (KilnRun);

  self->device = g_object_ref (device);
  self->buffers = g_ptr_array_new_with_free_func (free_buffer);
  self->buffers_by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->steps = g_ptr_array_new_with_free_func (free_step);
  self->frames = g_ptr_array_new_with_free_func (free_frame);
  self->sightings =
      g_hash_table_new_full (NULL, NULL, (GDestroyNotify) kiln_diagnostic_unref, g_free);
  self->output = g_strdup ("");
  self->backtrace = g_strdup ("");
  self->diagnostics = kiln_diagnostic_array_new ();
  self->hints = kiln_hint_array_new ();
  self->notices = g_ptr_array_new_with_free_func (g_free);
  return self;
}

KilnRun *
kiln_run_ref (KilnRun *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_run (gpointer data)
{
  KilnRun *self = data;

  g_object_unref (self->device);
  g_clear_pointer (&self->build, kiln_build_unref);
  g_clear_pointer (&self->signature, kiln_signature_unref);
  g_clear_pointer (&self->setup, kiln_setup_free);
  g_ptr_array_unref (self->buffers);
  g_hash_table_unref (self->buffers_by_name);
  g_ptr_array_unref (self->steps);
  g_ptr_array_unref (self->frames);
  g_hash_table_unref (self->sightings);
  g_clear_pointer (&self->tracing, kiln_tracing_free);
  g_clear_pointer (&self->costs, g_ptr_array_unref);
  g_clear_pointer (&self->rates, kiln_rates_free);
  g_clear_pointer (&self->history, g_array_unref);
  g_free (self->output);
  g_free (self->backtrace);
  g_ptr_array_unref (self->diagnostics);
  g_ptr_array_unref (self->hints);
  g_free (self->passing_tolerance);
  g_free (self->variation);
  g_ptr_array_unref (self->notices);
}

void
kiln_run_unref (KilnRun *self)
{
  g_atomic_rc_box_release_full (self, clear_run);
}

void
kiln_run_add_error_at (KilnRun *self,
                       KilnCooked *cooked,
                       const KilnSignature *kernel,
                       const char *message)
{
  g_autofree char *valid = g_utf8_make_valid (message, -1);
  KilnDiagnostic *diagnostic = kiln_diagnostic_new (KILN_SEVERITY_ERROR, valid);

  if (kernel != NULL && self->status != KILN_RUN_REFUSED)
    kiln_cooked_place_at_kernel (cooked, kernel->name, diagnostic);
  g_ptr_array_add (self->diagnostics, diagnostic);
}

void
kiln_run_add_error (KilnRun *self, const char *message)
{
  kiln_run_add_error_at (self, self->build != NULL ? self->build->cooked : NULL, self->signature,
                         message);
}

guint
kiln_run_count (const KilnRun *self, KilnSeverity severity)
{
  guint count = 0;

  for (guint i = 0; i < self->diagnostics->len; i++)
    count += ((const KilnDiagnostic *) self->diagnostics->pdata[i])->severity == severity;
  return count;
}

gboolean
kiln_run_has_findings (const KilnRun *self)
{
  return self->status == KILN_RUN_FAULTY ||
         (self->is_check && kiln_run_count (self, KILN_SEVERITY_WARNING) > 0);
}

const KilnSighting *
kiln_run_find_sighting (const KilnRun *self, const KilnDiagnostic *diagnostic)
{
  return g_hash_table_lookup (self->sightings, diagnostic);
}

const char *
kiln_run_get_reason (const KilnRun *self)
{
  const KilnDiagnostic *first =
      self->build != NULL ? kiln_build_get_first_error (self->build) : NULL;

  for (guint i = 0; first == NULL && i < self->diagnostics->len; i++)
    if (((const KilnDiagnostic *) self->diagnostics->pdata[i])->severity == KILN_SEVERITY_ERROR)
      first = self->diagnostics->pdata[i];
  return first != NULL ? first->message : kiln_run_status_describe (self->status);
}

void
kiln_run_ignore_progress (double fraction, gpointer user_data)
{
}

KilnRunStatus
kiln_run_status_for_error (const GError *error)
{
  static const KilnRunStatus status_of_worker_error[] = {
    [KILN_WORKER_ERROR_CRASHED] = KILN_RUN_CRASHED,
    [KILN_WORKER_ERROR_TIMEOUT] = KILN_RUN_TIMEOUT,
    [KILN_WORKER_ERROR_REFUSED] = KILN_RUN_UNAVAILABLE,
    [KILN_WORKER_ERROR_UNAVAILABLE] = KILN_RUN_UNAVAILABLE,
  };

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return KILN_RUN_CANCELLED;
  if (error->domain == KILN_WORKER_ERROR)
    return status_of_worker_error[error->code];
  if (g_error_matches (error, KILN_RUN_ERROR, KILN_RUN_ERROR_KERNEL) ||
      g_error_matches (error, KILN_LISTING_ERROR, KILN_LISTING_ERROR_UNDEFINED))
    return KILN_RUN_NOT_BUILT;
  return error->domain == KILN_LISTING_ERROR ? KILN_RUN_UNAVAILABLE : KILN_RUN_REFUSED;
}

void
kiln_run_fail (KilnRun *self, const GError *error)
{
  self->status = kiln_run_status_for_error (error);
  kiln_run_add_error (self, error->message);
}

const KilnRunBuffer *
kiln_run_get_buffer_at (const KilnRun *self, guint index)
{
  return index < self->buffers->len ? self->buffers->pdata[index] : NULL;
}

const KilnRunBuffer *
kiln_run_find_buffer (const KilnRun *self, const char *name)
{
  return g_hash_table_lookup (self->buffers_by_name, name);
}

guint
kiln_run_buffer_locate_difference (const KilnRunBuffer *self, guint64 pixel[3])
{
  KilnShape shape = self->array->shape;
  gsize element = self->difference.first / kiln_array_get_width (self->array);

  if (!self->is_image || self->difference.n_different == 0)
    return 0;

  pixel[0] = element % shape.x;
  pixel[1] = element / shape.x % shape.y;
  pixel[2] = element / shape.x / shape.y;
  return shape.z > 1 ? 3 : shape.y > 1 ? 2 : 1;
}

char *
kiln_seconds_describe (double seconds)
{
  double value = seconds * (seconds < 1e-3 ? 1e6 : seconds < 1 ? 1e3 : 1);
  int decimals = value < 10 ? 2 : value < 100 ? 1 : 0;

  return g_strdup_printf (seconds < 1e-3 ? _ ("%.*f µs")
                          : seconds < 1  ? _ ("%.*f ms")
                                         : _ ("%.*f s"),
                          decimals, value);
}

char *
kiln_timing_describe (const KilnTiming *self)
{
  g_autofree char *median = kiln_seconds_describe (self->median);
  g_autofree char *least = kiln_seconds_describe (self->least);
  g_autofree char *most = kiln_seconds_describe (self->most);
  g_autofree char *text = NULL;

  if (self->n_launches == 0)
    return NULL;

  if (self->is_sequence)
    text =
        self->n_launches == 1
            /* Translators: a pass goes once through all steps and rounds of a run */
            ? g_strdup_printf (self->is_cold ? _ ("%s (first pass)") : _ ("%s (one pass)"), median)
            : g_strdup_printf (
                  ngettext ("%s (%s to %s, %u pass)", "%s (%s to %s, %u passes)", self->n_launches),
                  median, least, most, self->n_launches);
  else if (self->n_launches == 1)
    text =
        g_strdup_printf (self->is_cold ? _ ("%s (first launch)") : _ ("%s (one launch)"), median);
  else
    text = g_strdup_printf (
        /* Translators: the median time, the shortest and the longest */
        ngettext ("%s (%s to %s, %u launch)", "%s (%s to %s, %u launches)", self->n_launches),
        median, least, most, self->n_launches);
  /* Translators: a kernel's time, which the driver does not tell */
  return self->by_clock ? g_strdup_printf (_ ("%s, by the clock"), text) : g_steal_pointer (&text);
}

const char *
kiln_run_status_to_string (KilnRunStatus status)
{
  g_return_val_if_fail (status < G_N_ELEMENTS (statuses), NULL);

  return statuses[status].name;
}

const char *
kiln_run_status_describe (KilnRunStatus status)
{
  g_return_val_if_fail (status < G_N_ELEMENTS (statuses), NULL);

  return _ (statuses[status].words);
}
