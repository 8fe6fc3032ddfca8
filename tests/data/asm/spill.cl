#define N 28

kernel void
k (global volatile float *x, int n)
{
  local float tile[1024];
  float table[8], held[N];

  for (int i = 0; i < n; i++)
    table[i & 7] = x[i];
  _Pragma ("unroll") for (int i = 0; i < N; i++) held[i] = x[i];
  _Pragma ("unroll") for (int i = 0; i < N; i++) x[i] = held[i];
  tile[get_local_id (0)] = table[n];
  barrier (CLK_LOCAL_MEM_FENCE);
  x[0] = tile[n];
}
