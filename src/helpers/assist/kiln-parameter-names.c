#include "helpers/assist/kiln-parameter-names.h"

/* The first row that fits the function's name and its number of parameters counts. */
static const struct
{
  const char *pattern;
  const char *names[7];
} rows[] = {
  { "get_image_*", { "image" } },
  { "get_*", { "dimindx" } },
  { "*barrier", { "flags" } },
  { "*mem_fence", { "flags" } },

  { "clamp", { "x", "minval", "maxval" } },
  { "mix", { "x", "y", "a" } },
  { "step", { "edge", "x" } },
  { "smoothstep", { "edge0", "edge1", "x" } },
  { "*select", { "a", "b", "c" } },
  { "fma", { "a", "b", "c" } },
  { "mad24", { "x", "y", "z" } },
  { "mad*", { "a", "b", "c" } },
  { "fm??", { "x", "y" } },
  { "max*", { "x", "y" } },
  { "min*", { "x", "y" } },
  { "*pow*", { "x", "y" } },
  { "*divide", { "x", "y" } },
  { "hypot", { "x", "y" } },
  { "copysign", { "x", "y" } },
  { "atan2*", { "y", "x" } },
  { "ldexp", { "x", "n" } },
  { "frexp", { "x", "exp" } },
  { "fract", { "x", "iptr" } },
  { "modf", { "x", "iptr" } },
  { "sincos", { "x", "cosval" } },
  { "remquo", { "x", "y", "quo" } },
  { "rotate", { "v", "i" } },
  { "upsample", { "hi", "lo" } },
  { "shuffle", { "x", "mask" } },
  { "shuffle2", { "x", "y", "mask" } },

  { "dot", { "p0", "p1" } },
  { "cross", { "p0", "p1" } },
  { "*distance", { "p0", "p1" } },
  { "*length", { "p" } },
  { "*normalize", { "p" } },

  { "vload*", { "offset", "p" } },
  { "vstore*", { "data", "offset", "p" } },
  { "prefetch", { "p", "num_elements" } },
  { "async_work_group_copy", { "dst", "src", "num_elements", "event" } },
  { "async_work_group_strided_copy", { "dst", "src", "num_elements", "stride", "event" } },
  { "wait_group_events", { "num_events", "event_list" } },

  { "atom*_cmpxchg", { "p", "cmp", "val" } },
  { "atomic_compare_exchange_*", { "object", "expected", "desired" } },
  { "atomic_compare_exchange_*", { "object", "expected", "desired", "success", "failure" } },
  { "atomic_fetch_*", { "object", "operand" } },
  { "atomic_fetch_*", { "object", "operand", "order" } },
  { "atomic_fetch_*", { "object", "operand", "order", "scope" } },
  { "atom*_???", { "p", "val" } },
  { "atom*_or", { "p", "val" } },
  { "atom*_xchg", { "p", "val" } },

  { "read_image*", { "image", "coord" } },
  { "write_image*", { "image", "coord", "color" } },

  { "*", { "x" } },
};

const char *const *
kiln_parameter_names_find (const char *function, guint n_parameters)
{
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    if (g_strv_length ((char **) rows[i].names) == n_parameters &&
        g_pattern_match_simple (rows[i].pattern, function))
      return rows[i].names;
  return NULL;
}
