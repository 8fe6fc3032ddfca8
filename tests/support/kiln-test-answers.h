#pragma once

#include "core/data/kiln-array.h"

G_BEGIN_DECLS

/* A data file of a lesson, as plain C computes it. */
typedef struct
{
  const char *lesson;
  const char *file;
  const char *type;
  int width;
  int height;
  double (*compute) (int x, int y); /* @x counts values, so a pixel may take several */
} KilnTestAnswer;

/* It ends with an empty one. */
extern const KilnTestAnswer kiln_test_answers[];

KilnArray *kiln_test_answer_compute (const KilnTestAnswer *self);

/* The Mandelbrot lesson's count in floats, where each @fusing is another way in which a
 * compiler may join multiplications to additions. */
#define KILN_TEST_N_FUSINGS 18
int kiln_test_count_steps_fused (int x, int y, guint fusing);

G_END_DECLS
