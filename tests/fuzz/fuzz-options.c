#include <string.h>

#include "core/options/kiln-options.h"
#include "kiln-fuzz.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *string = g_strndup ((const char *) data, size);
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autoptr (KilnOptions) reread = kiln_options_new ();
  g_autofree char *written = NULL;
  g_autofree char *spelt = NULL;

  if (!kiln_options_parse (options, string, "/nonexistent", NULL))
    return 0;

  written = kiln_options_to_string (options, NULL);
  g_assert_true (kiln_options_parse (reread, written, "/nonexistent", NULL));
  g_assert_cmpuint (kiln_options_get_length (reread), ==, kiln_options_get_length (options));

  spelt = kiln_options_spell (options, "rusticl", NULL);
  g_assert_true (spelt == NULL ||
                 (strpbrk (spelt, "\"\t\n") == NULL && strstr (spelt, "  ") == NULL));
  return 0;
}
