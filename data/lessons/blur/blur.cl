kernel void blur(global const uchar *in, global uchar *out,
                 int radius)
{
    int x = get_global_id(0), width = get_global_size(0);
    int y = get_global_id(1), height = get_global_size(1);

    // This only copies the pixel.
    out[y * width + x] = in[y * width + x];
}
