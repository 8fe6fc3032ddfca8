// One group of 32 turns a 32 x 32 matrix's rows into columns.
kernel void transpose(global const int *in, global int *out)
{
    local int tile[32][32];
    int me = get_local_id(0);

    for (int row = 0; row < 32; row++)
        tile[row][me] = in[row * 32 + me];

    barrier(CLK_LOCAL_MEM_FENCE);

    for (int row = 0; row < 32; row++)
        out[row * 32 + me] = tile[me][row];
}
