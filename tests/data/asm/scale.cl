#include "lib/weights.h"

kernel void
scale (global float *out, global const float *in, int n)
{
  local float tile[64];
  int i = get_global_id (0);

  tile[get_local_id (0)] = in[i];
  barrier (CLK_LOCAL_MEM_FENCE);
  if (i < n)
    out[i] = weigh (tile[63 - get_local_id (0)]);
}

__attribute__ ((noinline)) int
triple (int x)
{
  return x * 3;
}

kernel void
call (global int *out)
{
  out[0] = triple (out[1]);
}
