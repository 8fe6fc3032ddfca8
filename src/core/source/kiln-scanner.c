#include "config.h"

#include "core/source/kiln-scanner.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/source/kiln-text.h"

static const struct
{
  const char *word;
  KilnDirectiveKind kind;
  KilnTest test;
} keywords[] = {
  { "define", KILN_DIRECTIVE_DEFINE },
  { "endif", KILN_DIRECTIVE_ENDIF },
  { "if", KILN_DIRECTIVE_IF },
  { "ifdef", KILN_DIRECTIVE_IF, KILN_TEST_DEFINED },
  { "ifndef", KILN_DIRECTIVE_IF, KILN_TEST_UNDEFINED },
  { "else", KILN_DIRECTIVE_ELSE },
  { "elif", KILN_DIRECTIVE_ELIF },
  { "elifdef", KILN_DIRECTIVE_ELIF, KILN_TEST_DEFINED },
  { "elifndef", KILN_DIRECTIVE_ELIF, KILN_TEST_UNDEFINED },
  { "undef", KILN_DIRECTIVE_UNDEF },
  { "include", KILN_DIRECTIVE_INCLUDE },
  { "include_next", KILN_DIRECTIVE_INCLUDE_NEXT },
  { "import", KILN_DIRECTIVE_IMPORT },
  { "line", KILN_DIRECTIVE_LINE },
};

typedef struct
{
  KilnSource *source;
  GString *word;

  /* A line can stop being plain at these characters. The rare ones are listed only if they are
   * needed. */
  char stops[8];

  /* @line_start starts the current line, before any continuation or comment. */
  const char *line_start;

  guint line;        /* @line is the line of @line_start. */
  guint inner_lines; /* This many line ends have been passed since then. */
  gboolean in_directive;
  gboolean saw_code;
} Scanner;

/* Moves over a stretch that may hold line ends. */
static const char *
advance (Scanner *self, const char *from, const char *to)
{
  if (to - from > 1)
    self->inner_lines += kiln_text_count_lines (from, to - from);
  return to;
}

static const char *
read_word (Scanner *self, const char *p)
{
  const char *start = p = kiln_lexer_skip_blanks (p);

  while (kiln_lexer_is_word_char (*p))
    p++;
  g_string_append_len (g_string_truncate (self->word, 0), start, p - start);

  for (const char *after = p;; p = after)
    {
      char c = kiln_lexer_next (&after);

      if (!kiln_lexer_is_word_char (c))
        return p;
      g_string_append_c (self->word, c);
    }
}

static gboolean
classify_pragma (Scanner *self, const char *operand, KilnDirective *directive)
{
  g_autofree KilnToken *tokens = NULL;
  const char *rest = read_word (self, operand);
  gboolean pushes = g_str_equal (self->word->str, "push_macro");

  if (g_str_equal (self->word->str, "once"))
    {
      directive->kind = KILN_DIRECTIVE_ONCE;
      return TRUE;
    }
  if (!pushes && !g_str_equal (self->word->str, "pop_macro"))
    return FALSE;

  tokens = kiln_tokenize (rest, FALSE);
  if (!kiln_token_is (&tokens[0], "(") || tokens[1].kind != KILN_TOKEN_STRING)
    return FALSE;
  read_word (self, tokens[1].text + 1);
  directive->kind = pushes ? KILN_DIRECTIVE_PUSH_MACRO : KILN_DIRECTIVE_POP_MACRO;
  directive->name = g_string_chunk_insert (self->source->names, self->word->str);
  return TRUE;
}

static void
add_directive (Scanner *self, KilnDirective *directive)
{
  directive->start = self->line_start;
  directive->line = self->line;
  directive->follows_code = self->saw_code;
  self->saw_code = FALSE;
  g_array_append_vals (self->source->directives, directive, 1);
}

/* Returns where the operator at @position ends if it matters to cooking, or else NULL. */
static const char *
scan_pragma_operator (Scanner *self, const char *position)
{
  KilnDirective directive = { .operand = "", .end = self->line_start };
  g_autoptr (GString) pragma = NULL;
  const char *p = kiln_lexer_skip_blanks (position + strlen ("_Pragma"));
  const char *literal;

  if (kiln_lexer_next (&p) != '(' || *(literal = kiln_lexer_skip_blanks (p)) != '"')
    return NULL;
  p = kiln_lexer_skip_literal (literal);
  pragma = g_string_new_len (literal + 1, p - literal - 1);
  g_string_replace (pragma, "\\\"", "\"", 0);

  p = kiln_lexer_skip_blanks (p);
  if (kiln_lexer_next (&p) != ')' || !classify_pragma (self, pragma->str, &directive))
    return NULL;

  if (self->in_directive)
    {
      self->source->hides_once_in_macro |= directive.kind == KILN_DIRECTIVE_ONCE;
      return NULL;
    }

  add_directive (self, &directive);
  advance (self, position, p);
  for (char *c = (char *) position; directive.kind == KILN_DIRECTIVE_ONCE && c < p; c++)
    if (*c != '\n')
      *c = ' ';
  return p;
}

static const char *
skip_underscore (Scanner *self, const char *p)
{
  gboolean starts_word = p == self->source->text || !kiln_lexer_is_word_char (p[-1]);
  const char *end = NULL;

  if (starts_word && g_str_has_prefix (p, "_Pragma"))
    end = scan_pragma_operator (self, p);
  return end != NULL ? end : p + 1;
}

