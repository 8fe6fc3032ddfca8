#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* @start is from g_get_monotonic_time(). */
static inline double
kiln_seconds_since (gint64 start)
{
  return (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;
}

G_END_DECLS
