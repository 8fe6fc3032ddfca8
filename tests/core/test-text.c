#include "kiln-error.h"
#include "kiln-test-folder.h"
#include "kiln-text.h"

static void
test_round_trip (void)
{
  static const char *const pieces[] = {
    "a", " ", "\n", "\t", "é", "ÿ", "0123456789abcdef0123456789"
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 500; round++)
    {
      KilnTextFormat format = { round % 4, round % 3 }, found;
      g_autoptr (GString) text = g_string_new ("ß\n");
      g_autoptr (GBytes) raw = NULL;
      g_autofree char *decoded = NULL;

      format.bom = format.encoding > KILN_ENCODING_LATIN1 ||
                   (format.encoding == KILN_ENCODING_UTF8 && g_rand_boolean (random));
      for (int n = g_rand_int_range (random, 0, 30); n > 0; n--)
        g_string_prepend (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);

      raw = kiln_text_encode (text->str, &format, NULL);
      decoded = kiln_text_decode (raw, &found, NULL);
      g_assert_cmpstr (decoded, ==, text->str);
      g_assert_cmpmem (&found, sizeof found, &format, sizeof format);
    }
}

static void
test_refusals (void)
{
  g_autoptr (GBytes) binary = g_bytes_new_static ("a\n\0", 3);
  g_autoptr (GError) error = NULL;

  g_assert_null (kiln_text_decode (binary, NULL, &error));
  g_assert_error (error, KILN_ERROR, KILN_ERROR_NOT_TEXT);
  kiln_assert_contains (error->message, "line 2");
  g_clear_error (&error);

  g_assert_null (kiln_text_encode ("é €", &(KilnTextFormat){ KILN_ENCODING_LATIN1 }, &error));
  g_assert_error (error, KILN_ERROR, KILN_ERROR_ENCODING);
  kiln_assert_contains (error->message, "“€”");
}

static void
test_for_display (void)
{
  g_autofree char *shown = kiln_text_for_display ("\xe9 é\0", 5);

  g_assert_cmpstr (shown, ==, "é é�");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text/round-trip", test_round_trip);
  g_test_add_func ("/text/refusals", test_refusals);
  g_test_add_func ("/text/for-display", test_for_display);
  return g_test_run ();
}