/* Returns the start of the next line. */
static const char *
skip_line (Scanner *self, const char *p)
{
  for (;;)
    {
      const char *after;
      char c;

      p += strcspn (p, self->stops);
      if (*p == '\n')
        return p + 1;
      if (*p == '_')
        {
          p = skip_underscore (self, p);
          continue;
        }

      after = p;
      c = kiln_lexer_next (&after);
      if (c == '\0' || c == '\n')
        return advance (self, p, after - (c == '\n')) + (c == '\n');

      if (c == '"' || c == '\'')
        {
          after = kiln_lexer_skip_literal (p);
        }
      else if (c == '/')
        {
          const char *end = kiln_lexer_skip_comment (p);

          if (end == NULL)
            {
              self->source->flaw = _ ("This comment is never closed");
              self->source->flaw_position = p;
              end = self->source->text + self->source->length - 1;
            }
          after = MAX (after, end);
        }
      p = advance (self, p, after);
    }
}

static gboolean
classify (Scanner *self, const char *after_hash, KilnDirective *directive)
{
  directive->operand = read_word (self, after_hash);

  /* These are the line markers of gcc -E. */
  if (g_ascii_isdigit (self->word->str[0]))
    {
      directive->kind = KILN_DIRECTIVE_LINE;
      directive->operand = after_hash;
      return TRUE;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (keywords); i++)
    if (self->word->str[0] == keywords[i].word[0] &&
        g_str_equal (self->word->str, keywords[i].word))
      {
        directive->kind = keywords[i].kind;
        directive->test = keywords[i].test;
        if (directive->kind == KILN_DIRECTIVE_DEFINE || directive->kind == KILN_DIRECTIVE_UNDEF ||
            directive->test != KILN_TEST_EXPRESSION)
          {
            read_word (self, directive->operand);
            if (self->word->len > 0)
              directive->name =
                  g_string_chunk_insert_len (self->source->names, self->word->str, self->word->len);
          }
        return TRUE;
      }

  return g_str_equal (self->word->str, "pragma") &&
         classify_pragma (self, directive->operand, directive);
}

static const char *
scan_directive (Scanner *self, const char *after_hash)
{
  KilnDirective directive = { 0 };
  gboolean matters = classify (self, after_hash, &directive);
  const char *rest = directive.operand;

  /* In <a//b.h> nothing is a comment or a quote. */
  if (matters && kiln_directive_is_include (&directive))
    {
      const char *name = kiln_lexer_skip_blanks (rest);
      gsize length = *name == '<' ? strcspn (name, ">\n") : 0;

      if (name[length] == '>')
        rest = name + length;
    }

  self->in_directive = TRUE;
  directive.end = skip_line (self, advance (self, self->line_start, rest));
  self->in_directive = FALSE;

  if (matters)
    {
      directive.n_lines = self->inner_lines + 1;
      directive.mentions_has_include =

          memmem (rest, directive.end - rest, "__has_include", strlen ("__has_include")) != NULL;
      add_directive (self, &directive);
    }
  else
    {
      self->saw_code = TRUE;
    }
  return directive.end;
}

static const char *
scan_line (Scanner *self)
{
  const char *first = kiln_lexer_skip_blanks (self->line_start);
  const char *after = first;
  char c = g_ascii_isalpha (*first) ? *first : kiln_lexer_next (&after);
  const char *end;

  if (c == '#' || (c == '%' && kiln_lexer_next (&after) == ':'))
    return scan_directive (self, after);

  end = skip_line (self, advance (self, self->line_start, first));
  self->saw_code |= c != '\n' && c != '\0' && (c != '_' || *kiln_lexer_skip_blanks (first) != '\n');
  return end;
}

/* Most lines hold nothing that a preprocessor cares about. This passes over them in one go. */
static void
skip_plain_lines (Scanner *self, const char *special)
{
  const char *start = self->line_start;
  const char *last_end = memrchr (start, '\n', strcspn (start, special));

  if (last_end == NULL)
    return;
  self->saw_code = self->saw_code || start + strspn (start, " \t\n\f\v") < last_end;
  self->line += kiln_text_count_lines (start, last_end + 1 - start);
  self->line_start = last_end + 1;
}

/* This is several times faster than strstr(), as it looks only at each place of @word's rarest
 * letter. */
static gboolean
mentions (const char *text, const char *word, char rarest)
{
  gsize before = strchr (word, rarest) - word;

  for (const char *p = text; (p = strchr (p, rarest)) != NULL; p++)
    if ((gsize) (p - text) >= before && strncmp (p - before, word, strlen (word)) == 0)
      return TRUE;
  return FALSE;
}

gboolean
kiln_scan_directives (KilnSource *source)
{
  g_autoptr (GString) word = g_string_new (NULL);
  g_autofree char *special = NULL;
  Scanner self = { source, word, "\n/\"'\\", .line_start = source->text,
                   .line = source->first_line };

  if (mentions (source->text, "??", '?'))
    g_strlcat (self.stops, "?", sizeof self.stops);
  if (mentions (source->text, "_Pragma", 'P'))
    g_strlcat (self.stops, "_", sizeof self.stops);
  source->uses_include_level = mentions (source->text, "__INCLUDE_LEVEL__", 'V');

  special = g_strconcat ("#%", self.stops + strlen ("\n"), NULL);
  for (skip_plain_lines (&self, special); *self.line_start != '\0';
       skip_plain_lines (&self, special))
    {
      self.inner_lines = 0;
      self.line_start = scan_line (&self);
      self.line += self.inner_lines + 1;
    }

  source->n_lines = self.line - source->first_line;
  return self.saw_code;
}
