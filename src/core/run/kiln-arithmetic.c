#include "config.h"

#include "core/run/kiln-arithmetic.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/run/kiln-setup.h"
#include "core/source/kiln-lexer.h"

#define MAX_NESTING 64
#define MAX_EXPANSIONS 1000

typedef struct
{
  const KilnToken *next;
  const char *problem; /* @problem is translated, and only the first one counts. */
  guint nesting;
} Parser;

static const struct
{
  const char *sign;
  guint precedence;
} operators[] = {
  { "<<", 1 }, { ">>", 1 }, { "+", 2 }, { "-", 2 }, { "*", 3 }, { "/", 3 }, { "%", 3 },
};

static const char *
find_macro (const KilnOptions *options, const char *name)
{
  for (guint i = kiln_options_get_length (options); i-- > 0;)
    {
      const KilnOption *option = kiln_options_get (options, i);
      g_autofree char *macro = kiln_option_dup_macro_name (option);
      const char *rest;

      if (g_strcmp0 (macro, name) != 0)
        continue;

      rest = option->value + strlen (name);
      if (option->kind == KILN_OPTION_UNDEFINE || *rest == '(')
        return NULL;
      return *rest == '=' ? rest + 1 : "1";
    }
  return NULL;
}

/* @budget ends the expansion of macros that name each other. */
static void
expand (GString *result, const char *text, const KilnOptions *options, guint *budget)
{
  g_autofree KilnToken *tokens = kiln_tokenize (text, FALSE);

  for (const KilnToken *token = tokens; token->kind != KILN_TOKEN_END; token++)
    {
      const char *body =
          token->kind == KILN_TOKEN_NAME && *budget > 0 ? find_macro (options, token->text) : NULL;

      if (token->spaced)
        g_string_append_c (result, ' ');
      if (body == NULL)
        g_string_append (result, token->text);
      else
        {
          --*budget;
          expand (result, body, options, budget);
        }
    }
}

char *
kiln_arithmetic_expand (const char *text, const KilnOptions *options)
{
  g_autofree char *line = g_strdelimit (g_strdup (text), "\n", ' ');
  GString *result = g_string_new (NULL);
  guint budget = MAX_EXPANSIONS;

  expand (result, line, options, &budget);
  return g_string_free (result, FALSE);
}

static gint64
fail (Parser *self, const char *problem)
{
  if (self->problem == NULL)
    self->problem = problem;
  return 0;
}

static gint64
apply (Parser *self, char sign, gint64 a, gint64 b)
{
  gint64 result = 0;
  gboolean overflows;

  if ((sign == '/' || sign == '%') && b == 0)
    return fail (self, _ ("it divides by zero"));

  if (sign == '+')
    overflows = __builtin_add_overflow (a, b, &result);
  else if (sign == '-')
    overflows = __builtin_sub_overflow (a, b, &result);
  else if (sign == '*')
    overflows = __builtin_mul_overflow (a, b, &result);
  else if (sign == '<')
    overflows = b < 0 || b > 62 || __builtin_mul_overflow (a, (gint64) 1 << b, &result);
  else if (sign == '>')
    result = (overflows = b < 0 || b > 63) ? 0 : a >> b;
  else if (!(overflows = a == G_MININT64 && b == -1))
    result = sign == '/' ? a / b : a % b;
  return overflows ? fail (self, _ ("it is too large")) : result;
}

static gint64 parse_operations (Parser *self, guint least_precedence);

static gint64
parse_operand (Parser *self)
{
  const KilnToken *token = self->next;
  gint64 value = 0;

  if (token->kind == KILN_TOKEN_END || self->nesting == MAX_NESTING)
    return fail (self, _ ("a number is missing"));

  self->next++;
  self->nesting++;
  if (kiln_token_is (token, "-") || kiln_token_is (token, "+"))
    value = apply (self, token->text[0], 0, parse_operand (self));
  else if (kiln_token_is (token, "("))
    {
      value = parse_operations (self, 0);
      if (kiln_token_is (self->next, ")"))
        self->next++;
      else
        fail (self, _ ("a bracket is not closed"));
    }
  else if (!kiln_scalar_parse (KILN_SCALAR_LONG, token->text, &value, NULL))
    fail (self, _ ("it takes whole numbers of at most 18 digits"));
  self->nesting--;
  return value;
}

static guint
get_precedence (const KilnToken *token)
{
  for (gsize i = 0; i < G_N_ELEMENTS (operators); i++)
    if (kiln_token_is (token, operators[i].sign))
      return operators[i].precedence;
  return 0;
}

static gint64
parse_operations (Parser *self, guint least_precedence)
{
  gint64 value = parse_operand (self);

  for (guint precedence; (precedence = get_precedence (self->next)) > least_precedence;)
    {
      char sign = self->next++->text[0];

      value = apply (self, sign, value, parse_operations (self, precedence));
    }
  return value;
}

gboolean
kiln_arithmetic_evaluate (const char *text,
                          const KilnOptions *options,
                          gint64 *value,
                          GError **error)
{
  g_autofree char *expanded = kiln_arithmetic_expand (text, options);
  g_autofree KilnToken *tokens = kiln_tokenize (expanded, FALSE);
  Parser parser = { tokens };

  for (const KilnToken *token = tokens; token->kind != KILN_TOKEN_END; token++)
    if (token->kind == KILN_TOKEN_NAME)
      {
        g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                     _ ("“%s” is no number, and no -D option makes it one"), token->text);
        return FALSE;
      }

  *value = parse_operations (&parser, 0);
  if (parser.next->kind != KILN_TOKEN_END)
    fail (&parser, _ ("it takes only + - * / % << >> between numbers"));
  if (parser.problem != NULL)
    /* Translators: arithmetic such as “N/0”, and what is wrong with it */
    g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP, _ ("cannot work out “%s”: %s"), text,
                 parser.problem);
  return parser.problem == NULL;
}

guint
kiln_arithmetic_read_sizes (const char *text,
                            const KilnOptions *options,
                            guint64 sizes[3],
                            GError **error)
{
  gboolean has_crosses = g_regex_match_simple ("^[1-9]\\d*(x\\d+)+$", text, 0, 0);
  g_auto (GStrv) parts = g_strsplit (text, has_crosses ? "x" : ",", -1);
  guint count = g_strv_length (parts);
  gint64 product = 1;

  if (count < 1 || count > 3)
    {
      g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                   _ ("“%s” is not one, two or three sizes with commas"), text);
      return 0;
    }

  for (guint i = 0; i < 3; i++)
    {
      gint64 size = 1;

      if (i < count && !kiln_arithmetic_evaluate (parts[i], options, &size, error))
        return 0;
      if (size < 1 || __builtin_mul_overflow (product, size, &product))
        {
          g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                       size < 1 ? _ ("“%s” is too small: a size is at least 1")
                                : _ ("“%s” is too large"),
                       text);
          return 0;
        }
      sizes[i] = size;
    }
  return count;
}

char *
kiln_sizes_to_string (const guint64 *sizes, guint n_sizes, const char *separator)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < n_sizes; i++)
    g_string_append_printf (text, "%s%" G_GUINT64_FORMAT, i > 0 ? separator : "", sizes[i]);
  return g_string_free (text, FALSE);
}
