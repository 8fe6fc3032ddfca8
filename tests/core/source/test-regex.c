#include <string.h>

#include "core/kiln-regex.h"

static void
test_every_byte (void)
{
  for (int byte = 1; byte <= 0xff; byte++)
    {
      const char text[] = { 'a', (char) byte, 'z', '\0' };
      gboolean is_space = strchr (" \t\n\v\f\r", byte) != NULL;
      gboolean is_letter = g_ascii_isalnum (byte) || byte == '_' || byte >= 0x80;

      g_assert_cmpint (kiln_regex_matches ("a.z", text, 0), ==, byte != '\n');
      g_assert_cmpint (kiln_regex_matches ("a$", text, G_REGEX_MULTILINE), ==, byte == '\n');
      g_assert_cmpint (kiln_regex_matches ("^z", text, G_REGEX_MULTILINE), ==, byte == '\n');
      g_assert_cmpint (kiln_regex_matches ("a\\sz", text, 0), ==, is_space);
      g_assert_cmpint (kiln_regex_matches ("a\\Sz", text, 0), ==, !is_space);
      g_assert_cmpint (kiln_regex_matches ("a[^]\\s]z", text, 0), ==, !is_space && byte != ']');
      g_assert_cmpint (kiln_regex_matches ("a\\wz", text, 0), ==, is_letter);
      g_assert_cmpint (kiln_regex_matches ("a[\\w-]z", text, 0), ==, is_letter || byte == '-');
      g_assert_cmpint (kiln_regex_matches ("^a\\b", text, 0), ==, !is_letter);
      g_assert_cmpint (kiln_regex_matches ("\\bz$", text, 0), ==, !is_letter);
    }
}

static void
test_escaped_signs (void)
{
  g_assert_true (kiln_regex_matches ("^\\\\s\\[\\s[\\]]\\w$", "\\s[ ]x", 0));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/regex/every-byte", test_every_byte);
  g_test_add_func ("/regex/escaped-signs", test_escaped_signs);
  return g_test_run ();
}
