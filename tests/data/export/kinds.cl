/* With -DWRONG, each kernel gets one value wrong. */
#ifdef WRONG
#define OFF(i) ((i) == 1)
#else
#define OFF(i) 0
#endif

typedef struct { int w, h; float rate; } Params;
typedef struct { char tag; short2 corners[2]; } Inner;
typedef struct { float3 pos; float mass; Inner inner; } Body;

kernel void add(global const int *in, global int *out, int step)
{
    size_t i = get_global_id(0) - get_global_offset(0);
    out[i] = in[i] + step + get_global_offset(0) + OFF(i);
}

kernel void advance(global Body *bodies, Params p)
{
    size_t i = get_global_id(0);
    bodies[i].pos.y += p.rate * p.w;
    bodies[i].inner.corners[1].x += p.h + OFF(i);
}

kernel void sum(global const float *in, global float *out, local float *pad, global int *none)
{
    size_t me = get_local_id(0);
    pad[me] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me == 0 && !none)
        out[get_group_id(0)] = pad[0] + pad[1] + OFF(get_group_id(0)) * 0.01f;
}

#if __OPENCL_C_VERSION__ >= 120
kernel void shift(read_only image2d_t in, write_only image2d_t out, sampler_t sampler)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(out, at, read_imagef(in, sampler, at + (int2)(1 + OFF(at.x + 1), 0)));
}

kernel void flatten(read_only image1d_array_t in, write_only image1d_t out)
{
    int i = get_global_id(0);
    write_imagei(out, i, read_imagei(in, (int2)(i % 2, i / 2)) + OFF(i));
}
#endif

/* Its names are keywords, or belong to the host program. */
kernel void mix_up(global const float3 *status, global const uchar *lambda, global const half *np,
                   global float *queue, global ulong *errno, ulong check)
{
    size_t i = get_global_id(0);
    queue[i] = status[i].z + lambda[i * 40] + vload_half(i, np);
    errno[i] = check + OFF(i);
}
