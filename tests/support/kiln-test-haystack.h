#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A recursive function, and the statement that makes a kernel use it. */
#define KILN_TEST_NEEDLE                                                                           \
  "int count_steps (int value, int limit)\n"                                                       \
  "{\n"                                                                                            \
  "  if (value <= 1 || limit == 0)\n"                                                              \
  "    return 0;\n"                                                                                \
  "  return count_steps (value / 2, limit - 1) + count_steps (value - 3, limit - 1) + 1;\n"        \
  "}\n"
#define KILN_TEST_NEEDLE_CALL "sum += count_steps (index, RADIUS) * 0.25f;"

/* A healthy program of at least @n_lines, with macros, types, conditionals, functions and kernels.
 * @declaration is buried among its functions, and @statement in a loop of one of its kernels. */
char *kiln_test_haystack_new (guint32 seed,
                              guint n_lines,
                              const char *declaration,
                              const char *statement);

G_END_DECLS
