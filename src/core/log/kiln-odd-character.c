#include "config.h"

#include "core/log/kiln-odd-character.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/cook/kiln-cooked-private.h"
#include "core/kiln-regex.h"
#include "core/source/kiln-lexer.h"
#include "core/source/kiln-text.h"

/* Unicode calls this character a letter, but it is blank. */
#define HANGUL_FILLER 0x3164

/* A stray byte counts as the replacement character, which is also what a log has for it. */
#define STRAY_BYTE 0xfffd

/* This table lists what word processors and other keyboards put in place of ASCII, where Unicode
 * does not relate the two. */
static const struct
{
  const char *odd;
  const char *ascii; /* @ascii has the twin of each character in turn. */
} look_alikes[] = {
  { "\u2212\u2010\u2011\u2012\u2013\u2014\u00d7\u2217\u2215\u2044\u2223\u02c6\u223c",
    "------**//|^~" },
  { "\u2018\u2019\u2032\u201c\u201d\u2033\u201a", "'''\"\"\"," },
  { "\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0456\u0458\u0455", "aeopcyxijs" },
  { "\u0410\u0412\u0415\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0425", "ABEKMHOPCTX" },
  { "\u0391\u0392\u0395\u0396\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4\u03a5\u03a7\u03bf\u03bd",
    "ABEZHIKMNOPTYXov" },
};

typedef struct
{
  const char *position;
  gunichar c;
  const char *word; /* @word is the run of word characters that holds the find. */
  gsize word_length;
  const char *before; /* @before is the last byte of code before that run, or NULL. */
} Find;

/* Returns the visible ASCII character that @c passes for, or 0. */
static char
find_twin (gunichar c)
{
  gunichar plain[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];

  for (gsize i = 0; i < G_N_ELEMENTS (look_alikes); i++)
    {
      const char *found = g_utf8_strchr (look_alikes[i].odd, -1, c);

      if (found != NULL)
        return look_alikes[i].ascii[g_utf8_pointer_to_offset (look_alikes[i].odd, found)];
    }
  if (g_unichar_fully_decompose (c, TRUE, plain, G_N_ELEMENTS (plain)) == 1 && plain[0] > ' ' &&
      plain[0] < 0x7f)
    return (char) plain[0];
  return 0;
}

static gboolean
is_invisible (gunichar c)
{
  return !g_unichar_isgraph (c) || g_unichar_isspace (c) || g_unichar_iszerowidth (c) ||
         c == HANGUL_FILLER;
}

/* A name in another script is fine, even if some of its letters look Latin. */
static gboolean
find_in_word (Find *find)
{
  gboolean is_foreign = FALSE;

  if (!g_utf8_validate_len (find->word, find->word_length, &find->position))
    {
      find->c = STRAY_BYTE;
      return TRUE;
    }

  find->position = NULL;
  for (const char *p = find->word; p < find->word + find->word_length; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      gboolean is_letter = g_unichar_isalpha (c) && c != HANGUL_FILLER;

      if (c < 0x80)
        continue;
      if (is_letter && find_twin (c) == 0)
        is_foreign = TRUE;
      else if (!is_letter || find->position == NULL)
        {
          find->position = p;
          find->c = c;
          if (!is_letter)
            return TRUE;
        }
    }
  return find->position != NULL && !is_foreign;
}

/* Looks for the next odd character, after the word in @find. */
static gboolean
find_next (Find *find)
{
  const char *p = find->word + find->word_length;

  if (find->word_length > 0)
    find->before = p - 1;
  while (p != NULL && *p != '\0')
    {
      const char *start = p;

      if (*p == '/')
        p = kiln_lexer_skip_comment (p);
      if (p != start)
        continue;

      if (*p == '"' || *p == '\'')
        p = kiln_lexer_skip_literal (p);
      else if (!kiln_lexer_is_word_char (*p))
        p++;
      else
        {
          while (kiln_lexer_is_word_char (*p))
            p++;
          find->word = start;
          find->word_length = p - start;
          if (find_in_word (find))
            return TRUE;
        }
      if (!g_ascii_isspace (*start))
        find->before = p - 1;
    }
  return FALSE;
}

