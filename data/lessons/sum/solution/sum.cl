kernel void sum(global const int *numbers,
                global int *totals, local int *pad)
{
    int me = get_local_id(0);

    pad[me] = numbers[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);

    // Each round folds the upper half onto the lower.
    for (int gap = get_local_size(0) / 2; gap > 0; gap /= 2) {
        if (me < gap) {
            pad[me] += pad[me + gap];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    if (me == 0)
        totals[get_group_id(0)] = pad[0];
}
