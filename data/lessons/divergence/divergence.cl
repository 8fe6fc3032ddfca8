// The global size is a multiple of 64.
kernel void alternate(global const int *in, global int *out)
{
    int me = get_global_id(0);
    int pairs = get_global_size(0) / 2;

    int i = me;  // Which element is mine?
    int value = in[i];

    if (i % 2 == 0) {
        for (int k = 0; k < 4; k++)
            value = 2 * value + 1;
    } else {
        for (int k = 0; k < 4; k++)
            value = 3 * value - 1;
    }
    out[i] = value;
}
