kernel void add(global const float *a,
                global const float *b,
                global float *sum)
{
    int i = get_global_id(0);  // Who am I?

    // Write element i of sum here.
}
