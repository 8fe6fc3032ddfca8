#include "core/source/kiln-host-language.h"

#include <string.h>

#define C_FAMILY                                                                                   \
  .line_comment = "//",                                                                            \
  .traits = KILN_HOST_BLOCK_COMMENTS | KILN_HOST_PREPROCESSED | KILN_HOST_ADJACENT_STRINGS |       \
            KILN_HOST_OCTAL_ESCAPES | KILN_HOST_BRACED_ESCAPES | KILN_HOST_STRING_ARRAYS,          \
  .prefixes = "r u8 u8r l lr u ur", .raw_style = KILN_RAW_DELIMITED, .escapes = "abefnrtv?xuUo",   \
  .hex_digits = G_MAXUINT, .unknown_escape = KILN_UNKNOWN_ESCAPE_LOSES_BACKSLASH,                  \
  .keepers = "string string_view c_str data strdup", .joiners = "",                                \
  .fillers = "sprintf snprintf sprintf_s asprintf g_strdup_printf format vformat replace "         \
             "regex_replace replace_all",                                                          \
  .appenders = "strcat strncat append g_string_append g_strconcat"

static const KilnHostLanguage languages[] = {
  { .id = "cpp", .suffixes = "cpp cc cxx c++ hpp hh hxx inl ipp", C_FAMILY },
  { .id = "c", .suffixes = "c h", C_FAMILY },
  {
      .id = "python3",
      .suffixes = "py pyw pyx",
      .line_comment = "#",
      .traits = KILN_HOST_LINE_STATEMENTS | KILN_HOST_SINGLE_QUOTES | KILN_HOST_TRIPLE_QUOTES |
                KILN_HOST_ADJACENT_STRINGS | KILN_HOST_OCTAL_ESCAPES | KILN_HOST_CHARACTER_ESCAPES |
                KILN_HOST_FORMAT_OPERATOR,
      .prefixes = "r u b br rb f fr rf t tr rt",
      .raw_style = KILN_RAW_PREFIXED,
      .escapes = "abfnrtvxuUN",
      .hex_digits = 2,
      .unknown_escape = KILN_UNKNOWN_ESCAPE_STAYS,
      .keepers = "dedent cleandoc str strip lstrip rstrip encode decode",
      .joiners = "",
      .fillers = "format format_map replace sub Template from_string substitute render",
      .appenders = "",
  },
  {
      .id = "rust",
      .suffixes = "rs",
      .line_comment = "//",
      .traits = KILN_HOST_BLOCK_COMMENTS | KILN_HOST_NESTED_COMMENTS | KILN_HOST_LONG_STRINGS |
                KILN_HOST_BRACED_ESCAPES | KILN_HOST_GREEDY_BREAKS,
      .prefixes = "r b br c cr",
      .raw_style = KILN_RAW_HASHED,
      .escapes = "nrt0xu",
      .hex_digits = 2,
      .keepers = "from indoc to_string to_owned into as_str as_bytes trim",
      .joiners = "concat",
      .fillers = "format formatdoc format_args formatcp write writeln replace replacen",
      .appenders = "push_str",
  },
  {
      .id = "java",
      .suffixes = "java",
      .line_comment = "//",
      .traits = KILN_HOST_BLOCK_COMMENTS | KILN_HOST_TRIPLE_QUOTES | KILN_HOST_TEXT_BLOCKS |
                KILN_HOST_OCTAL_ESCAPES | KILN_HOST_CHARACTER_ESCAPES | KILN_HOST_STRING_ARRAYS,
      .prefixes = "",
      .escapes = "bfnrtsu",
      .keepers = "stripIndent strip trim intern getBytes",
      .joiners = "",
      .fillers = "format formatted replace replaceAll replaceFirst",
      .appenders = "append concat StringBuilder StringBuffer",
  },
};

gboolean
kiln_word_is_among (const char *word, gsize length, const char *list)
{
  while (*list != '\0')
    {
      gsize listed = strcspn (list, " ");

      if (listed == length && memcmp (list, word, length) == 0)
        return TRUE;
      list += listed + (list[listed] == ' ');
    }
  return FALSE;
}

const KilnHostLanguage *
kiln_host_language_find (const char *path)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *suffix = g_ascii_strdown (dot != NULL ? dot + 1 : "", -1);

  for (gsize i = 0; i < G_N_ELEMENTS (languages); i++)
    if (kiln_word_is_among (suffix, strlen (suffix), languages[i].suffixes))
      return &languages[i];
  return NULL;
}

const KilnHostLanguage *
kiln_host_language_get_cpp (void)
{
  return &languages[0];
}

gboolean
kiln_path_is_host (const char *path)
{
  return kiln_host_language_find (path) != NULL;
}
