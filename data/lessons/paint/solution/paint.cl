kernel void paint(global uchar4 *picture)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    int width = get_global_size(0);

    uchar red = 4 * x;
    uchar green = 4 * y;
    uchar blue = 4 * (x ^ y);

    picture[y * width + x] = (uchar4)(red, green, blue, 255);
}
