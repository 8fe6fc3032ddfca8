static float
weigh (float x)
{
  return x * x + sqrt (x);
}
