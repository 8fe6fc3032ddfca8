// Each "=>" gives what its line must cost, as worked out by hand: g for the sectors and the ideal,
// b for the ways of the banks, d for the divergence, x for the executions, and then the pattern.

typedef struct { float x, y, z, mass; } Body;

// This runs as one group of 64.
kernel void lines (global float *a, global Body *bodies, global float4 *vectors,
                   global uchar *bytes, constant float *table, global int *count)
{
  local float words[2112];
  local float4 wide[128];
  local Body near[64];
  local uchar small[64];
  local int bins[64];
  int i = get_local_id (0);                         // => x=64
  float s = a[i];                                   // => x=64 g=4/4 ideal
  s += a[63 - i];                                   // => g=4/4 ideal
  s += a[i ^ 5];                                    // => g=4/4 ideal
  s += a[2 * i];                                    // => g=8/4 stride
  s += a[4 * i];                                    // => g=16/4 stride
  s += a[8 * i];                                    // => g=32/4 stride
  s += a[33 * i];                                   // => g=32/4 stride
  s += a[i + 1];                                    // => g=5/4 misaligned
  s += a[i + 8];                                    // => g=4/4 ideal
  s += a[7];                                        // => g=1/1 ideal
  s += a[i / 2];                                    // => g=2/2 ideal
  s += a[i * i % 67 * 8 + i * 536];                 // => g=32/4 scattered
  s += a[i / 8 * 64 + max (i % 8 - 2, 0)];          // => g=4/3 other
  s += a[i] + a[2 * i];                             // => g=8/4 stride
  s += bodies[i].y;                                 // => g=16/4 field
  Body body = bodies[i];                            // => g=16/16 ideal
  s += dot (vectors[i], 1) + a[2 * i];              // => g=8/4 stride
  s += vload4 (i, a + 1).x;                         // => g=17/16 misaligned
  s += vload3 (i, a).x;                             // => g=12/12 ideal
  s += bytes[i];                                    // => g=1/1 ideal
  s += table[i];                                    // => x=64
  atomic_inc (count);                               // => g=1/1 ideal
  for (int k = 0; k < 4; k++)                       // => x=320 d=0/1 ideal
    s += a[4 * i + k];                              // => x=256 g=16/4 own-runs

  words[i] = s;                                     // => b=1 ideal
  words[2 * i] = s;                                 // => b=2 stride
  words[3 * i] = s;                                 // => b=1 ideal
  words[32 * i] = s;                                // => b=32 column
  words[33 * i] = s;                                // => b=1 ideal
  s += words[5];                                    // => b=1 ideal
  s += words[i / 2];                                // => b=1 ideal
  small[i] = 1;                                     // => b=1 ideal
  wide[i] = s;                                      // => b=1 ideal
  wide[2 * i] = s;                                  // => b=2 stride
  near[i].x = body.x;                               // => b=4 field
  atomic_inc (&bins[i]);                            // => b=1 ideal
  atomic_inc (&bins[i % 4]);                        // => b=8 contention

  if (i < 32)                                       // => d=0/1 ideal
    s += 1;                                         // => x=32
  if (i < 40)                                       // => d=1/2 boundary
    s += a[i];                                      // => x=40 g=2.5/2.5 ideal
  if (i % 2)                                        // => d=1/1 alternation
    s += a[i];                                      // => x=32 g=4/2 gaps
  if (i * i % 67 < 30)                              // => d=1/1 scattered
    s += 2;
  for (int k = 0; k < i % 4; k++)                   // => x=160 d=3/4 trip-counts
    s += a[64 * k + i / 4];                         // => x=96 g=1/1 ideal

  // The accesses pair up by their iteration, although the odd work-items skip the first.
  for (int k = 0; k < 2; k++)
    if (k >= i % 2)                                 // => d=1/2 alternation
      s += a[1024 * k + i / 2];                     // => x=96 g=2/2 ideal
  a[40000 + i] = s;                                 // => g=4/4 ideal
}

// These run as groups of 32 by 8, on 64 by 64 elements.
kernel void naive (global float *a, global float *b)
{
  int x = get_global_id (0), y = get_global_id (1);
  float value = a[y * 64 + x];                      // => x=256 g=4/4 ideal
  b[x * 64 + y] = value;                            // => x=256 g=32/4 stride
}

kernel void tiled (global float *a, global float *b)
{
  local float tile[32][32], padded[32][33];
  int x = get_local_id (0), y = get_local_id (1);

  for (int k = y; k < 32; k += 8)                   // => x=1280 d=0/1 ideal
    padded[k][x] = tile[k][x] = a[k * 64 + x];      // => x=1024 g=4/4 b=1 ideal
  barrier (CLK_LOCAL_MEM_FENCE);
  for (int k = y; k < 32; k += 8)
    {
      b[k * 64 + x] = tile[x][k];                   // => g=4/4 b=32 column
      b[k * 64 + x] = padded[x][k];                 // => g=4/4 b=1 ideal
    }
}

// This runs as one group of 64. The strides 1 to 32 make 2, 2, 2, 2, 2 and 1 requests in the first
// loop, all divergent. In the second they make one each, of 2, 2, 2, 2, 2 and 1 ways.
kernel void reductions (global float *a)
{
  local float part[64];
  int i = get_local_id (0);

  part[i] = a[i];
  for (int s = 1; s < 64; s *= 2)
    {
      barrier (CLK_LOCAL_MEM_FENCE);
      if (i % (2 * s) == 0)                         // => x=384 d=11/12 alternation
        part[i] += part[i + s];                     // => x=63 b=1 ideal
    }
  for (int s = 1; s < 64; s *= 2)
    {
      barrier (CLK_LOCAL_MEM_FENCE);
      if (2 * s * i < 64)                           // => d=5/12 boundary
        part[2 * s * i] += part[2 * s * i + s];     // => x=63 b=11/6 stride
    }
  for (int s = 32; s > 0; s /= 2)
    {
      barrier (CLK_LOCAL_MEM_FENCE);
      if (i < s)                                    // => d=5/12 boundary
        part[i] += part[i + s];                     // => x=63 b=1 ideal
    }
}

// This runs as a group of 4 by 4.
kernel void narrow (global float *a)
{
  int x = get_global_id (0), y = get_global_id (1);
  float s = a[y * 4 + x];                           // => x=16 g=2/2 ideal
  s += a[y * 64 + x];                               // => g=4/2 narrow-group
  s += a[y * 64];                                   // => g=4/1 one-per-row
  if (x + y < 100)                                  // => d=0/1 ideal
    a[1000 + y * 4 + x] = s;
}
