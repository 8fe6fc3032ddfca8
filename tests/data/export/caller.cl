int twice(int x);

kernel void call(global int *out)
{
    out[get_global_id(0)] = twice(get_global_id(0)) + FACTOR;
#ifdef WRONG
    out[1] = 0;
#endif
}
