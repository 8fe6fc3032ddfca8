#include "core/kiln-error.h"
#include "core/source/kiln-text.h"
#include "kiln-test-folder.h"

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
assert_comes_back (GBytes *raw)
{
  KilnTextFormat format;
  g_autofree char *text = kiln_text_decode (raw, &format, NULL);
  g_autoptr (GBytes) saved = kiln_text_encode (text, &format, NULL);

  g_assert_true (g_utf8_validate (text, -1, NULL));
  g_assert_cmpmem (g_bytes_get_data (saved, NULL), g_bytes_get_size (saved),
                   g_bytes_get_data (raw, NULL), g_bytes_get_size (raw));
}

static void
test_any_bytes_come_back (void)
{
  static const char *const pieces[] = {
    "a",      "\n",         "\r",           "\r\n",     "é",        "日",       "\ufeff",
    "\ufffd", "\U0010ffe9", "\xed\xa0\x80", "\xc0\x80", "\xff\xfe", "\xfe\xff",
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int round = 0; round < 5000; round++)
    {
      GString *bytes = g_string_new (NULL);
      g_autoptr (GBytes) raw = NULL;

      for (int n = g_rand_int_range (random, 0, 8); n > 0; n--)
        if (g_rand_boolean (random))
          g_string_append (bytes, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
        else
          g_string_append_c (bytes, (char) g_rand_int_range (random, 1, 256));
      raw = g_string_free_to_bytes (bytes);
      assert_comes_back (raw);
    }
}

static void
test_readings (void)
{
  static const char *const cases[][2] = {
    { "größe \xe9 π", "größe \U0010ffe9 π" },
    { "\xe9 é", "\U0010ffe9 é" },
    { "gr\366\337e", "größe" },
    { "\x93\x80\x94", "“€”" },
    { "a\r\nb\nc\r", "a\nb\nc\n" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) raw = g_bytes_new_static (cases[i][0], strlen (cases[i][0]));
      g_autofree char *text = kiln_text_decode (raw, NULL, NULL);

      g_assert_cmpstr (text, ==, cases[i][1]);
    }
}

static void
test_stored_latin1_draft (void)
{
  g_autoptr (GBytes) saved =
      kiln_text_encode ("\xc2\x93é\xc2\x81", &(KilnTextFormat){ KILN_ENCODING_LATIN1 }, NULL);

  g_assert_cmpmem (g_bytes_get_data (saved, NULL), g_bytes_get_size (saved), "\x93\xe9\x81", 3);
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

  g_assert_null (kiln_text_encode ("é π", &(KilnTextFormat){ KILN_ENCODING_LATIN1 }, &error));
  g_assert_error (error, KILN_ERROR, KILN_ERROR_ENCODING);
  kiln_assert_contains (error->message, "“π”");
}

static void
test_for_display (void)
{
  g_autofree char *shown = kiln_text_for_display ("\xe9 é\0", 5);

  g_assert_cmpstr (shown, ==, "� é�");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text/round-trip", test_round_trip);
  g_test_add_func ("/text/any-bytes-come-back", test_any_bytes_come_back);
  g_test_add_func ("/text/readings", test_readings);
  g_test_add_func ("/text/stored-latin1-draft", test_stored_latin1_draft);
  g_test_add_func ("/text/refusals", test_refusals);
  g_test_add_func ("/text/for-display", test_for_display);
  return g_test_run ();
}
