/* Each read_ function tries one form at the reader's place, and on success moves past it. Only
 * read_operand() puts the reader back after a failure. */

#include "core/source/kiln-host-expression.h"

#include <string.h>

/* These limits keep the work in step with the length of the file. */
#define MAX_DEPTH 6
#define MAX_PATH_LENGTH 4

/* No function or macro has one of these names. */
#define KEYWORDS "return co_return yield else do case in and or extern"

typedef enum
{
  PART_STRING,
  PART_UNKNOWN,
  PART_SEPARATOR,
} PartKind;

typedef struct
{
  PartKind kind;
  guint token;     /* The part stands at @token. */
  guint separator; /* A PART_SEPARATOR has the value of this string. */
} Part;

typedef struct
{
  KilnHostFile *file;
  GArray *parts;
  guint at;
  guint depth;
  gboolean is_array;
  GArray *hidden;
} Reader;

static gboolean read_sum (Reader *self);

static gboolean
sees (Reader *self, int ahead, const char *list)
{
  return kiln_host_file_is (self->file, self->at + ahead, list);
}

static gboolean
sees_kind (Reader *self, int ahead, KilnHostTokenKind kind)
{
  return kiln_host_file_is_kind (self->file, self->at + ahead, kind);
}

static gboolean
sees_name (Reader *self, int ahead)
{
  return sees_kind (self, ahead, KILN_HOST_WORD) && !sees (self, ahead, KEYWORDS);
}

static gboolean
sees_string (Reader *self, int ahead)
{
  return sees_kind (self, ahead, KILN_HOST_STRING) || sees_kind (self, ahead, KILN_HOST_INCLUDE);
}

static gboolean
has (Reader *self, KilnHostTraits trait)
{
  return kiln_host_language_has (self->file->language, trait);
}

/* Passes over a token, or over brackets and all in them. */
static void
skip (Reader *self)
{
  guint next = kiln_host_file_skip (self->file, self->at);

  if (kiln_host_file_mentions_kernel (self->file, self->at, next))
    g_array_append_val (self->hidden, self->at);
  self->at = next;
}

static void
add_part (Reader *self, PartKind kind, guint token, guint separator)
{
  g_array_append_vals (self->parts, &(Part){ kind, token, separator }, 1);
}

/* Passes over a variable, a call or the like. */
static void
read_unknown (Reader *self)
{
  add_part (self, PART_UNKNOWN, self->at - sees_kind (self, 0, KILN_HOST_END), 0);
  while (sees_kind (self, 0, KILN_HOST_WORD) || sees (self, 0, ". :: ! & * - > ( ["))
    skip (self);
}

/* A macro or a directive of C may stand among strings. */
static gboolean
read_macro (Reader *self)
{
  guint start = self->at;

  if (!has (self, KILN_HOST_PREPROCESSED))
    return FALSE;

  if (sees_name (self, 0) || sees (self, 0, "#") ||
      (sees_kind (self, 0, KILN_HOST_DIRECTIVE) && sees_string (self, 1)))
    self->at++;
  if (self->at > start && sees (self, 0, "("))
    skip (self);
  if (self->at > start)
    add_part (self, PART_UNKNOWN, start, 0);
  return self->at > start;
}

static gboolean
read_strings (Reader *self)
{
  if (!sees_string (self, 0))
    return FALSE;

  if (has (self, KILN_HOST_PREPROCESSED) && sees_name (self, -1) &&
      !sees_kind (self, -2, KILN_HOST_DIRECTIVE))
    add_part (self, PART_UNKNOWN, self->at - 1, 0);

  do
    {
      add_part (self, PART_STRING, self->at++, 0);
      while (read_macro (self))
        ;
    }
  while (has (self, KILN_HOST_ADJACENT_STRINGS) && sees_string (self, 0));
  return TRUE;
}

