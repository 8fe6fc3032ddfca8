#include "config.h"

#include "kiln-finding.h"

#include <glib/gi18n.h>

#include "kiln-build-private.h"
#include "kiln-failure.h"
#include "kiln-log.h"

static const struct
{
  guint rank;
  const char *phrase;
} verdicts[] = {
  [KILN_BUILD_CRASHED] = { 7, N_ ("the build crashes") },
  [KILN_BUILD_TIMEOUT] = { 5, N_ ("the build times out") },
  [KILN_BUILD_FAILED] = { 3, N_ ("the build fails") },
  [KILN_BUILD_OK] = { 1, N_ ("the program builds") },
  [KILN_BUILD_UNAVAILABLE] = { 0, N_ ("the device is unavailable") },
  [KILN_BUILD_CANCELLED] = { 0, N_ ("the build was cancelled") },
};

KilnFinding *
kiln_finding_new (KilnBuild *build)
{
  KilnFinding *self = g_new0 (KilnFinding, 1);

  self->build = kiln_build_ref (build);
  return self;
}

void
kiln_finding_free (KilnFinding *self)
{
  kiln_build_unref (self->build);
  g_clear_error (&self->kernel_error);
  g_free (self);
}

static const KilnDiagnostic *
find_first_error (GPtrArray *diagnostics)
{
  for (guint i = 0; i < diagnostics->len; i++)
    if (((const KilnDiagnostic *) diagnostics->pdata[i])->severity == KILN_SEVERITY_ERROR)
      return diagnostics->pdata[i];
  return NULL;
}

static void
set_redacted (char **field, const KilnRedactor *redactor, const char *text)
{
  g_autofree char *old = *field;

  *field = kiln_redact (redactor, text);
}

void
kiln_finding_redact (KilnFinding *self, const KilnRedactor *redactor, KilnCooked *source)
{
  g_autoptr (KilnBuild) old = self->build;
  KilnBuild *build = self->build = kiln_build_new (source, old->device);
  const KilnDiagnostic *error = find_first_error (old->diagnostics);

  build->status = old->status;
  build->timeout = old->timeout;
  /* Why a device is out of reach tells of the user's machines, not of the program. */
  if (old->status == KILN_BUILD_UNAVAILABLE)
    return;

  set_redacted (&build->options, redactor, old->options);
  set_redacted (&build->error, redactor, old->error);
  set_redacted (&build->log, redactor, old->log);
  set_redacted (&build->output, redactor, old->output);
  if (self->kernel_error != NULL)
    set_redacted (&self->kernel_error->message, redactor, self->kernel_error->message);

  g_ptr_array_extend_and_steal (build->diagnostics, kiln_log_map (build->log, source));
  if (error != NULL && find_first_error (build->diagnostics) == NULL)
    {
      g_autofree char *message = kiln_redact (redactor, error->message);

      kiln_build_add_error (build, message);
    }

  for (guint i = 0; i < old->hints->len; i++)
    {
      const KilnHint *hint = old->hints->pdata[i];
      g_autofree char *text = kiln_redact (redactor, hint->text);

      kiln_hint_array_add (build->hints, hint->id, text);
    }
}

KilnBuildStatus
kiln_finding_get_status (const KilnFinding *self)
{
  g_autoptr (KilnFailure) failure = NULL;

  if (self->kernel_error == NULL)
    return self->build->status;
  failure = kiln_failure_new (self->build, self->kernel_error, NULL);
  return failure != NULL ? failure->status : KILN_BUILD_UNAVAILABLE;
}

guint
kiln_finding_get_rank (const KilnFinding *self)
{
  guint rank = verdicts[kiln_finding_get_status (self)].rank;

  /* A fault on creating the kernels comes just below the same fault in the build. */
  return rank > 0 && self->kernel_error != NULL ? rank - 1 : rank;
}

gboolean
kiln_finding_is_failure (const KilnFinding *self)
{
  return kiln_finding_get_rank (self) > verdicts[KILN_BUILD_OK].rank;
}

gboolean
kiln_finding_is_same (const KilnFinding *self, const KilnFinding *other)
{
  g_autoptr (KilnFailure) failure = kiln_failure_new (self->build, self->kernel_error, NULL);

  if (failure == NULL)
    return kiln_finding_get_rank (self) == kiln_finding_get_rank (other);
  return kiln_failure_is_shown_by (failure, other->build, other->kernel_error);
}

const char *
kiln_finding_get_verdict (const KilnFinding *self)
{
  if (self->kernel_error != NULL && kiln_finding_is_failure (self))
    return _ ("the kernels cannot be created");
  return _ (verdicts[kiln_finding_get_status (self)].phrase);
}

char *
kiln_finding_dup_cause (const KilnFinding *self)
{
  const KilnDiagnostic *error = find_first_error (self->build->diagnostics);

  if (self->kernel_error != NULL)
    return g_strdup (self->kernel_error->message);
  if (self->build->status == KILN_BUILD_OK || error == NULL)
    return NULL;
  if (error->file == NULL || error->line == 0)
    return g_strdup (error->message);
  return g_strdup_printf ("%s:%u: %s", error->file, error->line, error->message);
}
