#include "config.h"

#include "core/source/kiln-source.h"

#include <glib/gi18n-lib.h>

#include <string.h>

#include "core/source/kiln-embedding.h"
#include "core/source/kiln-scanner.h"
#include "core/source/kiln-text.h"

/* This leaves room for the safe ending and the NUL. */
#define TAIL_ROOM 8

typedef struct
{
  guint opening;
  gboolean has_effect;
} Group;

const KilnToken *
kiln_directive_get_tokens (KilnDirective *self)
{
  if (self->tokens == NULL)
    self->tokens = kiln_tokenize (self->operand, kiln_directive_is_include (self));
  return self->tokens;
}

const char *
kiln_directive_find_operand (const KilnDirective *self, guint *line)
{
  const char *operand = self->n_lines > 0 ? kiln_lexer_skip_blanks (self->operand) : self->start;

  *line = self->line +
          (self->n_lines > 1 ? kiln_text_count_lines (self->start, operand - self->start) : 0);
  return operand;
}

gboolean
kiln_directive_tests_zero (KilnDirective *self)
{
  const KilnToken *tokens;

  if (self->kind > KILN_DIRECTIVE_ELIF || self->test != KILN_TEST_EXPRESSION)
    return FALSE;
  tokens = kiln_directive_get_tokens (self);
  return kiln_token_is (tokens, "0") && tokens[1].kind == KILN_TOKEN_END;
}

static gboolean
ends_in_backslash (const char *text, gsize length)
{
  while (length > 0 && strchr (" \t\f\v", text[length - 1]) != NULL)
    length--;
  return (length >= 1 && text[length - 1] == '\\') ||
         (length >= 3 && memcmp (text + length - 3, "?\?/", 3) == 0);
}

/* What follows the file in the cooked text must not continue its last line. */
static void
end_safely (KilnSource *self)
{
  gboolean ended = self->length == 0 || self->text[self->length - 1] == '\n';
  const char *tail = ended ? "" : "\n";

  if (self->length > 0 && ends_in_backslash (self->text, self->length - ended))
    tail = ended ? "\n" : "/**/\n";
  self->length += g_strlcpy (self->text + self->length, tail, TAIL_ROOM);
}

static void
set_flaw (KilnSource *self, const KilnDirective *directive, const char *flaw)
{
  if (self->flaw != NULL)
    return;
  self->flaw = flaw;
  self->flaw_position = kiln_lexer_skip_blanks (directive->start);
}

static void
match_groups (KilnSource *self)
{
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (Group));

  for (guint i = 0; i < self->directives->len; i++)
    {
      KilnDirective *directive = kiln_source_get_directive (self, i);
      gboolean has_effect =
          directive->kind > KILN_DIRECTIVE_ENDIF || directive->mentions_has_include;
      Group *group;

      self->has_once |= directive->kind == KILN_DIRECTIVE_ONCE;
      self->needs_rewriting |= self->has_once || kiln_directive_is_include (directive) ||
                               directive->mentions_has_include;

      if (directive->kind == KILN_DIRECTIVE_IF)
        g_array_append_vals (open, &(Group){ i }, 1);
      if (open->len == 0)
        {
          if (directive->kind <= KILN_DIRECTIVE_ENDIF)
            set_flaw (self, directive, _ ("This directive has no #if in its own file"));
          continue;
        }

      group = &g_array_index (open, Group, open->len - 1);
      group->has_effect |= has_effect;
      if (directive->kind == KILN_DIRECTIVE_ENDIF)
        {
          if (!group->has_effect)
            kiln_source_get_directive (self, group->opening)->inert_length = i - group->opening;
          else if (open->len > 1)
            group[-1].has_effect = TRUE;
          g_array_set_size (open, open->len - 1);
        }
    }

  if (open->len > 0)
    set_flaw (self,
              kiln_source_get_directive (self, g_array_index (open, Group, open->len - 1).opening),
              _ ("This #if has no #endif in its own file"));
}

/* Returns the NAME of "#ifndef NAME" or "#if !defined (NAME)". */
static const char *
get_guard_name (KilnDirective *directive)
{
  const KilnToken *tokens;

  if (directive->kind != KILN_DIRECTIVE_IF || directive->test != KILN_TEST_EXPRESSION)
    return directive->kind == KILN_DIRECTIVE_IF && directive->test == KILN_TEST_UNDEFINED
               ? directive->name
               : NULL;

  tokens = kiln_directive_get_tokens (directive);
  if (!kiln_token_is (&tokens[0], "!") || !kiln_token_is (&tokens[1], "defined"))
    return NULL;
  if (tokens[2].kind == KILN_TOKEN_NAME && tokens[3].kind == KILN_TOKEN_END)
    return tokens[2].text;
  if (kiln_token_is (&tokens[2], "(") && tokens[3].kind == KILN_TOKEN_NAME &&
      kiln_token_is (&tokens[4], ")") && tokens[5].kind == KILN_TOKEN_END)
    return tokens[3].text;
  return NULL;
}

