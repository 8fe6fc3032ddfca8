kernel void
sum (global int *total)
{
  total[0] = count;
}
