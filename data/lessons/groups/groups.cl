kernel void rooms(global int *room)
{
    int group = get_group_id(0);
    int member = get_local_id(0);

    room[get_global_id(0)] = 100 * group + member;

    // if (member == 0) printf("Group %d is here\n", group);
}
