#include "units.h"

kernel void convert(global const float *in, global float *out)
{
    int i = get_global_id(0);

    out[i] = to_fahrenheit(in[i]);
}
