#include "config.h"

#include "engine/run/kiln-run-notices.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/project/kiln-capture-keys.h"

/* A word in a comment counts too, which errs on the side of the note. */
static gboolean
mentions_loop (const char *text, gsize length)
{
  g_autoptr (GRegex) keywords = g_regex_new ("\\b(for|while|goto)\\b", G_REGEX_RAW, 0, NULL);

  return length > 0 && g_regex_match_full (keywords, text, (gssize) length, 0, 0, NULL, NULL);
}

static gboolean
source_mentions_loop (KilnCooked *cooked)
{
  GBytes *text = kiln_cooked_get_text (cooked);

  return mentions_loop (g_bytes_get_data (text, NULL), g_bytes_get_size (text));
}

static gboolean
may_loop (const KilnRun *run, const KilnRunTarget *target)
{
  for (guint i = 0; i < target->n_others; i++)
    if (source_mentions_loop (target->others[i].cooked))
      return TRUE;
  return source_mentions_loop (target->cooked) ||
         (target->reference != NULL && source_mentions_loop (target->reference)) ||
         mentions_loop (run->build->options, strlen (run->build->options));
}

void
kiln_run_add_notices (KilnRun *run, const KilnRunSession *session)
{
  const char *exposure = kiln_lease_get_exposure (session->lease);
  const KilnRecordedLaunch recording = kiln_setup_get_recording (run->setup);
  char *gap = kiln_recorded_launch_describe_gap (&recording);

  if (gap != NULL)
    g_ptr_array_add (run->notices, gap);

  if (exposure != NULL)
    g_ptr_array_add (
        run->notices,
        /* Translators: %s is the system's reason */
        g_strdup_printf (_ ("This system cannot confine kernels (%s). On this device a "
                            "kernel can act as you can, so run only those that you trust."),
                         exposure));

  if (strstr (kiln_device_get_name (run->device), "llvmpipe") != NULL &&
      may_loop (run, session->target))
    g_ptr_array_add (run->notices,
                     g_strdup (_ ("llvmpipe silently cuts loops short after 65,535 rounds in all, "
                                  "so a kernel with long loops gives wrong results here.")));

  if (run->is_check && !session->has_plugin)
    g_ptr_array_add (
        run->notices,
        g_strdup (_ (
            "This check did not look for reads of memory that was never written, for "
            "division by zero, for wrong samplers and image coordinates, or for races that write the same value: Kiln was built without its plug-in for this Oclgrind.")));

  if (kiln_device_is_oclgrind (run->device) &&
      strstr (run->build->options, "-cl-single-precision-constant") != NULL)
    g_ptr_array_add (run->notices,
                     g_strdup (_ ("Oclgrind ignores -cl-single-precision-constant, so a constant "
                                  "such as 0.1 is a double here.")));
}
