#include "config.h"

#include "engine/build/kiln-blame.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/options/kiln-objects.h"
#include "core/source/kiln-lexer.h"
#include "engine/build/kiln-build-private.h"
#include "engine/build/kiln-culprits.h"
#include "engine/processes/kiln-verdict.h"

/* A source of so many words and signs is a few lines, which can be read at a glance. */
#define FEW_PIECES 100

/* This kernel can fail only through its options, and has no name that they are likely to define. */
static const char trivial_kernel[] = "__kernel void kiln_trivial_kernel (void) {}\n";

typedef struct
{
  KilnBuild *build;
  KilnLease *lease;
  GCancellable *cancellable;
} Trial;

static gboolean
has_error_in_source (KilnBuild *build)
{
  for (guint i = 0; i < build->diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = build->diagnostics->pdata[i];

      if (diagnostic->severity == KILN_SEVERITY_ERROR && diagnostic->line > 0)
        return TRUE;
    }
  return FALSE;
}

static KilnTrial
try_options (const char *options, gpointer data)
{
  Trial *trial = data;
  g_autoptr (GBytes) text = g_bytes_new_static (trivial_kernel, strlen (trivial_kernel));
  g_autoptr (GVariant) request = kiln_build_request_new (trial->build->device, text, options);
  g_autoptr (GVariant) verdict = NULL;
  g_autoptr (GError) error = NULL;
  KilnWorker *worker = kiln_lease_get_worker (trial->lease, trial->cancellable, NULL);

  if (worker == NULL)
    return KILN_TRIAL_ABORTED;

  verdict = kiln_worker_call (worker, KILN_MESSAGE_BUILD, request, trial->build->timeout,
                              trial->cancellable, &error);
  if (verdict != NULL)
    return kiln_verdict_get_code (verdict) == 0 ? KILN_TRIAL_PASSED : KILN_TRIAL_FAILED;
  return g_error_matches (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_CRASHED) ? KILN_TRIAL_FAILED
                                                                               : KILN_TRIAL_ABORTED;
}

/* Returns the macro's name if @option is a single define, or NULL. */
static char *
dup_defined_name (const char *option)
{
  if (!g_str_has_prefix (option, "-D") || strstr (option, " -") != NULL)
    return NULL;

  option += 2 + strspn (option + 2, " ");
  return g_strndup (option, strcspn (option, "=( "));
}

static void
blame_define (KilnBuild *build, const char *option, const char *name)
{
  g_autofree char *advice = g_strdup_printf (
      _ ("The option %s rewrites the name “%s” in the driver’s own header. Rename the macro, best in capitals with a prefix."),
      option, name);

  kiln_hint_array_add (build->hints, "define-clash", advice);
}

/* The header's errors are many, and none of them names the cause, so this one goes first. */
static void
announce_clash (KilnBuild *build, GPtrArray *options, const KilnDiagnostic *header_error)
{
  g_autofree char *list = g_strjoinv (" ", (char **) options->pdata);
  g_autofree char *message = g_strdup_printf (
      /* Translators: one or several -D options, and the first error that they cause */
      ngettext ("The option %s breaks the driver’s own header: %s",
                "The options %s break the driver’s own header: %s", options->len),
      list, header_error->message);

  g_ptr_array_insert (build->diagnostics, 0, kiln_diagnostic_new (KILN_SEVERITY_ERROR, message));
}

static void
blame_option (KilnBuild *build, const char *option)
{
  const char *standard = g_str_has_prefix (option, "-cl-std=CL") && strchr (option, ' ') == NULL
                             ? strchr (option, '=') + 1
                             : NULL;
  g_autofree char *message = g_strdup_printf (_ ("The driver rejects “%s”."), option);
  g_autofree char *advice = NULL;

  kiln_build_add_error (build, message);
  if (standard != NULL && !kiln_device_has_feature (build->device, standard))
    {
      advice = g_strdup_printf (_ ("“%s” needs that version of OpenCL C."), option);
      kiln_hint_array_add_need (build->hints, "rejected-option", standard, advice,
                                _ ("Remove or change the option."));
      return;
    }

  advice = g_strdup_printf (
      _ ("Even an empty kernel fails on this device with “%s”. Remove or change it."), option);
  kiln_hint_array_add (build->hints, "rejected-option", advice);
}

/* A linked program is tried with the options of one object at a time. Those of its link, which come
 * last, are not for a compiler. */
