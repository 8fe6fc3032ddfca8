#include "config.h"

#include "workbench/devices/kiln-device-choice.h"

#include <glib/gi18n.h>

#include "engine/devices/kiln-offline.h"
#include "engine/remote/kiln-host.h"

static void
free_absence (gpointer data)
{
  KilnAbsence *absence = data;

  g_free (absence->pattern);
  g_free (absence->reason);
  g_free (absence);
}

static void
add_absence (GPtrArray *absences, const char *pattern, const char *reason)
{
  KilnAbsence *absence = g_new (KilnAbsence, 1);

  *absence = (KilnAbsence){ g_strdup (pattern), g_strdup (reason) };
  g_ptr_array_add (absences, absence);
}

static gboolean
absence_has_pattern (gconstpointer absence, gconstpointer pattern)
{
  return g_str_equal (((const KilnAbsence *) absence)->pattern, pattern);
}

/* What "all" has found is not all if a host has failed. */
static void
add_failed_hosts (KilnDeviceList *self, const char *pattern, GPtrArray *absent)
{
  GPtrArray *problems = kiln_device_list_get_host_problems (self);

  for (guint i = 0; i < problems->len; i++)
    {
      const KilnHostProblem *problem = problems->pdata[i];
      g_autofree char *reason = g_strdup_printf ("%s: %s", problem->host, problem->reason);

      if (kiln_host_is_remote (problem->host) && kiln_host_may_match (problem->host, pattern) &&
          !g_ptr_array_find_with_equal_func (absent, problem->host, absence_has_pattern, NULL))
        add_absence (absent, problem->host, reason);
    }
}

static void
add_matches (KilnDeviceList *self, const char *const *patterns, GPtrArray *found, GPtrArray *absent)
{
  for (; patterns != NULL && *patterns != NULL; patterns++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GPtrArray) matches = kiln_device_list_match (self, *patterns, &error);

      if (error != NULL)
        add_absence (absent, *patterns, error->message);
      else if (kiln_offline_get_target (*patterns) == NULL)
        add_failed_hosts (self, *patterns, absent);
      for (guint i = 0; matches != NULL && i < matches->len; i++)
        if (!g_ptr_array_find (found, matches->pdata[i], NULL))
          g_ptr_array_add (found, g_object_ref (matches->pdata[i]));
    }
}

static void
add_default (KilnDeviceList *self, KilnDeviceChoice *choice)
{
  KilnDevice *device = kiln_device_list_get_default (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) all = kiln_device_list_match (self, "all", &error);

  if (device != NULL)
    g_ptr_array_add (choice->devices, g_object_ref (device));
  else if (all == NULL)
    add_absence (choice->missing, NULL, error->message);
  else
    add_absence (
        choice->missing, NULL,
        _ ("This machine has no OpenCL device, and a host’s devices are used only when they are chosen."));
}

KilnDeviceChoice *
kiln_device_list_choose (KilnDeviceList *self,
                         const char *const *requested,
                         const char *const *preferred)
{
  KilnDeviceChoice *choice;

  g_return_val_if_fail (KILN_IS_DEVICE_LIST (self), NULL);

  choice = g_new (KilnDeviceChoice, 1);
  choice->devices = g_ptr_array_new_with_free_func (g_object_unref);
  choice->missing = g_ptr_array_new_with_free_func (free_absence);
  choice->skipped = g_ptr_array_new_with_free_func (free_absence);

  if (requested != NULL && *requested != NULL)
    {
      add_matches (self, requested, choice->devices, choice->missing);
      return choice;
    }

  add_matches (self, preferred, choice->devices, choice->skipped);
  if (choice->devices->len == 0)
    add_default (self, choice);
  return choice;
}

GStrv
kiln_device_choice_keep_runners (KilnDeviceChoice *self)
{
  g_autoptr (GStrvBuilder) reasons = g_strv_builder_new ();
  gboolean has_runner = FALSE;

  for (guint i = 0; i < self->devices->len; i++)
    has_runner |= kiln_device_can (self->devices->pdata[i], KILN_CAN_RUN);

  for (guint i = 0; i < self->devices->len;)
    {
      KilnDevice *device = self->devices->pdata[i];
      g_autofree char *reason = NULL;

      if (kiln_device_can (device, KILN_CAN_RUN))
        {
          i++;
          continue;
        }

      reason = kiln_device_explain_no_runs (device);
      g_strv_builder_add (reasons, reason);
      if (!has_runner)
        add_absence (self->missing, kiln_device_get_id (device), reason);
      g_ptr_array_remove_index (self->devices, i);
    }
  return g_strv_builder_end (reasons);
}

void
kiln_device_choice_free (KilnDeviceChoice *self)
{
  g_ptr_array_unref (self->devices);
  g_ptr_array_unref (self->missing);
  g_ptr_array_unref (self->skipped);
  g_free (self);
}
