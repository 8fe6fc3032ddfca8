#include "kiln-test-answers.h"

#include <complex.h>
#include <math.h>

#define PICTURE_WIDTH 64
#define PICTURE_HEIGHT 48
#define MATRIX_SIZE 32
#define SIGNAL_LENGTH 128
#define STEP_LIMIT 32

static double
added (int x, int y)
{
  return x + (x % 2 == 0 ? 100 : 200);
}

static double
room (int x, int y)
{
  div_t place = div (x, 8);

  return 100 * place.quot + place.rem;
}

static double
painted (int x, int y)
{
  int column = x / 4;
  int channels[] = { 4 * column, 4 * y, 4 * (column ^ y), 255 };

  return channels[x % 4];
}

static double complex
get_point (int x, int y)
{
  return (-2.25 + x * 3.0 / 128) + (-1.125 + y * 3.0 / 128) * (double complex) I;
}

static double
steps (int x, int y)
{
  double complex z = 0;
  int n = 0;

  for (; n < STEP_LIMIT && cabs (z) <= 2; n++)
    z = z * z + get_point (x, y);
  return n;
}

/* a * b + c * d, with neither product fused, the first or the second. */
static float
add_products (float a, float b, float c, float d, guint way)
{
  volatile float first = a * b;
  volatile float second = c * d;

  if (way == 0)
    return first + second;
  return way == 1 ? fmaf (a, b, second) : fmaf (c, d, first);
}

int
kiln_test_count_steps_fused (int x, int y, guint fusing)
{
  float complex c = (float complex) get_point (x, y);
  float re = 0;
  float im = 0;
  int n = 0;

  for (; n < STEP_LIMIT && add_products (re, re, im, im, fusing % 3) <= 4; n++)
    {
      float next = add_products (re, re, -im, im, fusing / 3 % 3) + crealf (c);

      im = add_products (2 * re, im, cimagf (c), 1, fusing / 9);
      re = next;
    }
  return n;
}

/* A sun in a graded sky, over a chequered floor. */
static double
picture (int x, int y)
{
  if (y >= 32)
    return (x / 4 + y / 4) % 2 == 0 ? 20 : 200;
  return (x - 44) * (x - 44) + (y - 14) * (y - 14) < 80 ? 255 : 40 + 4 * y;
}

static double
blurred (int x, int y)
{
  double sum = 0;

  for (int i = 0; i < 9; i++)
    {
      int column = x - 1 + i % 3;
      int row = y - 1 + i / 3;

      sum += picture (CLAMP (column, 0, PICTURE_WIDTH - 1), CLAMP (row, 0, PICTURE_HEIGHT - 1));
    }
  return floor (sum / 9);
}

static double
counted (int bin, int y)
{
  int count = 0;

  for (int i = 0; i < PICTURE_WIDTH * PICTURE_HEIGHT; i++)
    count += (int) picture (i % PICTURE_WIDTH, i / PICTURE_WIDTH) >> 4 == bin;
  return count;
}

static double
total (int group, int y)
{
  return 16 * (32 * group + (32 * group + 31));
}

/* Small whole numbers, whose products and sums are exact in floats however they are fused. */
static double
left_factor (int x, int y)
{
  return (x * x + 3 * y + x * y) % 7 - 3;
}

static double
right_factor (int x, int y)
{
  return (2 * x + y * y + x * y) % 11 - 5;
}

static double
product (int x, int y)
{
  double sum = 0;

  for (int k = 0; k < MATRIX_SIZE; k++)
    sum += left_factor (k, y) * right_factor (x, k);
  return sum;
}

static double
fahrenheit (int x, int y)
{
  return x * 9.0 / 5 + 32;
}

static double
square (int x, int y)
{
  return x * x;
}

static double
reversed (int x, int y)
{
  return x < 32 ? 31 - x : 95 - x;
}

/* A triangle wave with spikes both ways. */
static double
spiky (int x, int y)
{
  return abs (x % 64 - 32) + (x % 13 == 5 ? 60 : 0) - (x % 29 == 11 ? 40 : 0);
}

static double
despiked (int x, int y)
{
  double a = spiky (MAX (x - 1, 0), 0);
  double b = spiky (x, 0);
  double c = spiky (MIN (x + 1, SIGNAL_LENGTH - 1), 0);

  return a + b + c - fmin (a, fmin (b, c)) - fmax (a, fmax (b, c));
}

static double
transposed (int x, int y)
{
  return x * MATRIX_SIZE + y;
}

const KilnTestAnswer kiln_test_answers[] = {
  { "add", "expected.csv", "float", 64, 1, added },
  { "groups", "expected.csv", "int", 32, 1, room },
  { "paint", "expected.png", "uchar4", 64, 64, painted },
  { "mandelbrot", "expected.png", "int", 128, 96, steps },
  { "blur", "picture.png", "uchar", PICTURE_WIDTH, PICTURE_HEIGHT, picture },
  { "blur", "expected.png", "uchar", PICTURE_WIDTH, PICTURE_HEIGHT, blurred },
  { "histogram", "picture.png", "uchar", PICTURE_WIDTH, PICTURE_HEIGHT, picture },
  { "histogram", "expected.csv", "int", 16, 1, counted },
  { "sum", "expected.csv", "int", 8, 1, total },
  { "matrix", "a.csv", "float", MATRIX_SIZE, MATRIX_SIZE, left_factor },
  { "matrix", "b.csv", "float", MATRIX_SIZE, MATRIX_SIZE, right_factor },
  { "matrix", "expected.csv", "float", MATRIX_SIZE, MATRIX_SIZE, product },
  { "header", "expected.csv", "float", 101, 1, fahrenheit },
  { "stray", "expected.csv", "int", 100, 1, square },
  { "race", "expected.csv", "int", 64, 1, reversed },
  { "extension", "signal.csv", "int", SIGNAL_LENGTH, 1, spiky },
  { "extension", "expected.csv", "int", SIGNAL_LENGTH, 1, despiked },
  { "banks", "expected.csv", "int", MATRIX_SIZE, MATRIX_SIZE, transposed },
  { NULL },
};

KilnArray *
kiln_test_answer_compute (const KilnTestAnswer *self)
{
  g_autoptr (KilnArray) doubles = NULL;
  g_autoptr (GError) error = NULL;
  KilnElementType type;
  KilnArray *array;
  double *values;

  g_assert_true (kiln_element_type_parse (self->type, &type));
  doubles =
      kiln_array_new_zeroed (KILN_ELEMENT_TYPE (DOUBLE, type.width),
                             KILN_SHAPE (self->width, self->height, 1), (gpointer *) &values, NULL);
  for (int y = 0; y < self->height; y++)
    for (int x = 0; x < self->width * (int) type.width; x++)
      *values++ = self->compute (x, y);

  array = kiln_array_convert (doubles, type, &error);
  g_assert_no_error (error);
  return array;
}