static char *
describe (const char *place, gunichar c)
{
  char spelt[7] = "";

  g_unichar_to_utf8 (c, spelt);
  if (c == STRAY_BYTE)
    return g_strdup_printf (
        /* Translators: %s is a place, such as "Line 4" or "blur.cl:4:17" */
        _ ("%s has a byte that is not UTF-8, outside any comment or string. Write it in ASCII."),
        place);
  if (is_invisible (c))
    /* Translators: %s is a place, such as "Line 4" or "blur.cl:4:17" */
    return g_strdup_printf (
        _ ("%s has the invisible character U+%04X. Delete it, or type the line again."), place, c);
  if (find_twin (c) != 0)
    /* Translators: a place, a character, its code, and the character that was meant */
    return g_strdup_printf (_ ("%s has “%s” (U+%04X), which only looks like “%c”. Type it again."),
                            place, spelt, c, find_twin (c));
  return g_strdup_printf (
      /* Translators: a place, a character and its code */
      _ ("%s has “%s” (U+%04X), which is not a character of OpenCL C. Write it in ASCII."), place,
      spelt, c);
}

static gboolean
spell_out (const GMatchInfo *match, GString *result, gpointer user_data)
{
  g_autofree char *digits = g_match_info_fetch (match, 1);
  gunichar c = g_ascii_strtoull (digits, NULL, 16);

  if (c != 0 && g_unichar_validate (c))
    g_string_append_unichar (result, c);
  return FALSE;
}

char *
kiln_odd_character_find_in_quote (const KilnDiagnostic *error)
{
  g_autoptr (GRegex) stand_in = NULL;
  g_autofree char *line = NULL;
  g_autofree char *place = NULL;
  const char *slash;
  Find find = { 0 };

  if (error->source_line == NULL)
    return NULL;

  /* This is how clang quotes a character that it cannot print. */
  stand_in = kiln_regex_new ("<U\\+([0-9A-F]{4,6})>", 0);
  line = g_regex_replace_eval (stand_in, error->source_line, -1, 0, 0, spell_out, NULL, NULL);

  /* The line may start inside a comment. */
  slash = strchr (line, '/');
  find.word = slash != NULL && slash > line && slash[-1] == '*' ? slash + 1 : line;
  if (!find_next (&find))
    return NULL;

  /* Translators: the subject of “%s has the invisible character…” */
  place = g_strdup_printf (_ ("Line %u"), error->line);
  return describe (place, find.c);
}

/* Returns the word as it looks, in quotes, as a message would name it. */
static char *
dup_word_as_it_looks (const Find *find)
{
  g_autofree char *valid = kiln_text_for_display (find->word, find->word_length);
  GString *word = g_string_new ("'");

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (c < 0x80 || find_twin (c) != 0)
        g_string_append_unichar (word, c < 0x80 ? c : (guchar) find_twin (c));
    }
  return g_string_free (g_string_append_c (word, '\''), FALSE);
}

/* A driver complains on the character's line, after the token before it, or where the name that it
 * spoils is used. */
static gboolean
explains_error (const Find *find, guint line, GPtrArray *diagnostics)
{
  guint line_before =
      find->before != NULL
          ? line - kiln_text_count_lines (find->before, find->position - find->before)
          : line;
  g_autofree char *name = dup_word_as_it_looks (find);
  gboolean is_name = g_ascii_isalpha (name[1]) || name[1] == '_';
  gboolean in_error = FALSE;

  for (guint i = 0; i < diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = diagnostics->pdata[i];

      if (diagnostic->severity != KILN_SEVERITY_NOTE)
        in_error = diagnostic->severity == KILN_SEVERITY_ERROR;
      if (in_error && (diagnostic->cooked_line == line ||
                       (diagnostic->cooked_line == line_before &&
                        g_str_has_prefix (diagnostic->message, "expected ")) ||
                       (is_name && strstr (diagnostic->message, name) != NULL)))
        return TRUE;
    }
  return FALSE;
}

char *
kiln_odd_character_find_in_source (KilnCooked *cooked, GPtrArray *diagnostics)
{
  const char *text = g_bytes_get_data (kiln_cooked_get_text (cooked), NULL);
  const char *counted = text;
  Find find = { .word = text };
  guint line = 1;

  while (find_next (&find))
    {
      g_autofree char *name = NULL;
      g_autofree char *place = NULL;
      KilnSpot source;
      KilnSpan span;
      gsize length;

      line += kiln_text_count_lines (counted, find.position - counted);
      counted = find.position;
      if (!explains_error (&find, line, diagnostics) ||
          !kiln_line_map_look_up (kiln_cooked_get_map (cooked), line, &span))
        continue;

      source = kiln_line_map_find_origin (kiln_cooked_get_map (cooked), &span,
                                          find.position -
                                              kiln_cooked_get_line (cooked, line, &length) + 1);
      name = g_filename_display_basename (source.path);
      place = g_strdup_printf ("%s:%u:%u", name, source.line, source.column);
      return describe (place, find.c);
    }
  return NULL;
}
