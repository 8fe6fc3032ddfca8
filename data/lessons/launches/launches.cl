// Each launch is one round. The stride is 1, 2, 4, 8 and so on.
kernel void scan(global const int *in, global int *out,
                 int stride)
{
    int i = get_global_id(0);

    // Write element i of out here.
}
