#include "core/cook/kiln-input-name.h"

#include <string.h>

static const char *const input_names[] = {
  "input.cl", "<kernel>", "<source>", "<program source>", "BC-src-code", "program_source",
};

gboolean
kiln_is_input_name (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (input_names); i++)
    if (g_str_equal (name, input_names[i]))
      return TRUE;

  /* Intel numbers its sources. */
  return name[strspn (name, "0123456789")] == '\0';
}
