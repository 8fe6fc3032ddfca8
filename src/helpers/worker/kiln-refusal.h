#pragma once

#include <CL/cl.h>
#include <glib.h>

G_BEGIN_DECLS

/* A KilnRefusal holds what goes into a FAILURE message. The engine words it, in the user's
 * language. */
typedef struct
{
  const char *call;
  cl_int code;
  const char *detail;
} KilnRefusal;

/* Returns whether @code, the result of @call, is success. If not, it is noted in @self. */
static inline gboolean
kiln_refusal_check (KilnRefusal *self, const char *call, cl_int code)
{
  if (code != CL_SUCCESS)
    *self = (KilnRefusal){ call, code };
  return code == CL_SUCCESS;
}

G_END_DECLS
