#include "core/kiln-regex.h"

#define SPACES "\\t-\\r "
#define LETTERS "0-9A-Za-z_\\x80-\\xff"

/* GLib has no flag that keeps Unicode's properties out of these classes, so they are spelt out. */
static const struct
{
  char letter;
  const char *alone;
  const char *in_brackets;
} escapes[] = {
  { 's', "[" SPACES "]", SPACES },
  { 'S', "[^" SPACES "]" },
  { 'w', "[" LETTERS "]", LETTERS },
  { 'b', "(?(?<=[" LETTERS "])(?![" LETTERS "])|(?=[" LETTERS "]))" },
};

static void
append_escape (GString *pattern, const char *escape, gboolean in_brackets)
{
  for (gsize i = 0; i < G_N_ELEMENTS (escapes); i++)
    if (escapes[i].letter == escape[1])
      {
        g_string_append (pattern, in_brackets ? escapes[i].in_brackets : escapes[i].alone);
        return;
      }
  g_string_append_len (pattern, escape, 2);
}

GRegex *
kiln_regex_new (const char *pattern, GRegexCompileFlags flags)
{
  g_autoptr (GString) spelt = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  const char *first_member = NULL; /* @first_member starts the open brackets, and may be “]”. */
  GRegex *regex;

  for (const char *p = pattern; *p != '\0'; p++)
    {
      if (*p == '\\' && p[1] != '\0')
        {
          append_escape (spelt, p++, first_member != NULL);
          continue;
        }

      if (*p == '[' && first_member == NULL)
        first_member = p + 1 + (p[1] == '^');
      else if (*p == ']' && p != first_member)
        first_member = NULL;
      g_string_append_c (spelt, *p);
    }

  regex = g_regex_new (spelt->str, flags | G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0, &error);
  g_assert_no_error (error);
  return regex;
}

gboolean
kiln_regex_matches (const char *pattern, const char *text, GRegexCompileFlags flags)
{
  g_autoptr (GRegex) regex = kiln_regex_new (pattern, flags);

  return g_regex_match (regex, text, 0, NULL);
}