static KilnDirective *
find_guard (KilnSource *self)
{
  KilnDirective *guard = NULL;
  const char *name = NULL;
  guint depth = 0;

  for (guint i = 0; i < self->directives->len; i++)
    {
      KilnDirective *directive = kiln_source_get_directive (self, i);

      if (depth == 0 && directive->follows_code)
        return NULL;
      if (depth == 0 && directive->kind != KILN_DIRECTIVE_ONCE &&
          (name != NULL || (name = get_guard_name (directive)) == NULL))
        return NULL;
      if (depth == 1 &&
          (directive->kind == KILN_DIRECTIVE_ELIF || directive->kind == KILN_DIRECTIVE_ELSE))
        return NULL;
      if (depth == 1 && directive->kind == KILN_DIRECTIVE_DEFINE &&
          g_strcmp0 (directive->name, name) == 0)
        guard = directive;

      depth += directive->kind == KILN_DIRECTIVE_IF;
      depth -= directive->kind == KILN_DIRECTIVE_ENDIF;
    }
  return guard;
}

static void
clear_directive (gpointer directive)
{
  g_free (((KilnDirective *) directive)->tokens);
}

/* Takes the reference to the normalized @text. If that is the only one, the text is not copied. */
static KilnSource *
make_source (GBytes *text)
{
  KilnSource *self = g_new0 (KilnSource, 1);
  gsize length = g_bytes_get_size (text);

  self->text = g_realloc (g_bytes_unref_to_data (text, &self->length), length + TAIL_ROOM);
  self->text[length] = '\0';
  self->own_length = length;
  self->first_line = 1;

  self->names = g_string_chunk_new (256);
  self->directives = g_array_new (FALSE, FALSE, sizeof (KilnDirective));
  g_array_set_clear_func (self->directives, clear_directive);

  self->flaw_position = memchr (self->text, '\0', self->length);
  if (self->flaw_position != NULL)
    {
      self->flaw = _ (
          "A NUL byte, at which drivers stop reading: this file is binary, damaged, or UTF-16 without a byte order mark");
      self->is_refused = TRUE;
    }
  return self;
}

static KilnSource *
make_normalized_source (GBytes *raw)
{
  GBytes *text = kiln_text_normalize (raw, NULL);

  g_bytes_unref (raw);
  return make_source (text);
}

static KilnSource *
scan (KilnSource *self)
{
  gboolean ends_in_code;

  if (self->is_refused)
    return self;

  end_safely (self);

  ends_in_code = kiln_scan_directives (self);
  match_groups (self);
  if (!ends_in_code && self->flaw == NULL)
    self->guard = find_guard (self);

  return self;
}

KilnSource *
kiln_source_new (GBytes *raw)
{
  return scan (make_normalized_source (raw));
}

KilnSource *
kiln_source_new_unwrapped (GBytes *raw)
{
  g_autoptr (KilnSource) self = make_normalized_source (raw);
  KilnFlaw flaw = { 0 };
  g_autoptr (KilnExcerpt) code =
      self->is_refused ? NULL : kiln_embedding_unwrap (self->text, &flaw);

  return code != NULL ? kiln_source_new_for_excerpt (code, &flaw) : scan (g_steal_pointer (&self));
}

KilnSource *
kiln_source_new_for_excerpt (KilnExcerpt *excerpt, const KilnFlaw *flaw)
{
  KilnExcerpt *own = flaw->message != NULL ? kiln_excerpt_new_at (excerpt, flaw->position)
                                           : kiln_excerpt_ref (excerpt);
  gsize length;
  const char *text = kiln_excerpt_get_text (own, &length);
  KilnSource *self = make_source (g_bytes_new (text, length));

  self->excerpt = own;
  self->first_line = kiln_excerpt_get_first_line (own);
  if (flaw->message != NULL)
    {
      self->flaw = flaw->message;
      self->flaw_position = self->text;
      self->is_refused = TRUE;
    }
  return scan (self);
}

void
kiln_source_free (KilnSource *self)
{
  g_free (self->text);
  g_clear_pointer (&self->excerpt, kiln_excerpt_unref);
  g_clear_pointer (&self->literals, g_ptr_array_unref);
  g_array_unref (self->directives);
  g_string_chunk_free (self->names);
  g_free (self);
}

GPtrArray *
kiln_source_get_literals (KilnSource *self, const char *path)
{
  const KilnHostLanguage *language = kiln_host_language_find (path);

  /* Links can give one file names of two languages. */
  if (self->language != language)
    g_clear_pointer (&self->literals, g_ptr_array_unref);
  self->language = language;

  if (self->literals == NULL)
    self->literals = self->is_refused || self->excerpt != NULL
                         ? g_ptr_array_new ()
                         : kiln_literals_find (path, self->text);
  return self->literals;
}

KilnExcerpt *
kiln_source_dup_excerpt (KilnSource *self)
{
  g_autoptr (GBytes) file = NULL;
  KilnExcerpt *excerpt;
  char *text;

  if (self->excerpt != NULL)
    return kiln_excerpt_ref (self->excerpt);

  text = g_strndup (self->text, self->own_length);
  file = g_bytes_new_take (text, self->own_length);
  excerpt = kiln_excerpt_new (file, &(KilnSpot){ text, 1, 1 });
  kiln_excerpt_copy (excerpt, text, text + self->own_length);
  return excerpt;
}

guint
kiln_source_find_line (const KilnSource *self, const char *position)
{
  return self->first_line + kiln_text_count_lines (self->text, position - self->text);
}
