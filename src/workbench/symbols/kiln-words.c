#include "workbench/symbols/kiln-words.h"

#include "core/source/kiln-embedding.h"
#include "core/source/kiln-lexer.h"
#include "workbench/symbols/kiln-occurrence.h"

/* A Part is the part of a line that the scanner is in. */
typedef enum
{
  PART_LINE_START,
  PART_CODE,
  PART_DIRECTIVE_NAME,
  PART_MACRO_NAME,
  PART_MACRO_PARAMETERS,
  PART_MACRO_TEXT,
  PART_TEST,
  PART_MESSAGE,
} Part;

typedef struct
{
  const char *name;
  const char *text;
  const char *code; /* @code is @text with all that is not OpenCL C blanked. */
  const char *next; /* @next is the next word in @code, or NULL. */
  GArray *words;

  Part part;
  gboolean follows_dot;
  gboolean is_parameter; /* The name is a parameter of the #define at hand. */
  guint parameter;
} Scanner;

/* Curly quotes around a name in a comment are no part of it. */
static gboolean
is_word_character (const char *point)
{
  return kiln_lexer_is_word_char (*point) &&
         ((guchar) *point < 0x80 || g_unichar_isalnum (g_utf8_get_char (point)));
}

const char *
kiln_word_find_next (const char *text, const char *from, const char *name)
{
  gsize length = strlen (name);

  for (const char *at = from; (at = strstr (at, name)) != NULL; at += length)
    if ((at == text || !is_word_character (g_utf8_prev_char (at))) &&
        !is_word_character (at + length))
      return at;
  return NULL;
}

char *
kiln_word_dup_around (const char *text, const char **point)
{
  const char *end = *point;

  while (is_word_character (end))
    end = g_utf8_next_char (end);
  while (*point > text && is_word_character (g_utf8_prev_char (*point)))
    *point = g_utf8_prev_char (*point);
  return *point < end && !g_ascii_isdigit (**point) ? g_strndup (*point, end - *point) : NULL;
}

/* Adds the words before @end. */
static void
add_words (Scanner *self, const char *end, KilnContext context)
{
  for (; self->next != NULL && self->next < end;
       self->next = kiln_word_find_next (self->code, self->next + strlen (self->name), self->name))
    {
      KilnWord word = { .start = self->text + (self->next - self->code),
                        .context = context,
                        .is_in_macro = self->part == PART_MACRO_TEXT,
                        .parameter = self->parameter };

      g_array_append_val (self->words, word);
    }
}

static Part
find_part_after_directive (const char *start, const char *end)
{
  static const struct
  {
    const char *name;
    Part part;
  } directives[] = {
    { "define", PART_MACRO_NAME }, { "if", PART_TEST },      { "elif", PART_TEST },
    { "ifdef", PART_TEST },        { "ifndef", PART_TEST },  { "elifdef", PART_TEST },
    { "elifndef", PART_TEST },     { "undef", PART_TEST },   { "error", PART_MESSAGE },
    { "warning", PART_MESSAGE },   { "else", PART_MESSAGE }, { "endif", PART_MESSAGE },
  };
  g_autofree char *name = g_strndup (start, end - start);

  for (gsize i = 0; i < G_N_ELEMENTS (directives); i++)
    if (g_str_equal (name, directives[i].name))
      return directives[i].part;
  return g_str_has_prefix (name, "include") && *kiln_lexer_skip_blanks (end) == '<' ? PART_MESSAGE
                                                                                    : PART_CODE;
}

static KilnContext
find_context (Scanner *self)
{
  if (self->is_parameter)
    return KILN_CONTEXT_MACRO_PARAMETER;
  if (self->part == PART_MACRO_NAME)
    return KILN_CONTEXT_DEFINE;
  if (self->part == PART_TEST)
    return KILN_CONTEXT_TEST;
  if (self->part == PART_MESSAGE || self->part == PART_DIRECTIVE_NAME)
    return KILN_CONTEXT_STRING;
  return self->follows_dot ? KILN_CONTEXT_MEMBER : KILN_CONTEXT_CODE;
}

