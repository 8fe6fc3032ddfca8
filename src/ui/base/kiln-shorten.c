#include "ui/base/kiln-shorten.h"

char *
kiln_dup_shortened (const char *text, gsize size, glong max_length)
{
  GString *short_text = g_string_new_len (text, size);

  if (g_utf8_strlen (short_text->str, -1) > max_length)
    {
      g_string_truncate (short_text, g_utf8_offset_to_pointer (text, max_length - 1) - text);
      g_string_append (short_text, "…");
    }
  return g_string_free (short_text, FALSE);
}
