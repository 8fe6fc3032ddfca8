#include "engine/build/kiln-build-private.h"

#include <gio/gio.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/kiln-regex.h"
#include "core/log/kiln-log.h"
#include "core/log/kiln-lost-fraction.h"
#include "engine/devices/kiln-device-private.h"
#include "engine/processes/kiln-cl-error.h"
#include "engine/processes/kiln-verdict.h"
#include "engine/processes/kiln-worker-error.h"
#include "protocol/kiln-message.h"

KilnBuild *
kiln_build_new (KilnCooked *cooked, KilnDevice *device)
{
  KilnBuild *self = g_atomic_rc_box_new0 (KilnBuild);

  self->cooked = g_object_ref (cooked);
  self->device = g_object_ref (device);
  self->options = g_strdup ("");
  self->log = g_strdup ("");
  self->output = g_strdup ("");
  self->backtrace = g_strdup ("");
  self->cache_note = g_strdup ("");
  self->diagnostics = kiln_diagnostic_array_new ();
  self->hints = kiln_hint_array_new ();
  return self;
}

KilnBuild *
kiln_build_ref (KilnBuild *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_build (gpointer data)
{
  KilnBuild *self = data;

  g_object_unref (self->cooked);
  g_object_unref (self->device);
  g_free (self->options);
  g_free (self->error);
  g_clear_error (&self->kernel_error);
  g_clear_pointer (&self->kernels, g_variant_unref);
  g_free (self->log);
  g_free (self->output);
  g_free (self->backtrace);
  g_free (self->cache_path);
  g_free (self->cache_note);
  g_ptr_array_unref (self->diagnostics);
  g_ptr_array_unref (self->hints);
}

void
kiln_build_unref (KilnBuild *self)
{
  g_atomic_rc_box_release_full (self, clear_build);
}

void
kiln_build_add_error (KilnBuild *self, const char *message)
{
  g_autofree char *valid = g_utf8_make_valid (message, -1);

  g_ptr_array_add (self->diagnostics, kiln_diagnostic_new (KILN_SEVERITY_ERROR, valid));
}

void
kiln_build_fail (KilnBuild *self, KilnBuildStatus status, const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      self->status = KILN_BUILD_CANCELLED;
      return;
    }

  self->status = status;
  kiln_build_add_error (self, error->message);
}

void
kiln_build_read_log (KilnBuild *self)
{
  g_ptr_array_extend_and_steal (self->diagnostics, kiln_log_map (self->log, self->cooked));
}

void
kiln_build_add_warnings (KilnBuild *self)
{
  if (self->status == KILN_BUILD_OK && !kiln_regex_matches ("(?:^| )-w(?: |$)", self->options, 0))
    kiln_find_lost_fractions (self->cooked, self->diagnostics, self->hints);
}

void
kiln_build_read_verdict (KilnBuild *self, GVariant *verdict)
{
  kiln_take_string (&self->log, kiln_verdict_dup_log (verdict));
  kiln_build_read_log (self);

  if (kiln_verdict_get_code (verdict) != 0)
    {
      self->status = KILN_BUILD_FAILED;
      self->error = kiln_cl_error_to_string (kiln_verdict_get_code (verdict));
    }
}

const KilnDiagnostic *
kiln_build_get_first_error (const KilnBuild *self)
{
  for (guint i = 0; i < self->diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = self->diagnostics->pdata[i];

      if (diagnostic->severity == KILN_SEVERITY_ERROR)
        return diagnostic;
    }
  return NULL;
}

GVariant *
kiln_build_request_new (KilnDevice *device, GBytes *text, const char *options)
{
  return g_variant_ref_sink (
      g_variant_new ("(u@ay@ay)", kiln_device_get_index (device),
                     g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, text, TRUE),
                     kiln_variant_new_bytes (options, strlen (options))));
}

KilnBuildStatus
kiln_build_status_from_worker_error (const GError *error)
{
  if (g_error_matches (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_CRASHED))
    return KILN_BUILD_CRASHED;
  if (g_error_matches (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_TIMEOUT))
    return KILN_BUILD_TIMEOUT;
  return KILN_BUILD_UNAVAILABLE;
}

const char *
kiln_build_status_to_string (KilnBuildStatus status)
{
  static const char *const names[] = {
    [KILN_BUILD_OK] = "ok",
    [KILN_BUILD_FAILED] = "failed",
    [KILN_BUILD_CRASHED] = "crashed",
    [KILN_BUILD_TIMEOUT] = "timeout",
    [KILN_BUILD_UNAVAILABLE] = "unavailable",
    [KILN_BUILD_CANCELLED] = "cancelled",
  };

  g_return_val_if_fail (status < G_N_ELEMENTS (names), NULL);

  return names[status];
}
