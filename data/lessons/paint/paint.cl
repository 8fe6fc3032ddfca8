kernel void paint(global uchar4 *picture)
{
    int x = get_global_id(0);

    // This paints only the top row, and only in red.
    uchar red = 4 * x;

    picture[x] = (uchar4)(red, 0, 0, 255);
}
