#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* KilnSources name what a program is made of. */
typedef struct
{
  /* These normalized paths end in NULL. Their texts are joined as clCreateProgramWithSource() joins
   * them, with nothing in between. */
  const char *const *paths;

  /* A host file gives the program of this number, counted from 0, or else its last one. */
  guint literal;
} KilnSources;

G_END_DECLS
