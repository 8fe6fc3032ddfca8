#include "config.h"

#include "engine/triage/kiln-features.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-regex.h"

gboolean
kiln_build_lacks_feature (const KilnBuild *self)
{
  for (guint i = 0; i < self->hints->len; i++)
    {
      const KilnHint *hint = self->hints->pdata[i];

      if (hint->feature != NULL && kiln_device_can (self->device, KILN_CAN_LIST_FEATURES) &&
          !kiln_device_has_feature (self->device, hint->feature))
        return TRUE;
    }
  return FALSE;
}

static char *
advise_without (const KilnHint *hint, GListModel *devices)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *others = NULL;

  for (guint i = 0; i < g_list_model_get_n_items (devices); i++)
    {
      g_autoptr (KilnDevice) device = g_list_model_get_item (devices, i);

      if (kiln_device_has_feature (device, hint->feature))
        g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "",
                                kiln_device_get_label (device));
    }

  others = names->len > 0
               ? g_strdup_printf (_ ("This device lacks it. Devices that have it: %s."), names->str)
               : g_strdup (_ ("This device lacks it, and so does every other one here."));
  return g_strjoin (" ", hint->need, others, hint->fallback, NULL);
}

static gboolean
is_turned_on (const char *feature, const KilnBuild *build)
{
  g_autofree char *pragma = NULL;

  if (!g_str_has_prefix (feature, "cl_"))
    return strstr (build->options, "-cl-std=CL2") != NULL ||
           strstr (build->options, "-cl-std=CL3") != NULL;

  pragma = g_strdup_printf ("EXTENSION\\s+%s\\s*:\\s*enable", feature);
  return kiln_regex_matches (pragma, g_bytes_get_data (kiln_cooked_get_text (build->cooked), NULL),
                             0);
}

static char *
advise_with (const KilnHint *hint, KilnDevice *device)
{
  if (g_str_has_prefix (hint->feature, "cl_"))
    return g_strdup_printf (
        /* Translators: a sentence such as "Doubles need cl_khr_fp64.", and that extension */
        _ ("%s This device has it, but may want “#pragma OPENCL EXTENSION %s : enable”."),
        hint->need, hint->feature);
  return g_strdup_printf (
      /* Translators: a sentence on what the source needs, and a version such as CL3.0 */
      _ ("%s This device has it, but wants -cl-std=%s."), hint->need,
      kiln_device_has_feature (device, "CL3.0") ? "CL3.0" : "CL2.0");
}

GPtrArray *
kiln_build_dup_hints (const KilnBuild *self, GListModel *devices)
{
  GPtrArray *hints = kiln_hint_array_new ();

  for (guint i = 0; i < self->hints->len; i++)
    {
      const KilnHint *hint = self->hints->pdata[i];
      g_autofree char *text = NULL;

      if (hint->feature == NULL)
        text = g_strdup (hint->text);
      else if (!kiln_device_can (self->device, KILN_CAN_LIST_FEATURES))
        text = g_strjoin (" ", hint->need, hint->fallback, NULL);
      else if (!kiln_device_has_feature (self->device, hint->feature))
        text = advise_without (hint, devices);
      else if (!is_turned_on (hint->feature, self))
        text = advise_with (hint, self->device);
      else
        continue; /* The error must have another cause. */

      kiln_hint_array_add (hints, hint->id, text);
    }
  return hints;
}
