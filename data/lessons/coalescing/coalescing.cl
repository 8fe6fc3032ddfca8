// Each work-item copies several numbers.
kernel void copy(global const int *in, global int *out,
                 int each)
{
    int me = get_global_id(0);
    int everyone = get_global_size(0);

    for (int k = 0; k < each; k++) {
        int i = me * each + k;

        out[i] = in[i];
    }
}
