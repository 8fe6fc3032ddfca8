#line 1 "weights.h"
float weight (int i)
{
  return exp (-i * i / sigma);
}
#line 2 "blur.cl"

kernel void blur (global float *out)
{
  out[0] = weight (RADIUS);
}
