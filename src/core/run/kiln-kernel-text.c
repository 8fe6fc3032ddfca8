#include "core/run/kiln-kernel-text.h"

#include <string.h>

#include "core/cook/kiln-cooked-private.h"
#include "core/cook/kiln-kernel-place.h"
#include "core/kiln-memory.h"
#include "core/source/kiln-lexer.h"
#include "core/source/kiln-text.h"

static const char *const qualifiers[] = {
  "global",   "local",     "constant",   "private",    "const", "volatile",
  "restrict", "read_only", "write_only", "read_write", NULL,
};

static const char *const type_prefixes[] = {
  "unsigned", "signed", "struct", "union", "enum", NULL
};

static const char *const id_functions[] = { "get_global_id", "get_local_id", "get_group_id", NULL };

static const char *const group_words[] = {
  "barrier", "work_group_barrier", "get_local_id", "get_group_id", "get_local_size", NULL,
};

/* Adds the bracketed group at @p to @tokens, less its attributes, and returns its end. */
static const char *
read_group (const char *p, GPtrArray *tokens)
{
  int depth = 0;

  do
    {
      const char *start = kiln_lexer_skip_attributes (p);

      p = kiln_lexer_skip_piece (start);
      depth += (*start == '(' || *start == '{') - (*start == ')' || *start == '}');
      g_ptr_array_add (tokens, g_strndup (start, p - start));
    }
  while (depth > 0 && *p != '\0');
  return p;
}

/* Reads the parameter list of the kernel @name into @tokens. Returns what follows the list, or
 * NULL. */
static const char *
read_parameter_list (KilnCooked *cooked, const char *name, GPtrArray *tokens)
{
  g_autoptr (KilnDiagnostic) place = kiln_diagnostic_new (KILN_SEVERITY_NOTE, "");
  const char *line;
  gsize length;

  kiln_cooked_place_at_kernel (cooked, name, place);
  line = kiln_cooked_get_line (cooked, place->cooked_line, &length);
  return line != NULL ? read_group (line + place->cooked_column - 1 + strlen (name), tokens) : NULL;
}

static gboolean
are_same_tokens (GPtrArray *a, GPtrArray *b)
{
  for (guint i = 0; a->len == b->len && i < a->len; i++)
    if (!g_str_equal (a->pdata[i], b->pdata[i]))
      return FALSE;
  return a->len == b->len;
}

/* Returns whether the text at @p defines the kernel again with other @parameters, as an #else
 * may. */
static gboolean
is_defined_otherwise (const char *p, const char *name, GPtrArray *parameters)
{
  gboolean follows_name = FALSE, follows_other_list = FALSE;

  while (*p != '\0')
    {
      g_autoptr (GPtrArray) group = g_ptr_array_new_with_free_func (g_free);
      const char *first;

      p = read_group (p, group);
      first = group->pdata[0];
      if (follows_other_list && *first == '{')
        return TRUE;
      follows_other_list = follows_name && *first == '(' && !are_same_tokens (group, parameters);
      follows_name = g_str_equal (first, name);
    }
  return FALSE;
}

static const char *
strip_underscores (const char *word)
{
  return g_str_has_prefix (word, "__") ? word + 2 : word;
}

/* @words lie between two commas. The type is the last word before the name that is no qualifier. */
static void
read_declaration (KilnParameter *parameter, char **words, guint count)
{
  g_autoptr (GString) type = g_string_new (NULL);
  gboolean after_star = FALSE;
  guint end = 0;

  while (end < count && !g_str_equal (words[end], parameter->name))
    end++;
  if (end == count)
    return;

  for (guint i = 0; i < end; i++)
    {
      const char *word = strip_underscores (words[i]);

      after_star |= *word == '*';
      if (!after_star && (g_str_equal (word, "const") || g_str_equal (word, "read_only")))
        parameter->is_read_only = TRUE;
      if (after_star || g_strv_contains (qualifiers, word))
        continue;

      if (g_strv_contains (type_prefixes, type->str) || g_str_has_suffix (type->str, "long") ||
          g_str_has_suffix (type->str, "short"))
        g_string_append_printf (type, " %s", words[i]);
      else
        g_string_assign (type, words[i]);
    }

  /* Without a star, a buffer's type is a typedef of the pointer, and says nothing of elements. */
  if (kiln_lexer_is_word_char (type->str[0]) &&
      (after_star || parameter->kind == KILN_PARAMETER_VALUE ||
       g_str_has_prefix (type->str, "image") || (end + 1 < count && *words[end + 1] == '[')))
    {
      kiln_take_string (&parameter->type_name, g_strdup (type->str));
      kiln_parameter_take_type (parameter, type->str);
    }
}

