#include "kiln-test-haystack.h"

#include "core/source/kiln-text.h"

static const char prelude[] = "/* Filters for images of floats. */\n"
                              "#ifndef RADIUS\n"
                              "#define RADIUS 4\n"
                              "#endif\n"
                              "#define SQUARE(x) \\\n"
                              "  ((x) * (x))\n"
                              "\n"
                              "typedef float real;\n"
                              "typedef struct\n"
                              "{\n"
                              "  real gain;\n"
                              "  real bias;\n"
                              "} Curve;\n"
                              "enum { CLAMP_EDGE, WRAP_EDGE = 2 };\n"
                              "__constant real weights[4] = { 0.1f, 0.2f, 0.3f, 0.4f };\n"
                              "\n"
                              "real shape0 (real sum, int index)\n"
                              "{\n"
                              "  return sum * weights[index & 3];\n"
                              "}\n\n";

/* Each may use sum and index; @ stands for an earlier function. */
static const char *const statements[] = {
  "  sum += @ (sum, index + 1) * weights[index % 4];\n",
  "  sum = fmin (SQUARE (sum), 255.0f); // keep it in range\n",
  "  for (int tap = -RADIUS; tap <= RADIUS; tap++)\n    {\n      real near = @ (sum, tap);\n      sum += near / (1 + tap * tap);\n    }\n",
  "  if (index > RADIUS)\n    sum -= 1.5f;\n  else\n    {\n      sum = @ (-sum, 2);\n    }\n",
  "  switch (index & 3)\n    {\n    case CLAMP_EDGE:\n      sum = clamp (sum, 0.0f, 1.0f);\n      break;\n    default:\n      sum *= 2;\n    }\n",
  "#ifdef FAST\n  sum = native_sqrt (fabs (sum));\n#else\n  sum = sqrt (fabs (sum));\n#endif\n",
  "  {\n    Curve curve = { 1.25f, sum };\n    sum = curve.gain * index + curve.bias;\n  }\n",
  "  do\n    {\n      sum *= 0.5f;\n    }\n  while (sum > 8);\n",
};

static void
add_statements (GString *text, GRand *rand, int n_functions)
{
  for (int n = g_rand_int_range (rand, 1, 4); n > 0; n--)
    for (const char *p = statements[g_rand_int_range (rand, 0, G_N_ELEMENTS (statements))]; *p; p++)
      if (*p == '@')
        g_string_append_printf (text, "shape%d", g_rand_int_range (rand, 0, n_functions));
      else
        g_string_append_c (text, *p);
}

static void
add_function (GString *text, GRand *rand, int number)
{
  g_string_append_printf (text, "real shape%d (real sum, int index)\n{\n", number);
  add_statements (text, rand, number);
  g_string_append (text, "  return sum;\n}\n\n");
}

static void
add_kernel (GString *text, GRand *rand, int number, int n_functions, const char *statement)
{
  g_string_append_printf (
      text,
      "__kernel void filter%d (__global const real *input, __global real *output, int width)\n{\n"
      "  int index = get_global_id (0);\n  real sum = input[index];\n\n",
      number);
  add_statements (text, rand, n_functions);
  g_string_append_printf (text, "  for (int row = 0; row < width; row++)\n    {\n      %s\n    }\n",
                          statement);
  add_statements (text, rand, n_functions);
  g_string_append (text, "  output[index] = sum;\n}\n\n");
}

static gboolean
is_shorter (const GString *text, guint n_lines)
{
  return kiln_text_count_lines (text->str, text->len) < n_lines;
}

char *
kiln_test_haystack_new (guint32 seed, guint n_lines, const char *declaration, const char *statement)
{
  static const char harmless[] = "sum += input[index + row * width];";
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  GString *text = g_string_new (prelude);
  int n_functions = 1, n_kernels = 0;

  while (is_shorter (text, n_lines * 3 / 10))
    add_function (text, rand, n_functions++);
  g_string_append_printf (text, "%s\n", declaration);
  while (is_shorter (text, n_lines * 5 / 10))
    add_function (text, rand, n_functions++);

  while (is_shorter (text, n_lines * 7 / 10))
    add_kernel (text, rand, n_kernels++, n_functions, harmless);
  add_kernel (text, rand, n_kernels++, n_functions, statement);
  while (is_shorter (text, n_lines))
    add_kernel (text, rand, n_kernels++, n_functions, harmless);
  return g_string_free (text, FALSE);
}