/* An array of strings often ends in a null pointer, which adds nothing to the text. */
static void
skip_terminator (Reader *self, guint closer)
{
  guint at = self->at;

  /* This passes over a cast. */
  if (sees (self, 0, "("))
    at = kiln_host_file_skip (self->file, at);
  if (kiln_host_file_is (self->file, at, "NULL nullptr 0 0L") &&
      at + 1 + kiln_host_file_is (self->file, at + 1, ",") == closer)
    self->at = closer;
}

/* Reads the items up to the partner of @bracket. @separator is the string between them, or 0. */
static gboolean
read_items (Reader *self, guint bracket, guint separator)
{
  guint closer = kiln_host_file_skip (self->file, bracket) - 1;
  gboolean has_string = FALSE;

  while (self->at < closer)
    {
      has_string |= read_sum (self);
      if (self->at < closer && !sees (self, 0, ","))
        add_part (self, PART_UNKNOWN, self->at, 0);
      while (self->at < closer && !sees (self, 0, ","))
        skip (self);

      if (separator != 0 && self->at + 1 < closer)
        add_part (self, PART_SEPARATOR, self->at, separator);
      self->at++;
      if (has (self, KILN_HOST_PREPROCESSED))
        skip_terminator (self, closer);
    }
  self->at = closer + 1;
  return has_string;
}

/* This reads "\n".join ([...]) of Python. */
static gboolean
read_join_method (Reader *self)
{
  guint separator = self->at;

  self->at += 5;
  if (!read_items (self, self->at - 1, separator) || !sees (self, 0, ")"))
    return FALSE;
  self->at++;
  return TRUE;
}

/* This reads the brackets of a call or of a group, with one text in them. */
static gboolean
read_bracketed (Reader *self)
{
  guint after = kiln_host_file_skip (self->file, self->at++);

  return read_sum (self) && ++self->at == after;
}

static gboolean
read_call (Reader *self)
{
  const KilnHostLanguage *language = self->file->language;
  guint name;

  for (guint i = 1; i < MAX_PATH_LENGTH && sees (self, 1, ". ::") && sees_name (self, 2); i++)
    self->at += 2;
  name = self->at;
  self->at += sees (self, 1, "!") ? 2 : 1;
  if (!sees (self, 0, "( {"))
    return FALSE;

  if (kiln_host_file_is (self->file, name, language->keepers))
    return read_bracketed (self);
  if (kiln_host_file_is (self->file, name, language->joiners))
    return read_items (self, self->at++, 0);

  /* This is String.join ("\n", ...) of Java. */
  if (!kiln_host_file_is (self->file, name, "join") ||
      !kiln_host_file_is (self->file, name - 2, "String") ||
      !sees_kind (self, 1, KILN_HOST_STRING) || !sees (self, 2, ","))
    return FALSE;
  self->at += 3;
  return read_items (self, self->at - 3, self->at - 2);
}

/* Other braces may hold a struct, whose strings have nothing to do with each other. */
static gboolean
sees_array (Reader *self)
{
  return has (self, KILN_HOST_STRING_ARRAYS) && sees (self, 0, "{") &&
         (sees (self, sees (self, -1, "=") ? -2 : -1, "]") ||
          sees_kind (self, 1, KILN_HOST_INCLUDE) || (sees (self, -1, "=") && sees (self, -3, "]")));
}

static gboolean
read_primary (Reader *self)
{
  if (sees_kind (self, 0, KILN_HOST_STRING) && sees (self, 1, ".") && sees (self, 2, "join") &&
      sees (self, 3, "(") && sees (self, 4, "[ ("))
    return read_join_method (self);
  if (sees_name (self, 0))
    return read_call (self);
  if (sees (self, 0, "("))
    return !sees_name (self, -1) && !sees (self, -1, ") ] ! >") && read_bracketed (self);
  if (sees_array (self))
    {
      self->is_array = TRUE;
      return read_items (self, self->at++, 0);
    }
  return read_strings (self);
}

