/* A tiled matrix product, C = A × B, for square matrices with N rows. A work-group makes a tile of
 * TILE_X × TILE_Y cells, of which each work-item has ROWS in one column. */

#ifndef TILE_X
#define TILE_X 16
#endif
#ifndef TILE_Y
#define TILE_Y 16
#endif
#ifndef ROWS
#define ROWS 1
#endif

#define DEPTH 16
#define GROUP (TILE_X * TILE_Y / ROWS)

kernel void
product (global const float *a, global const float *b, global float *c)
{
  local float a_tile[TILE_Y][DEPTH], b_tile[DEPTH][TILE_X];
  const int x = get_local_id (0), y = get_local_id (1) * ROWS;
  const int left = get_group_id (0) * TILE_X, top = get_group_id (1) * TILE_Y;
  const int item = get_local_id (1) * TILE_X + x;
  float sums[ROWS] = { 0 };

  for (int start = 0; start < N; start += DEPTH)
    {
      for (int i = item; i < TILE_Y * DEPTH; i += GROUP)
        a_tile[i / DEPTH][i % DEPTH] = a[(top + i / DEPTH) * N + start + i % DEPTH];
      for (int i = item; i < DEPTH * TILE_X; i += GROUP)
        b_tile[i / TILE_X][i % TILE_X] = b[(start + i / TILE_X) * N + left + i % TILE_X];
      barrier (CLK_LOCAL_MEM_FENCE);

      for (int k = 0; k < DEPTH; k++)
        for (int row = 0; row < ROWS; row++)
          sums[row] += a_tile[y + row][k] * b_tile[k][x];
      barrier (CLK_LOCAL_MEM_FENCE);
    }

  for (int row = 0; row < ROWS; row++)
    c[(top + y + row) * N + left + x] = sums[row];
}
