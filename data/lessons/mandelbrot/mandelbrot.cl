kernel void mandelbrot(global int *steps,
                       float2 centre, float span, int limit)
{
    int x = get_global_id(0), width = get_global_size(0);
    int y = get_global_id(1), height = get_global_size(1);

    // The point of the plane that this pixel shows.
    float2 offset = (float2)(x - width / 2, y - height / 2);
    float2 c = centre + offset * (span / width);

    float2 z = 0.0f;
    int n = 0;

    // Write the loop here.

    steps[y * width + x] = n;
}
