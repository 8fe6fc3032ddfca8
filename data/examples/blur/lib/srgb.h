#ifndef SRGB_H
#define SRGB_H

#include "config.h"

/* Averaging stored values darkens edges, so the blur works on linear light. */

float4
to_linear (float4 stored)
{
  return (float4) (powr (stored.xyz, (float3) (GAMMA)), stored.w);
}

float4
from_linear (float4 light)
{
  return (float4) (powr (light.xyz, (float3) (1.0f / GAMMA)), light.w);
}

#endif
