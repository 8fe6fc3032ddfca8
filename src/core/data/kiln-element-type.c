#include "config.h"

#include "core/data/kiln-element-type.h"

#include <string.h>

static const struct
{
  const char *suffix;
  guint width;
} widths[] = { { "", 1 }, { "2", 2 }, { "3", 3 }, { "4", 4 }, { "8", 8 }, { "16", 16 } };

gboolean
kiln_element_type_parse (const char *name, KilnElementType *type)
{
  g_autofree char *short_name = NULL;

  if (g_str_equal (name, "unsigned"))
    name = "uint";
  else if (g_str_has_prefix (name, "unsigned "))
    name = short_name = g_strconcat ("u", name + strlen ("unsigned "), NULL);
  else if (g_str_has_prefix (name, "signed "))
    name += strlen ("signed ");

  for (int scalar = 0; scalar < KILN_N_SCALARS; scalar++)
    {
      const char *stem = kiln_scalar_get_name (scalar);

      for (gsize i = 0; i < G_N_ELEMENTS (widths) && g_str_has_prefix (name, stem); i++)
        if (g_str_equal (name + strlen (stem), widths[i].suffix))
          {
            *type = (KilnElementType){ scalar, widths[i].width };
            return TRUE;
          }
    }
  return FALSE;
}

char *
kiln_element_type_to_string (KilnElementType self)
{
  const char *stem = kiln_scalar_get_name (self.scalar);

  return self.width == 1 ? g_strdup (stem) : g_strdup_printf ("%s%u", stem, self.width);
}

gsize
kiln_element_type_get_size (KilnElementType self)
{
  return kiln_scalar_get_size (self.scalar) * (self.width == 3 ? 4 : self.width);
}

gboolean
kiln_element_type_equal (KilnElementType self, KilnElementType other)
{
  return self.scalar == other.scalar && self.width == other.width;
}

const char *
kiln_element_type_get_component_name (KilnElementType self, guint component)
{
  static const char *const letters[] = { "x", "y", "z", "w" };
  static const char *const numbers[] = { "s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7",
                                         "s8", "s9", "sa", "sb", "sc", "sd", "se", "sf" };

  g_return_val_if_fail (component < self.width, NULL);

  if (self.width == 1)
    return NULL;
  return self.width <= G_N_ELEMENTS (letters) ? letters[component] : numbers[component];
}
