kernel void histogram(global const uchar *pixels,
                      global int *counts)
{
    int bin = pixels[get_global_id(0)] / 16;

    atomic_inc(&counts[bin]);
}
