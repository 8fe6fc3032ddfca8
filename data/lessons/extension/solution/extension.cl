int median(int a, int b, int c)
{
    return clamp(c, min(a, b), max(a, b));
}

kernel void despike(global const int *in, global int *out)
{
    int i = get_global_id(0);
    int last = get_global_size(0) - 1;

    out[i] = median(in[max(i - 1, 0)], in[i], in[min(i + 1, last)]);
}
