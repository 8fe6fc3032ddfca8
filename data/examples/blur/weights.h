#ifndef WEIGHTS_H
#define WEIGHTS_H

#include "lib/config.h"

/* The share of the pixel that lies `distance` away, before normalizing. */
float
weight (int distance)
{
  float x = distance / SIGMA;

  return exp (-0.5f * x * x);
}

#endif