static gboolean
read_operand (Reader *self)
{
  guint start = self->at, n_parts = self->parts->len, n_hidden = self->hidden->len;
  gboolean is_read = ++self->depth <= MAX_DEPTH && read_primary (self);

  self->depth--;
  if (!is_read)
    {
      self->at = start;
      g_array_set_size (self->parts, n_parts);
      g_array_set_size (self->hidden, n_hidden);
      return FALSE;
    }

  while (sees (self, 0, ".") && sees (self, 1, self->file->language->keepers) &&
         sees (self, 2, "("))
    self->at = kiln_host_file_skip (self->file, self->at + 2);
  return TRUE;
}

static gboolean
read_sum (Reader *self)
{
  if (!read_operand (self))
    return FALSE;

  while (sees (self, 0, "+ <<"))
    {
      self->at++;
      if (!read_operand (self))
        read_unknown (self);
    }
  return TRUE;
}

static void
add_separator (KilnHostExpression *self, KilnHostFile *file, const Part *part)
{
  const KilnHostToken *token = kiln_host_file_get (file, part->separator);
  g_autoptr (KilnExcerpt) separator = kiln_excerpt_new (file->text, &token->origin);
  const char *text;
  gsize length;

  kiln_host_string_decode (file->language, token, separator, &self->flaw);
  text = kiln_excerpt_get_text (separator, &length);
  kiln_excerpt_put (self->excerpt, kiln_host_file_get (file, part->token)->start, text, length);
}

/* The #include stays one, on a line of its own, and the cooker then unwraps its file. */
static void
add_include (KilnHostExpression *self, const KilnHostToken *token)
{
  gsize length;
  const char *text = kiln_excerpt_get_text (self->excerpt, &length);

  if (length > 0 && text[length - 1] != '\n')
    kiln_excerpt_put (self->excerpt, token->start, "\n", 1);
  kiln_excerpt_copy (self->excerpt, token->start, token->end);
  kiln_excerpt_put (self->excerpt, token->end, "\n", 1);
  self->has_includes = TRUE;
}

static void
add_value (KilnHostExpression *self, KilnHostFile *file, const Part *part)
{
  const KilnHostToken *token = kiln_host_file_get (file, part->token);

  if (part->kind == PART_SEPARATOR)
    {
      add_separator (self, file, part);
    }
  else if (part->kind == PART_UNKNOWN)
    {
      kiln_flaw_set (&self->flaw, token->start, kiln_flaw_describe_joining ());
      kiln_excerpt_put (self->excerpt, token->start, KILN_UNKNOWN_VALUE,
                        strlen (KILN_UNKNOWN_VALUE));
    }
  else if (token->kind == KILN_HOST_INCLUDE)
    {
      add_include (self, token);
    }
  else
    {
      kiln_host_string_decode (file->language, token, self->excerpt, &self->flaw);
    }
}

gboolean
kiln_host_expression_read (KilnHostExpression *self, KilnHostFile *file, guint start)
{
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (Part));
  g_autoptr (GArray) hidden = g_array_new (FALSE, FALSE, sizeof (guint));
  Reader reader = { file, parts, start, .hidden = hidden };

  if (!read_sum (&reader))
    return FALSE;

  *self = (KilnHostExpression){ start, reader.at, reader.is_array,
                                .hidden = g_steal_pointer (&hidden) };
  self->excerpt = kiln_excerpt_new (
      file->text, &kiln_host_file_get (file, g_array_index (parts, Part, 0).token)->origin);
  for (guint i = 0; i < parts->len; i++)
    add_value (self, file, &g_array_index (parts, Part, i));
  return TRUE;
}

void
kiln_host_expression_clear (KilnHostExpression *self)
{
  g_clear_pointer (&self->hidden, g_array_unref);
  g_clear_pointer (&self->excerpt, kiln_excerpt_unref);
}