/* Reads a parameter of which the driver has told nothing, so that its index has served as its
 * name. */
static void
read_name_and_space (KilnParameter *parameter, char **words, guint count)
{
  for (guint i = 0; i < count && *words[i] != '['; i++)
    {
      const char *word = strip_underscores (words[i]);

      if (g_str_equal (word, "local"))
        parameter->kind = KILN_PARAMETER_LOCAL;
      else if (g_str_equal (word, "global"))
        parameter->kind = KILN_PARAMETER_BUFFER;
      else if (g_str_equal (word, "constant"))
        {
          parameter->kind = KILN_PARAMETER_BUFFER;
          parameter->is_constant = parameter->is_read_only = TRUE;
        }
      else if (kiln_lexer_is_word_char (*word))
        {
          kiln_take_string (&parameter->name, g_strdup (words[i]));
        }
    }
}

static void
read_parameters (KilnSignature *signature, GPtrArray *tokens)
{
  char **words = (char **) tokens->pdata;
  guint start = 1, index = 0;

  /* Which branch the driver took is not known. */
  if (g_ptr_array_find_with_equal_func (tokens, "#", g_str_equal, NULL))
    return;

  for (guint i = 1; i < tokens->len && index < signature->n_parameters; i++)
    if (*words[i] == ',' || i == tokens->len - 1)
      {
        if (g_ascii_isdigit (*signature->parameters[index].name))
          read_name_and_space (&signature->parameters[index], words + start, i - start);
        if (*signature->parameters[index].type_name == '\0')
          read_declaration (&signature->parameters[index], words + start, i - start);
        start = i + 1;
        index++;
      }
}

static void
read_image_call (KilnSignature *signature, const char *function, const char *image)
{
  guint index;

  if (!kiln_signature_find (signature, image, &index, NULL) ||
      signature->parameters[index].kind != KILN_PARAMETER_IMAGE)
    return;
  if (g_str_has_suffix (function, "_imageui"))
    signature->parameters[index].type.scalar = KILN_SCALAR_UINT;
  else if (g_str_has_suffix (function, "_imagei"))
    signature->parameters[index].type.scalar = KILN_SCALAR_INT;
}

static void
read_body (KilnSignature *signature, GPtrArray *tokens)
{
  char **words = (char **) tokens->pdata;

  for (guint i = 0; i + 2 < tokens->len; i++)
    {
      const char *operand = words[i + 2];

      if (*words[i + 1] != '(')
        continue;
      if (g_strv_contains (id_functions, words[i]) && (*operand == '1' || *operand == '2'))
        signature->n_dimensions = MAX (signature->n_dimensions, *operand - '0' + 1U);
      if (strstr (words[i], "_image") != NULL)
        read_image_call (signature, words[i], operand);
      signature->uses_groups |= g_strv_contains (group_words, words[i]);
    }
}

static gboolean
lacks_a_type (const KilnSignature *signature)
{
  for (guint i = 0; i < signature->n_parameters; i++)
    if (*signature->parameters[i].type_name == '\0')
      return TRUE;
  return FALSE;
}

void
kiln_kernel_text_read (KilnCooked *cooked, KilnSignature *signature)
{
  g_autoptr (GPtrArray) parameters = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) body = g_ptr_array_new_with_free_func (g_free);
  const char *rest = read_parameter_list (cooked, signature->name, parameters);

  if (rest == NULL)
    return;

  signature->offset = rest - (const char *) g_bytes_get_data (kiln_cooked_get_text (cooked), NULL);
  if (lacks_a_type (signature) && (strstr (rest, signature->name) == NULL ||
                                   !is_defined_otherwise (rest, signature->name, parameters)))
    read_parameters (signature, parameters);
  read_group (rest, body);
  read_body (signature, body);
}

KilnBodyStart
kiln_kernel_text_find_body (KilnCooked *cooked, const char *name)
{
  const char *text = g_bytes_get_data (kiln_cooked_get_text (cooked), NULL);
  g_autoptr (GPtrArray) tokens = g_ptr_array_new_with_free_func (g_free);
  const char *p = read_parameter_list (cooked, name, tokens);
  KilnBodyStart start = { 0 };
  gsize length;

  if (p == NULL)
    return start;

  p = kiln_lexer_skip_attributes (p);
  start.offset = p + 1 - text;
  start.cooked_line = kiln_text_count_lines (text, start.offset) + 1;
  start.column = p + 2 - kiln_cooked_get_line (cooked, start.cooked_line, &length);
  return start;
}
