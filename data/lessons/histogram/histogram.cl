kernel void histogram(global const uchar *pixels,
                      global int *counts)
{
    int brightness = pixels[get_global_id(0)];

    // Count this pixel here.
}
