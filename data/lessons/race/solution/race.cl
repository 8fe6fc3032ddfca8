kernel void reverse(global const int *in, global int *out,
                    local int *pad)
{
    int i = get_global_id(0);
    int me = get_local_id(0);
    int partner = get_local_size(0) - 1 - me;

    pad[me] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = pad[partner];
}
