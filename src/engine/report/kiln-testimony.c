#include "config.h"

#include "engine/report/kiln-testimony.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "core/source/kiln-citation.h"
#include "engine/build/kiln-build-private.h"
#include "engine/processes/kiln-crash.h"
#include "engine/reduce/kiln-failure.h"

typedef struct
{
  guint rank;
  const char *phrase;
  const char *headline; /* In @headline, %s stands for the device. */
} Verdict;

static const Verdict verdicts[] = {
  [KILN_BUILD_CRASHED] = { 7, N_ ("the build crashes"), N_ ("On %s, the build crashes") },
  [KILN_BUILD_TIMEOUT] = { 5, N_ ("the build times out"), N_ ("On %s, the build times out") },
  [KILN_BUILD_FAILED] = { 3, N_ ("the build fails"), N_ ("On %s, the build fails") },
  [KILN_BUILD_OK] = { 1, N_ ("the program builds"), N_ ("On %s, the program builds") },
  [KILN_BUILD_UNAVAILABLE] = { 0, N_ ("the device is unavailable"),
                               N_ ("On %s, the device is unavailable") },
  [KILN_BUILD_CANCELLED] = { 0, N_ ("the build was cancelled"),
                             N_ ("On %s, the build was cancelled") },
};

static const Verdict no_kernels = {
  .phrase = N_ ("the kernels cannot be created"),
  .headline = N_ ("On %s, the kernels cannot be created"),
};

KilnTestimony *
kiln_testimony_new (KilnBuild *build)
{
  KilnTestimony *self = g_new0 (KilnTestimony, 1);

  self->build = kiln_build_ref (build);
  if (build->kernel_error != NULL)
    self->kernel_error = g_error_copy (build->kernel_error);
  return self;
}

void
kiln_testimony_free (KilnTestimony *self)
{
  kiln_build_unref (self->build);
  g_clear_error (&self->kernel_error);
  g_free (self);
}

void
kiln_testimony_redact (KilnTestimony *self, const KilnRedactor *redactor, KilnCooked *source)
{
  g_autoptr (KilnBuild) old = self->build;
  KilnBuild *build = self->build = kiln_build_new (source, old->device);
  const KilnDiagnostic *error = kiln_build_get_first_error (old);

  build->status = old->status;
  build->timeout = old->timeout;
  /* The reason why a device is out of reach is about the user's machines, not about the program. */
  if (old->status == KILN_BUILD_UNAVAILABLE)
    return;

  kiln_take_string (&build->options, kiln_redact (redactor, old->options));
  kiln_take_string (&build->error, kiln_redact (redactor, old->error));
  kiln_take_string (&build->log, kiln_redact (redactor, old->log));
  kiln_take_string (&build->output, kiln_redact (redactor, old->output));
  kiln_take_string (&build->backtrace, kiln_redact (redactor, old->backtrace));
  if (self->kernel_error != NULL)
    kiln_take_string (&self->kernel_error->message,
                      kiln_redact (redactor, self->kernel_error->message));

  kiln_build_read_log (build);
  if (error != NULL && kiln_build_get_first_error (build) == NULL)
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
kiln_testimony_get_status (const KilnTestimony *self)
{
  g_autoptr (KilnFailure) failure = NULL;

  if (self->kernel_error == NULL)
    return self->build->status;
  failure = kiln_failure_new (self->build, self->kernel_error, NULL);
  return failure != NULL ? failure->status : KILN_BUILD_UNAVAILABLE;
}

guint
kiln_testimony_get_rank (const KilnTestimony *self)
{
  guint rank = verdicts[kiln_testimony_get_status (self)].rank;

  /* A fault on creating the kernels comes just below the same fault in the build. */
  return rank > 0 && self->kernel_error != NULL ? rank - 1 : rank;
}

gboolean
kiln_testimony_is_failure (const KilnTestimony *self)
{
  return kiln_testimony_get_rank (self) > verdicts[KILN_BUILD_OK].rank;
}

gboolean
kiln_testimony_is_same (const KilnTestimony *self, const KilnTestimony *other)
{
  g_autoptr (KilnFailure) failure = kiln_failure_new (self->build, self->kernel_error, NULL);

  if (failure == NULL)
    return kiln_testimony_get_rank (self) == kiln_testimony_get_rank (other);
  return kiln_failure_is_shown_by (failure, other->build, other->kernel_error);
}

static const Verdict *
find_wording (const KilnTestimony *self)
{
  if (self->kernel_error != NULL && kiln_testimony_is_failure (self))
    return &no_kernels;
  return &verdicts[kiln_testimony_get_status (self)];
}

const char *
kiln_testimony_get_verdict (const KilnTestimony *self)
{
  return _ (find_wording (self)->phrase);
}

static char *
dup_first_error (const KilnTestimony *self)
{
  const KilnDiagnostic *error = kiln_build_get_first_error (self->build);

  if (self->kernel_error != NULL)
    return g_strdup (self->kernel_error->message);
  if (self->build->status == KILN_BUILD_OK || error == NULL)
    return NULL;
  return kiln_diagnostic_cite (error);
}

char *
kiln_testimony_dup_cause (const KilnTestimony *self)
{
  g_autofree char *error = dup_first_error (self);
  g_autofree char *last_words = kiln_testimony_get_status (self) == KILN_BUILD_CRASHED
                                    ? kiln_crash_dup_last_words (self->build->output)
                                    : NULL;

  return error != NULL ? g_strjoin (" ", error, last_words, NULL) : NULL;
}

char *
kiln_testimony_dup_headline (const KilnTestimony *self, const char *device)
{
  g_autofree char *cause = kiln_testimony_dup_cause (self);
  g_autoptr (GString) headline = g_string_new (_ (find_wording (self)->headline));

  g_string_replace (headline, "%s", device, 1);
  if (cause != NULL)
    g_string_append_printf (headline, ": %s", cause);
  return g_utf8_make_valid (headline->str, -1);
}
