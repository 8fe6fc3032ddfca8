/* A Gaussian blur in two passes: along the rows, then along the columns.
 *
 * Misspell a name here or in a header, and watch the error appear.
 */

#include "pixel.h"
#include "weights.h"

float4 blur_line(global const uchar4 *in, int2 at, int2 stride, int2 size)
{
    float4 sum = 0.0f;
    float total = 0.0f;

    for (int i = -RADIUS; i <= RADIUS; i++) {
        float w = weight(i);
        float4 pixel = load_pixel(in, at + i * stride, size);

        sum += w * pixel;
        total += w;
    }
    return sum / total;
}

kernel void blur_rows(global const uchar4 *in, global uchar4 *out, int2 size)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));

    if (all(at < size))
        store_pixel(out, at, size, blur_line(in, at, (int2)(1, 0), size));
}

kernel void blur_columns(global const uchar4 *in, global uchar4 *out, int2 size)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));

    if (all(at < size))
        store_pixel(out, at, size, blur_line(in, at, (int2)(0, 1), size));
}