static const char *
scan_word (Scanner *self, const char *start)
{
  const char *end = start;

  /* The letters in a number such as 1.f are no name. */
  while (kiln_lexer_is_word_char (*end) || (*end == '.' && g_ascii_isdigit (*start)))
    end++;
  if (g_ascii_isdigit (*start) && self->next < end)
    self->next = kiln_word_find_next (self->code, end, self->name);

  if (self->part == PART_MACRO_PARAMETERS && self->next == start)
    {
      self->is_parameter = TRUE;
      self->parameter = self->words->len;
    }
  add_words (self, end, find_context (self));

  if (self->part == PART_DIRECTIVE_NAME)
    self->part = find_part_after_directive (start, end);
  else if (self->part == PART_MACRO_NAME)
    self->part = *end == '(' ? PART_MACRO_PARAMETERS : PART_MACRO_TEXT;
  self->follows_dot = FALSE;
  return end;
}

static const char *
scan_sign (Scanner *self, const char *start, char sign, const char *end)
{
  if (sign == '\n')
    {
      self->part = PART_LINE_START;
      self->is_parameter = FALSE;
      return end;
    }

  if (self->part == PART_LINE_START)
    self->part = sign == '#' ? PART_DIRECTIVE_NAME : PART_CODE;
  else if (self->part == PART_MACRO_PARAMETERS && sign == ')')
    self->part = PART_MACRO_TEXT;
  self->follows_dot = sign == '.' || (sign == '>' && start > self->code && start[-1] == '-');
  return end;
}

static const char *
scan_piece (Scanner *self, const char *start)
{
  const char *end = kiln_lexer_skip_comment (start);
  char first;

  if (end != start)
    {
      end = end != NULL ? end : strchr (start, '\0');
      add_words (self, end, KILN_CONTEXT_COMMENT);
      return end;
    }

  first = kiln_lexer_next (&end);
  if (first == '\0' || (first != '\n' && g_ascii_isspace (first)))
    return end;
  if (first == '"' || first == '\'')
    {
      end = kiln_lexer_skip_literal (start);
      add_words (self, end, KILN_CONTEXT_STRING);
      return end;
    }
  if (!kiln_lexer_is_word_char (first))
    return scan_sign (self, start, first, end);

  if (self->part == PART_LINE_START)
    self->part = PART_CODE;
  return scan_word (self, end - 1);
}

/* They go to the end, so that the indices of parameters stay right. */
static void
add_host_words (Scanner *self)
{
  for (const char *at = self->text; (at = kiln_word_find_next (self->text, at, self->name)) != NULL;
       at += strlen (self->name))
    if (self->code[at - self->text] == ' ')
      g_array_append_vals (self->words, &(KilnWord){ .start = at, .context = KILN_CONTEXT_HOST },
                           1);
}

static void
find_positions (GArray *words, const char *text)
{
  KilnTextWalk walk = KILN_TEXT_WALK_INIT (text);

  for (guint i = 0; i < words->len; i++)
    {
      KilnWord *word = &g_array_index (words, KilnWord, i);

      if (word->start < walk.at)
        walk = KILN_TEXT_WALK_INIT (text);
      word->position = kiln_text_walk_to_point (&walk, word->start);
    }
}

GArray *
kiln_words_find (const char *path, const char *text, const char *name)
{
  Scanner self = { name, text, text, .words = g_array_new (FALSE, FALSE, sizeof (KilnWord)) };
  g_autoptr (GBytes) raw = NULL;
  g_autoptr (GBytes) blanked = NULL;
  g_autofree char *code = NULL;
  gboolean is_host;

  if (strstr (text, name) == NULL)
    return self.words;

  raw = g_bytes_new_static (text, strlen (text));
  blanked = kiln_embedding_blank (path, raw, &is_host);
  self.code = code = g_strndup (g_bytes_get_data (blanked, NULL), g_bytes_get_size (blanked));
  self.next = kiln_word_find_next (self.code, self.code, name);
  for (const char *at = self.code; self.next != NULL && *at != '\0';)
    at = scan_piece (&self, at);
  add_host_words (&self);
  find_positions (self.words, text);
  return self.words;
}
