kernel void
scale (global float *values, float factor)
{
  values[get_global_id (0)] *= factor;
}

kernel void
shift (global const float *in, global float *out, global const float *unused)
{
  size_t i = get_global_id (0);

  out[i] = in[i] + STEP;
}
