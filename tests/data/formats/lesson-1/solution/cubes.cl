#include "number.h"

kernel void cubes(global const number *in, global number *out)
{
    int i = get_global_id(0);

    out[i] = in[i] * in[i] * in[i];
}
