#include "config.h"

#include "cli/output/kiln-run-junit.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "cli/output/kiln-run-text.h"
#include "workbench/devices/kiln-device-choice.h"

/* A CI service follows a test by its name, so a lone device stays out of that. */
static char *
dup_name (const KilnRunCase *ran, const char *device)
{
  return (ran->outcomes->len + ran->absences->len > 1 || ran->has_other_devices) && device != NULL
             ? g_strdup_printf ("%s [%s]", ran->title, device)
             : g_strdup (ran->title);
}

static char *
dup_text (const KilnRunCase *ran, KilnRunOutcome *outcome)
{
  g_autoptr (GPtrArray) outcomes = g_ptr_array_new ();
  KilnRunCase alone = { ran->input, ran->asked, ran->title, outcomes };
  char *printed = NULL, *text;
  size_t length;
  FILE *stream = open_memstream (&printed, &length);

  g_ptr_array_add (outcomes, outcome);
  if (stream != NULL)
    {
      kiln_run_text_print (stream, &alone);
      (void) fclose (stream);
    }
  text = g_strdup (printed != NULL ? printed : "");
  free (printed);
  return text;
}

static void
add_outcome (KilnJunit *junit, const KilnRunCase *ran, KilnRunOutcome *outcome)
{
  KilnExit status = kiln_run_outcome_get_exit_status (outcome);
  const char *error = kiln_run_outcome_get_error (outcome);
  const char *message = error != NULL ? error : kiln_standing_describe (outcome->standing);
  g_autofree char *name = dup_name (ran, kiln_device_get_id (outcome->run->device));
  g_autofree char *text = status == KILN_EXIT_USAGE ? g_strdup (message) : dup_text (ran, outcome);
  g_autofree char *first =
      ran->is_first_difference
          ? g_strdup_printf (_ ("This is the first launch that differs: %s"), message)
          : NULL;

  kiln_junit_add (junit, &(KilnJunitCase){
                             .suite = ran->input->name,
                             .name = name,
                             .seconds = outcome->seconds,
                             .result = status == KILN_EXIT_OK       ? KILN_JUNIT_PASSED
                                       : status == KILN_EXIT_SOURCE ? KILN_JUNIT_FAILURE
                                                                    : KILN_JUNIT_ERROR,
                             .type = kiln_run_outcome_to_string (outcome),
                             .message = first != NULL ? first : message,
                             .text = text,
                         });
}

static void
add_untried (KilnJunit *junit,
             const char *file,
             const char *name,
             const char *type,
             const char *reason)
{
  kiln_junit_add (junit, &(KilnJunitCase){ file, name, 0, KILN_JUNIT_ERROR, type, reason, reason });
}

void
kiln_run_junit_add (KilnJunit *junit, const KilnRunCase *ran)
{
  if (ran->obstacle != NULL)
    {
      g_autofree char *name =
          dup_name (ran, ran->device != NULL ? kiln_device_get_id (ran->device) : NULL);

      add_untried (junit, ran->input->name, name, kiln_run_case_name_obstacle (ran), ran->obstacle);
    }
  for (guint i = 0; i < ran->outcomes->len; i++)
    add_outcome (junit, ran, ran->outcomes->pdata[i]);
  for (guint i = 0; i < ran->absences->len; i++)
    {
      const KilnAbsence *absence = ran->absences->pdata[i];
      g_autofree char *name = dup_name (ran, absence->pattern);

      add_untried (junit, ran->input->name, name, kiln_run_status_to_string (KILN_RUN_UNAVAILABLE),
                   absence->reason);
    }
}

void
kiln_run_junit_add_error (KilnJunit *junit, const char *file, const char *name, const char *reason)
{
  add_untried (junit, file, name, kiln_run_status_to_string (KILN_RUN_REFUSED), reason);
}
