#include "config.h"

#include "core/source/kiln-host-string.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MARGIN_SPACE " \t\f"

/* The letters of escapes are paired with their values. */
static const char escape_letters[] = "abefnrstv0";
static const char escape_values[] = "\a\b\033\f\n\r \t\v\0";

typedef struct
{
  const KilnHostLanguage *language;
  const KilnHostToken *token;
  KilnExcerpt *excerpt;
  KilnFlaw *flaw;
} Decoder;

void
kiln_flaw_set (KilnFlaw *self, const char *position, const char *message)
{
  if (self->message == NULL)
    *self = (KilnFlaw){ message, position };
}

const char *
kiln_flaw_describe_filling (void)
{
  return _ (
      "The host program fills in this string literal at run time, so Kiln cannot build it. Put a macro in the place of each value, and define it with a -D option.");
}

const char *
kiln_flaw_describe_joining (void)
{
  return _ (
      "The host program fills in a part of this source at run time, by joining it with other text, so Kiln cannot build it. Keep the whole source in string literals, and pass values with -D options.");
}

static gboolean
has (Decoder *self, KilnHostTraits trait)
{
  return kiln_host_language_has (self->language, trait);
}

/* Reads from @fewest to @most digits, or any number of them in braces. Returns where they end, or
 * NULL. */
static const char *
read_number (Decoder *self, const char *p, int base, guint fewest, guint most, gunichar *value)
{
  gboolean is_braced = *p == '{' && has (self, KILN_HOST_BRACED_ESCAPES);
  guint n_digits = 0;

  *value = 0;
  for (p += is_braced; is_braced || n_digits < most; p++)
    {
      int digit = g_ascii_xdigit_value (*p);

      if (is_braced && *p == '_')
        continue;
      if (digit < 0 || digit >= base)
        break;
      *value = MIN (*value, 0x110000) * base + digit;
      n_digits++;
    }

  if (is_braced)
    return n_digits > 0 && *p == '}' ? p + 1 : NULL;
  return n_digits >= fewest ? p : NULL;
}

/* Java allows any number of "u", and spells a character beyond 16 bits as two escapes. */
static const char *
read_unicode (Decoder *self, const char *letter, gunichar *value)
{
  guint n_digits = *letter == 'U' ? 8 : 4;
  const char *end =
      read_number (self, letter + 1 + strspn (letter + 1, "u"), 16, n_digits, n_digits, value);
  const char *pair_end;
  gunichar low;

  if (end != NULL && *value >> 10 == 0xd800 >> 10 && g_str_has_prefix (end, "\\u") &&
      (pair_end = read_number (self, end + 2, 16, 4, 4, &low)) != NULL && low >> 10 == 0xdc00 >> 10)
    {
      *value = 0x10000 + ((*value & 0x3ff) << 10) + (low & 0x3ff);
      return pair_end;
    }
  return end;
}

static gboolean
is_known (Decoder *self, char letter)
{
  if (self->token->is_bytes && strchr ("uUN", letter) != NULL)
    return FALSE;
  return strchr ("\\'\"", letter) != NULL || strchr (self->language->escapes, letter) != NULL ||
         (letter >= '0' && letter <= '7' && has (self, KILN_HOST_OCTAL_ESCAPES));
}

/* Returns where the escape with this @letter ends, or NULL if it is malformed. */
static const char *
read_escape (Decoder *self, const char *letter, gunichar *value)
{
  const char *listed = strchr (escape_letters, *letter);

  /* In Java an octal escape is below 256. */
  if (g_ascii_isdigit (*letter) && has (self, KILN_HOST_OCTAL_ESCAPES))
    return read_number (self, letter, 8, 1,
                        *letter > '3' && has (self, KILN_HOST_TEXT_BLOCKS) ? 2 : 3, value);

  switch (*letter)
    {
    case 'o':
      return read_number (self, letter + 1, 8, 1, 0, value);
    case 'x':
      return read_number (self, letter + 1, 16, self->language->hex_digits == 2 ? 2 : 1,
                          self->language->hex_digits, value);
    case 'u':
    case 'U':
      return read_unicode (self, letter, value);
    case 'N':
      return NULL;
    default:
      *value = listed != NULL ? escape_values[listed - escape_letters] : *letter;
      return letter + 1;
    }
}

static const char *
refuse_escape (Decoder *self, const char *backslash)
{
  kiln_flaw_set (self->flaw, backslash, _ ("Kiln cannot read this escape in a string literal."));
  return backslash + 1;
}

