/* The input is main.cl, a.h, b.h and an option string, parted by the byte 1. */

#include <string.h>

#include "core/cook/kiln-cooked-private.h"
#include "core/cook/kiln-cooker.h"
#include "core/source/kiln-text.h"
#include "kiln-fuzz.h"

#define FOLDER "/nonexistent"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static const char *const paths[] = { FOLDER "/main.cl", FOLDER "/a.h", FOLDER "/b.h" };
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autoptr (KilnCooked) cooked = NULL;
  g_autoptr (GBytes) bare = NULL;
  g_autofree char *string = NULL;
  const char *text;
  gsize length;
  guint n_lines;

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      const uint8_t *end = memchr (data, 1, size);
      gsize taken = end != NULL ? (gsize) (end - data) : size;
      g_autoptr (GBytes) contents = g_bytes_new (data, taken);

      kiln_cooker_set_unsaved (cooker, paths[i], contents);
      taken += end != NULL;
      data += taken;
      size -= taken;
    }
  string = g_strndup ((const char *) data, size);
  kiln_options_parse (options, string, FOLDER, NULL);

  cooked = kiln_cooker_cook_sources (cooker, &(KilnSources){ (const char *[]){ paths[0], NULL } },
                                     NULL, options, NULL, NULL);
  text = g_bytes_get_data (kiln_cooked_get_text (cooked), &length);
  bare = kiln_cooked_dup_text_without_line_directives (cooked);

  g_assert_cmpuint (strlen (text), ==, length);
  g_assert_cmpuint (g_bytes_get_size (bare), <=, length);

  /* The map ends where the text does. */
  n_lines = kiln_text_count_lines (text, length);
  g_assert_true (n_lines == 0 ||
                 kiln_line_map_look_up (kiln_cooked_get_map (cooked), n_lines, &(KilnSpan){ 0 }));
  g_assert_false (
      kiln_line_map_look_up (kiln_cooked_get_map (cooked), n_lines + 1, &(KilnSpan){ 0 }));
  return 0;
}