static GStrv
find_culprits (Trial *trial)
{
  g_auto (GStrv) parts = kiln_spelt_options_split (trial->build->options);

  if (parts == NULL)
    return kiln_culprits_find (trial->build->options, try_options, trial);

  for (guint i = 0; parts[i + 1] != NULL; i++)
    {
      g_auto (GStrv) culprits = kiln_culprits_find (parts[i], try_options, trial);

      if (*culprits != NULL)
        return g_steal_pointer (&culprits);
    }
  return g_new0 (char *, 1);
}

/* Drivers disagree on the error for a bad option, and some name none. */
static gboolean
blame_options (Trial *trial, const KilnDiagnostic *header_error)
{
  g_auto (GStrv) culprits = find_culprits (trial);
  g_autoptr (GPtrArray) clashes = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (char **culprit = culprits; *culprit != NULL; culprit++)
    {
      g_autofree char *name = header_error != NULL ? dup_defined_name (*culprit) : NULL;

      if (name == NULL)
        blame_option (trial->build, *culprit);
      else
        {
          blame_define (trial->build, *culprit, name);
          g_ptr_array_add (clashes, *culprit);
        }
    }

  if (header_error != NULL && clashes->len > 0)
    announce_clash (trial->build, clashes, header_error);
  return *culprits != NULL;
}

static void
explain_silence (KilnBuild *build)
{
  gboolean blank = build->log[strspn (build->log, " \t\r\n")] == '\0';
  g_autofree char *message =
      blank ? g_strdup_printf (_ ("The build failed with %s, and the driver gave no reason."),
                               build->error)
            : g_strdup_printf (_ ("The build failed with %s, and Kiln finds no error in its log."),
                               build->error);

  kiln_build_add_error (build, message);
  kiln_hint_array_add (
      build->hints, blank ? "empty-log" : "unclear-log",
      _ ("Build on another device, such as PoCL or Oclgrind, to get a message. If it builds there, try -cl-opt-disable or a newer driver."));
}

static gboolean
is_mystery (KilnBuild *build)
{
  return build->status == KILN_BUILD_CRASHED || build->hints->len == 0 ||
         kiln_hint_array_has (build->hints, "empty-log") ||
         kiln_hint_array_has (build->hints, "unclear-log");
}

static gboolean
is_worth_reducing (KilnCooked *cooked)
{
  GBytes *text = kiln_cooked_get_text (cooked);
  const char *p = g_bytes_get_size (text) > 0 ? g_bytes_get_data (text, NULL) : "";
  guint n_pieces = 0;

  while (*(p = kiln_lexer_skip_space (p)) != '\0' && n_pieces <= FEW_PIECES)
    if (g_str_has_prefix (p, "#line "))
      p += strcspn (p, "\n");
    else
      {
        p = kiln_lexer_skip_piece (p);
        n_pieces++;
      }
  return n_pieces > FEW_PIECES;
}

static void
blame_driver_or_source (Trial *trial)
{
  KilnBuild *build = trial->build;
  KilnTrial outcome = try_options ("", trial);

  /* Any other advice would mislead, unless it is that there is no compiler at all. */
  if (outcome == KILN_TRIAL_FAILED && !kiln_hint_array_has (build->hints, "no-compiler"))
    {
      g_ptr_array_set_size (build->hints, 0);
      kiln_hint_array_add (
          build->hints, "broken-driver",
          _ ("Even an empty kernel fails on this device, so the driver is at fault and not the source. Update or reinstall it, and check the environment variables that you set for it."));
    }
  else if (outcome == KILN_TRIAL_PASSED && is_mystery (build))
    kiln_hint_array_add (
        build->hints, "driver-works",
        is_worth_reducing (build->cooked)
            ? _ ("An empty kernel builds on this device, so the driver works, and something in this source trips it. Reduce the source to find out what.")
            : _ ("An empty kernel builds on this device, so the driver works, and something in this source trips it."));
}

void
kiln_blame (KilnBuild *build, KilnLease *lease, GCancellable *cancellable)
{
  Trial trial = { build, lease, cancellable };
  const KilnDiagnostic *header_error = kiln_hints_find_header_error (build->diagnostics);
  gboolean is_in_source = header_error == NULL && has_error_in_source (build);
  gboolean is_in_options = !is_in_source && blame_options (&trial, header_error);
  g_autofree char *rest = g_strjoin ("\n", build->output, build->error, NULL);

  kiln_hints_find_in_source (build->hints, build->diagnostics, build->cooked);
  kiln_hints_find (build->hints, build->diagnostics, rest, build->options);
  kiln_hints_find_in_assembly (build->hints, build->log, build->cooked);
  if (kiln_build_get_first_error (build) == NULL)
    explain_silence (build);
  if (!is_in_source && !is_in_options)
    blame_driver_or_source (&trial);
}
