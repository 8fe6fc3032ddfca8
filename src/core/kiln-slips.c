#include "core/kiln-slips.h"

#include <string.h>

gboolean
kiln_is_within_slips (const char *a, const char *b, guint slips)
{
  for (; *a != '\0' && *a == *b; a++)
    b++;
  if (*a == '\0' || *b == '\0')
    return strlen (a) + strlen (b) <= slips;
  if (slips-- == 0)
    return FALSE;
  return kiln_is_within_slips (a + 1, b, slips) || kiln_is_within_slips (a, b + 1, slips) ||
         kiln_is_within_slips (a + 1, b + 1, slips) ||
         (a[0] == b[1] && a[1] == b[0] && kiln_is_within_slips (a + 2, b + 2, slips));
}
