#include "config.h"

#include "core/run/kiln-channel-order.h"

#include <glib/gi18n-lib.h>

#include "core/run/kiln-planner.h"

/* The worker has the values of the constants for these words. */
static const KilnChannelOrder orders[] = {
  { "bgra", 4, NULL, "CL_BGRA" },
  { "argb", 4, NULL, "CL_ARGB" },
  { "srgba", 4, "uchar4", "CL_sRGBA" },
  { "alpha", 1, NULL, "CL_A" },
  { "luminance", 1, NULL, "CL_LUMINANCE" },
  { "intensity", 1, NULL, "CL_INTENSITY" },
  { "565", 1, "ushort", "CL_RGB", "CL_UNORM_SHORT_565" },
  { "555", 1, "ushort", "CL_RGB", "CL_UNORM_SHORT_555" },
  { "101010", 1, "uint", "CL_RGB", "CL_UNORM_INT_101010" },
};

const KilnChannelOrder *
kiln_channel_order_find (const char *word, KilnElementType type, GError **error)
{
  g_autofree char *name = kiln_element_type_to_string (type);
  g_autoptr (GString) words = g_string_new (NULL);

  for (const KilnChannelOrder *order = orders; order < orders + G_N_ELEMENTS (orders); order++)
    {
      if (order->width != type.width || (order->type != NULL && !g_str_equal (order->type, name)))
        continue;
      if (g_ascii_strcasecmp (order->word, word) == 0)
        return order;
      g_string_append_printf (words, "%s%s", words->len > 0 ? ", " : "", order->word);
    }

  if (words->len == 0)
    kiln_plan_refuse (error, _ ("pixels of type %s have no other order of channels"), name);
  else
    kiln_plan_refuse (error, _ ("“%s” is not an order of channels for %s; there are: %s"), word,
                      name, words->str);
  return NULL;
}
