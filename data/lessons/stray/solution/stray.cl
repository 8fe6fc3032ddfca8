// Writes the first n squares.
kernel void squares(global int *out, int n)
{
    int i = get_global_id(0);

    if (i < n)
        out[i] = i * i;
}
