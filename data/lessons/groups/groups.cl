kernel void rooms(global int *room)
{
    int i = get_global_id(0);

    // This is the first address. Store the second instead.
    room[i] = i;
}
