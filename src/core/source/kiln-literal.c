#include "core/source/kiln-literal.h"

#include <string.h>

#include "core/source/kiln-filling.h"
#include "core/source/kiln-kernel-names.h"

/* Operands within operands are searched to this depth. */
#define MAX_DEPTH 32

typedef struct
{
  KilnHostFile *file;
  GPtrArray *literals;
  gboolean may_include; /* Only a file that is named like C or C++ includes strings. */
  guint depth;
} Search;

static void search_tokens (Search *self, guint start, guint end);

static void
literal_free (gpointer data)
{
  KilnLiteral *self = data;

  g_strfreev (self->kernels);
  kiln_excerpt_unref (self->excerpt);
  g_free (self);
}

/* Every OpenCL file is asked this, so it stores no tokens, and stops at the first kernel. */
static gboolean
is_opencl_itself (const KilnHostLanguage *language, const char *text)
{
  gboolean has_string = FALSE, follows_kernel = FALSE;
  KilnHostLexer lexer;
  KilnHostToken token;

  kiln_host_lexer_init (&lexer, language, text);
  while ((token = kiln_host_lexer_next (&lexer)).kind != KILN_HOST_END)
    {
      if (follows_kernel && kiln_host_token_is (&token, "void __attribute__"))
        return TRUE;
      follows_kernel =
          token.kind == KILN_HOST_WORD && kiln_host_token_is (&token, "kernel __kernel");
      has_string |= token.kind == KILN_HOST_STRING || token.kind == KILN_HOST_INCLUDE;
    }
  return !has_string;
}

/* A string that is a statement of its own is a comment, or a docstring. */
static gboolean
is_comment (const KilnHostExpression *expression, KilnHostFile *file)
{
  return kiln_host_language_has (file->language, KILN_HOST_LINE_STATEMENTS) &&
         expression->end == expression->start + 1 &&
         (expression->start == 1 ||
          kiln_host_file_is_kind (file, expression->start - 1, KILN_HOST_BREAK)) &&
         kiln_host_file_is_kind (file, expression->end, KILN_HOST_BREAK);
}

/* An #include among declarations brings code, and one in the place of a value brings a string. */
static gboolean
includes_strings (const KilnHostExpression *expression, KilnHostFile *file)
{
  return expression->has_includes &&
         kiln_host_file_is (file, expression->start - 1, "= ( , return");
}

static gboolean
has_doubled_name (GStrv names)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (gsize i = 0; names[i] != NULL; i++)
    if (!g_hash_table_add (seen, names[i]))
      return TRUE;
  return FALSE;
}

static void
search_operands (Search *self, const GArray *operands)
{
  self->depth++;
  for (guint i = 0; i < operands->len && self->depth < MAX_DEPTH; i++)
    search_tokens (self, g_array_index (operands, guint, i),
                   kiln_host_file_skip (self->file, g_array_index (operands, guint, i)));
  self->depth--;
}

/* Returns the token at which to go on looking. */
static guint
read_literal (Search *self, guint start)
{
  KilnHostFile *file = self->file;
  g_auto (KilnHostExpression) expression = { 0 };
  g_auto (GStrv) kernels = NULL;
  const KilnHostToken *last;
  KilnLiteral *literal;
  KilnSpot end;

  if (!kiln_host_expression_read (&expression, file, start))
    return start + 1;

  kernels = kiln_text_dup_kernel_names (kiln_excerpt_get_text (expression.excerpt, NULL));
  if (kernels == NULL && self->may_include && includes_strings (&expression, file))
    kernels = g_new0 (char *, 1);

  if (kernels == NULL || is_comment (&expression, file))
    {
      search_operands (self, expression.hidden);
      return expression.end;
    }

  /* An array that has a kernel twice holds programs to choose from. */
  if (expression.is_array && has_doubled_name (kernels))
    return start + 1;

  kiln_filling_check (&expression, file);
  last = kiln_host_file_get (file, expression.end - 1);
  end = last->origin;
  kiln_spot_advance (&end, last->end);

  literal = g_new (KilnLiteral, 1);
  *literal = (KilnLiteral){
    .first_line = kiln_host_file_get (file, start)->origin.line,
    .last_line = end.line,
    .kernels = g_steal_pointer (&kernels),
    .excerpt = g_steal_pointer (&expression.excerpt),
    .flaw = expression.flaw,
  };
  g_ptr_array_add (self->literals, literal);
  return expression.end;
}

static void
search_tokens (Search *self, guint start, guint end)
{
  while (start < end)
    start = read_literal (self, start);
}

GPtrArray *
kiln_literals_find (const char *path, const char *text)
{
  const KilnHostLanguage *named = kiln_host_language_find (path);
  const KilnHostLanguage *language = named != NULL ? named : kiln_host_language_get_cpp ();
  GPtrArray *literals = g_ptr_array_new_with_free_func (literal_free);
  g_autoptr (KilnHostFile) file = NULL;
  g_autoptr (GBytes) copy = NULL;

  if ((named == NULL && strstr (text, "kernel") == NULL) ||
      (kiln_host_language_has (language, KILN_HOST_PREPROCESSED) &&
       is_opencl_itself (language, text)))
    return literals;

  copy = g_bytes_new (text, strlen (text) + 1);
  file = kiln_host_file_new (language, copy);
  search_tokens (&(Search){ file, literals, named != NULL }, 1, file->tokens->len);
  return literals;
}
