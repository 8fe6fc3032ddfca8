#include "core/project/kiln-sketch.h"

#include <string.h>

#include "core/source/kiln-lexer.h"
#include "core/source/kiln-text.h"

typedef struct
{
  KilnSketch *sketch;
  KilnSketchDepth depth;
  guint nesting;      /* This counts the open brackets of all kinds. */
  gboolean in_kernel; /* The word "kernel" has been read, and the name has not. */
  gboolean in_enum;   /* The braces that come next, or are open, are those of an enum. */
} Reader;

static gboolean
is_word (const char *start, const char *end, const char *word)
{
  return (gsize) (end - start) == strlen (word) && memcmp (start, word, end - start) == 0;
}

static gboolean
starts_name (const char *position)
{
  return kiln_lexer_is_word_char (*position) && !g_ascii_isdigit (*position);
}

static void
add_name (GHashTable *names, const char *start, const char *end, gboolean is_function)
{
  g_hash_table_add (names,
                    g_strdup_printf ("%.*s%s", (int) (end - start), start, is_function ? "(" : ""));
}

static void
add_use (Reader *self, const char *start, const char *end)
{
  add_name (self->sketch->used, start, end, FALSE);
  if (*kiln_lexer_skip_space (end) == '(')
    add_name (self->sketch->used, start, end, TRUE);
}

static void
read_include (Reader *self, const char *operand)
{
  g_autofree KilnToken *tokens = kiln_tokenize (operand, TRUE);
  g_autofree char *header = kiln_tokens_dup_header (tokens);

  if (header != NULL)
    g_ptr_array_add (self->sketch->includes, g_strndup (header + 1, strlen (header) - 2));
}

/* Returns the end of the directive whose "#" stands before @position. */
static const char *
read_directive (Reader *self, const char *position)
{
  const char *keyword = kiln_lexer_skip_blanks (position);
  const char *end = starts_name (keyword) ? kiln_lexer_skip_piece (keyword) : keyword;
  gboolean defines = self->depth == KILN_SKETCH_WITH_NAMES && is_word (keyword, end, "define");
  const char *operand = kiln_lexer_skip_blanks (end);

  if (is_word (keyword, end, "include"))
    read_include (self, operand);

  for (position = operand; *position != '\n' && *position != '\0';
       position = kiln_lexer_skip_blanks (end))
    {
      end = kiln_lexer_skip_piece (position);
      if (defines && position == operand)
        add_name (self->sketch->declared, position, end, *end == '(');
      else if (defines && starts_name (position))
        add_use (self, position, end);
    }
  return position;
}

static void
read_name (Reader *self, const char *start, const char *end)
{
  char next = *kiln_lexer_skip_attributes (end);

  if (is_word (start, end, "kernel") || is_word (start, end, "__kernel"))
    self->in_kernel = TRUE;
  else if (self->in_kernel && next == '(')
    {
      g_ptr_array_add (self->sketch->kernels, g_strndup (start, end - start));
      self->in_kernel = FALSE;
    }

  if (self->depth == KILN_SKETCH_BRIEF)
    return;

  add_use (self, start, end);
  if (is_word (start, end, "enum"))
    self->in_enum = self->nesting == 0;
  else if (self->nesting == (self->in_enum && next != '{' ? 1 : 0) && next != '\0' &&
           strchr ("(=;,[{}", next) != NULL && !is_word (start, end, "struct") &&
           !is_word (start, end, "union"))
    add_name (self->sketch->declared, start, end, next == '(');
}

static void
read_sign (Reader *self, char sign)
{
  self->in_kernel = FALSE;
  if (sign == '(' || sign == '}' || sign == ';')
    self->in_enum = FALSE;
  if (sign == '(' || sign == '[' || sign == '{')
    self->nesting++;
  else if ((sign == ')' || sign == ']' || sign == '}') && self->nesting > 0)
    self->nesting--;
}

static void
read_text (Reader *self, const char *position)
{
  while (*(position = kiln_lexer_skip_attributes (position)) != '\0')
    {
      const char *end = kiln_lexer_skip_piece (position);

      if (*position == '#')
        end = read_directive (self, end);
      else if (starts_name (position))
        read_name (self, position, end);
      else
        read_sign (self, *position);
      position = end;
    }
}

KilnSketch *
kiln_sketch_read (const char *path, KilnSketchDepth depth)
{
  KilnSketch *self = g_new0 (KilnSketch, 1);
  g_autoptr (GBytes) raw = kiln_text_read (path, NULL);
  g_autofree char *text = raw != NULL ? kiln_text_decode (raw, NULL, NULL) : NULL;

  self->includes = g_ptr_array_new_with_free_func (g_free);
  self->kernels = g_ptr_array_new_with_free_func (g_free);
  self->declared = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->used = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (text != NULL)
    read_text (&(Reader){ self, depth }, text);
  return self;
}

void
kiln_sketch_free (KilnSketch *self)
{
  g_ptr_array_unref (self->includes);
  g_ptr_array_unref (self->kernels);
  g_hash_table_unref (self->declared);
  g_hash_table_unref (self->used);
  g_free (self);
}
