kernel void rooms(global int *room)
{
    int i = get_global_id(0);

    room[i] = 100 * get_group_id(0) + get_local_id(0);
}
