kernel void blur(global const uchar *in, global uchar *out,
                 int radius)
{
    int x = get_global_id(0), width = get_global_size(0);
    int y = get_global_id(1), height = get_global_size(1);
    int side = 2 * radius + 1;
    int sum = 0;

    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            int row = clamp(y + dy, 0, height - 1);
            int column = clamp(x + dx, 0, width - 1);

            sum += in[row * width + column];
        }
    }
    out[y * width + x] = sum / (side * side);
}
