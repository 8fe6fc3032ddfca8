#ifndef PIXEL_H
#define PIXEL_H

#include "lib/srgb.h"

/* Beyond its edge, the image repeats its outermost pixels. */
float4
load_pixel (global const uchar4 *image, int2 at, int2 size)
{
  int2 inside = clamp (at, (int2) (0), size - 1);

  return to_linear (convert_float4 (image[inside.y * size.x + inside.x]) / 255.0f);
}

void
store_pixel (global uchar4 *image, int2 at, int2 size, float4 value)
{
  image[at.y * size.x + at.x] = convert_uchar4_sat_rte (from_linear (value) * 255.0f);
}

#endif