static const char *
decode_unknown_escape (Decoder *self, const char *backslash)
{
  if (self->language->unknown_escape == KILN_UNKNOWN_ESCAPE_IS_ERROR)
    return refuse_escape (self, backslash);
  if (self->language->unknown_escape == KILN_UNKNOWN_ESCAPE_STAYS)
    kiln_excerpt_copy (self->excerpt, backslash, backslash + 1);
  return backslash + 1;
}

static const char *
decode_escape (Decoder *self, const char *backslash)
{
  char letter = backslash[1];
  gboolean is_character = letter == 'u' || letter == 'U' ||
                          (has (self, KILN_HOST_CHARACTER_ESCAPES) && !self->token->is_bytes);
  char bytes[6];
  gunichar value;
  const char *end;

  if (letter == '\n' && has (self, KILN_HOST_GREEDY_BREAKS))
    return backslash + 1 + strspn (backslash + 1, " \t\n");
  if (letter == '\n')
    return backslash + 2;
  if (letter == '\0' || !is_known (self, letter))
    return decode_unknown_escape (self, backslash);

  end = read_escape (self, backslash + 1, &value);
  if (end == NULL || (is_character ? !g_unichar_validate (value) : value > 0xff))
    return refuse_escape (self, backslash);

  /* A final NUL only ends the string for C. */
  bytes[0] = (char) value;
  if (value != 0 || end != self->token->body_end)
    kiln_excerpt_put (self->excerpt, backslash, bytes,
                      is_character ? g_unichar_to_utf8 (value, bytes) : 1);
  return end;
}

static const char *
decode_brace (Decoder *self, const char *brace)
{
  const char *p = brace + 1;

  if (*p == *brace || *brace == '}')
    {
      kiln_excerpt_copy (self->excerpt, brace, p);
      return p + (*p == *brace);
    }

  kiln_flaw_set (self->flaw, brace, kiln_flaw_describe_filling ());
  kiln_excerpt_put (self->excerpt, brace, KILN_UNKNOWN_VALUE, strlen (KILN_UNKNOWN_VALUE));
  for (guint depth = 1; depth > 0 && p < self->token->body_end; p++)
    depth += (*p == '{') - (*p == '}');
  return p;
}

/* Returns where it stopped, which is past @end if the last thing is an escaped line end. */
static const char *
decode_stretch (Decoder *self, const char *p, const char *end)
{
  const char *start = p;

  while (p < end)
    {
      gboolean is_escape = *p == '\\' && !self->token->is_raw;

      if (!is_escape && !(self->token->has_fields && (*p == '{' || *p == '}')))
        {
          p++;
          continue;
        }
      kiln_excerpt_copy (self->excerpt, start, p);
      start = p = is_escape ? decode_escape (self, p) : decode_brace (self, p);
    }
  kiln_excerpt_copy (self->excerpt, start, p);
  return p;
}

/* The margin is the least indentation of the lines that are not blank, and of the last line. */
static gsize
measure_margin (const char *line, const char *end)
{
  gsize margin = G_MAXSIZE;

  for (; line <= end; line = strchrnul (line, '\n') + 1)
    {
      gsize indentation = strspn (line, MARGIN_SPACE);

      if (line[indentation] != '\n')
        margin = MIN (margin, indentation);
    }
  return margin;
}

static void
decode_text_block (Decoder *self)
{
  const char *end = self->token->body_end;
  const char *line = self->token->body + strspn (self->token->body, MARGIN_SPACE);
  gsize margin;

  line += *line == '\n';
  margin = measure_margin (line, end);
  while (line < end)
    {
      const char *line_end = MIN (strchrnul (line, '\n'), end);
      const char *code_end = line_end;

      while (code_end > line && strchr (MARGIN_SPACE, code_end[-1]) != NULL)
        code_end--;
      if (decode_stretch (self, code_end > line ? line + margin : line, code_end) <= code_end &&
          line_end < end)
        kiln_excerpt_copy (self->excerpt, line_end, line_end + 1);
      line = line_end + 1;
    }
}

void
kiln_host_string_decode (const KilnHostLanguage *language,
                         const KilnHostToken *token,
                         KilnExcerpt *excerpt,
                         KilnFlaw *flaw)
{
  Decoder self = { language, token, excerpt, flaw };

  if (token->is_unclosed)
    kiln_flaw_set (flaw, token->start, _ ("This string literal is never closed."));

  if (token->is_text_block)
    decode_text_block (&self);
  else
    decode_stretch (&self, token->body, token->body_end);
}
