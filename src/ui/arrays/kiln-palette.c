#include "ui/arrays/kiln-palette.h"

#define RGB(hex)                                                                                   \
  {                                                                                                \
    ((hex) >> 16) / 255.0F, ((hex) >> 8 & 0xff) / 255.0F, (0xff & (hex)) / 255.0F, 1               \
  }

GdkRGBA
kiln_palette_get_oddity (KilnOddity oddity)
{
  static const GdkRGBA colors[] = {
    [KILN_ODDITY_DIFFERENT] = RGB (0xed333b),
    [KILN_ODDITY_INFINITE] = RGB (0xff9000),
    [KILN_ODDITY_NAN] = RGB (0xff00ff),
  };

  return colors[oddity];
}

GdkRGBA
kiln_palette_get_component (KilnElementType type, guint component)
{
  static const GdkRGBA colors[] = { RGB (0xd9604c), RGB (0x2ec27e), RGB (0x3584e4),
                                    RGB (0x9a9996) };

  return colors[type.width == 1 ? 2 : component % G_N_ELEMENTS (colors)];
}

GdkRGBA
kiln_palette_get_heat (double fraction)
{
  static const GdkRGBA stops[] = { RGB (0x14123c), RGB (0x2f4f8f), RGB (0x1f918c), RGB (0x63c962),
                                   RGB (0xf7f056) };
  double place = CLAMP (fraction, 0, 1) * (G_N_ELEMENTS (stops) - 1);
  gsize below = MIN ((gsize) place, G_N_ELEMENTS (stops) - 2);

  return kiln_palette_mix (stops[below], stops[below + 1], place - (double) below);
}

GdkRGBA
kiln_palette_fade (GdkRGBA color, double alpha)
{
  color.alpha *= (float) alpha;
  return color;
}

GdkRGBA
kiln_palette_mix (GdkRGBA from, GdkRGBA to, double fraction)
{
  float part = (float) fraction;

  return (GdkRGBA){ from.red + (to.red - from.red) * part,
                    from.green + (to.green - from.green) * part,
                    from.blue + (to.blue - from.blue) * part, 1 };
}
