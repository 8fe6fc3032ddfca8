kernel void sum(global const int *numbers,
                global int *totals, local int *pad)
{
    int me = get_local_id(0);

    pad[me] = numbers[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);

    // Write the rounds here. They leave the total in pad[0].

    if (me == 0)
        totals[get_group_id(0)] = pad[0];
}
