#include "config.h"

#include "engine/reduce/kiln-failure.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-regex.h"
#include "engine/build/kiln-build-private.h"
#include "engine/processes/kiln-crash.h"
#include "engine/processes/kiln-kernel-listing.h"

/* This matches paths, positions, addresses and the numbers of a compiler's values. */
#define INCIDENTALS                                                                                \
  "[^\\s'\"(]*(?:[/\\\\][^\\s'\")]+|:\\d+:\\d+)|\\bline \\d+|\\b0x[0-9A-Fa-f]+|(?:%|\\bt)\\d+\\b"

static char *
dup_essence (const char *message)
{
  g_autoptr (GRegex) incidentals = kiln_regex_new (INCIDENTALS, 0);

  return g_regex_replace_literal (incidentals, message, -1, 0, "…", 0, NULL);
}

static gboolean
is_same_message (const char *a, const char *b)
{
  g_autofree char *essence_a = a != NULL ? dup_essence (a) : NULL;
  g_autofree char *essence_b = b != NULL ? dup_essence (b) : NULL;

  return g_strcmp0 (essence_a, essence_b) == 0;
}

static char *
dup_first_match (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = kiln_regex_new (pattern, 0);
  g_autoptr (GMatchInfo) found = NULL;

  return g_regex_match (regex, text, 0, &found) ? g_match_info_fetch (found, 0) : NULL;
}

static KilnBuildStatus
get_status (KilnBuild *build, const GError *kernel_error)
{
  if (build->status != KILN_BUILD_OK || kernel_error == NULL)
    return build->status;
  if (g_error_matches (kernel_error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_REFUSED) ||
      kernel_error->domain == KILN_LISTING_ERROR)
    return KILN_BUILD_FAILED;
  return kiln_build_status_from_worker_error (kernel_error);
}

/* The list is never empty, since a log with no error in it is known by its first line. */
static GPtrArray *
list_messages (KilnBuild *build, const GError *kernel_error)
{
  GPtrArray *messages = g_ptr_array_new_with_free_func (g_free);
  char *line;

  if (build->status == KILN_BUILD_OK && kernel_error != NULL)
    g_ptr_array_add (messages, g_strdup (kernel_error->message));

  for (guint i = 0; i < build->diagnostics->len; i++)
    if (((KilnDiagnostic *) build->diagnostics->pdata[i])->severity == KILN_SEVERITY_ERROR)
      g_ptr_array_add (messages, kiln_diagnostic_dup_gist (build->diagnostics->pdata[i]));

  if (messages->len == 0)
    {
      line = dup_first_match ("\\S.*", build->log);
      g_ptr_array_add (messages, line != NULL ? line : g_strdup (""));
    }
  return messages;
}

static gboolean
has_printed (KilnBuild *build, const char *text)
{
  return strstr (build->log, text) != NULL || strstr (build->output, text) != NULL;
}

static char *
dup_matching_message (KilnBuild *build, GPtrArray *messages, const char *match)
{
  for (guint i = 0; i < messages->len; i++)
    if (strstr (messages->pdata[i], match) != NULL)
      return g_strdup (messages->pdata[i]);

  /* The text may reach into the compiler's guess, which the gist leaves out. */
  for (guint i = 0; i < build->diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = build->diagnostics->pdata[i];

      if (diagnostic->severity == KILN_SEVERITY_ERROR &&
          strstr (diagnostic->message, match) != NULL)
        return kiln_diagnostic_dup_gist (diagnostic);
    }
  return NULL;
}

KilnFailure *
kiln_failure_new (KilnBuild *build, const GError *kernel_error, const char *match)
{
  g_autoptr (KilnFailure) self = g_new0 (KilnFailure, 1);
  g_autoptr (GPtrArray) messages = list_messages (build, kernel_error);

  self->status = get_status (build, kernel_error);
  if (self->status != KILN_BUILD_FAILED && self->status != KILN_BUILD_CRASHED &&
      self->status != KILN_BUILD_TIMEOUT)
    return NULL;

  self->at_kernels = kernel_error != NULL;
  self->error = g_strdup (build->error);
  self->message =
      match != NULL ? dup_matching_message (build, messages, match) : g_strdup (messages->pdata[0]);
  if (self->status == KILN_BUILD_CRASHED)
    self->last_words = kiln_crash_dup_last_words (build->output);

  if (match != NULL && self->message == NULL)
    {
      if (!has_printed (build, match))
        return NULL;
      self->message = g_strdup (messages->pdata[0]);
      self->text = g_strdup (match);
    }
  return g_steal_pointer (&self);
}

void
kiln_failure_free (KilnFailure *self)
{
  g_free (self->error);
  g_free (self->message);
  g_free (self->last_words);
  g_free (self->text);
  g_free (self);
}

gboolean
kiln_failure_is_shown_by (const KilnFailure *self, KilnBuild *build, const GError *kernel_error)
{
  g_autoptr (KilnFailure) other = kiln_failure_new (build, kernel_error, NULL);
  g_autoptr (GPtrArray) messages = NULL;

  if (other == NULL || other->status != self->status || other->at_kernels != self->at_kernels ||
      g_strcmp0 (other->error, self->error) != 0 ||
      !is_same_message (other->last_words, self->last_words) ||
      (self->text != NULL && !has_printed (build, self->text)))
    return FALSE;
  if (self->status == KILN_BUILD_TIMEOUT ||
      (self->status == KILN_BUILD_FAILED && self->text != NULL))
    return TRUE;

  messages = list_messages (build, kernel_error);
  for (guint i = 0; i < messages->len; i++)
    if (is_same_message (messages->pdata[i], self->message))
      return TRUE;
  return FALSE;
}

char *
kiln_failure_describe (const KilnFailure *self)
{
  g_autofree char *what = NULL;

  if (self->status == KILN_BUILD_FAILED && self->text != NULL)
    what = g_strdup_printf (_ ("The build fails, and its log holds “%s”."), self->text);
  else if (*self->message == '\0')
    what = g_strdup_printf (_ ("The build fails with %s and an empty log."), self->error);
  else
    what = g_strjoin (" ", self->message, self->last_words, NULL);

  if (self->at_kernels)
    /* Translators: a sentence such as “The driver crashed with SIGSEGV.” follows */
    return g_strdup_printf (_ ("It builds, but creating its kernels fails. %s"), what);
  return g_steal_pointer (&what);
}

GStrv
kiln_failure_list_errors (KilnBuild *build)
{
  g_autoptr (GPtrArray) messages = list_messages (build, NULL);
  GStrv errors = g_new0 (char *, messages->len + 1);

  for (guint i = 0; i < messages->len; i++)
    errors[i] = dup_essence (messages->pdata[i]);
  return errors;
}
