#include "config.h"

#include "core/run/kiln-arithmetic.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/run/kiln-setup.h"
#include "core/source/kiln-lexer.h"

#define MAX_NESTING 64
#define MAX_EXPANSIONS 1000

/* A Number is whole or a fraction, as it would be in C. @real has its value in both cases. */
typedef struct
{
  gboolean is_fraction;
  gint64 whole;
  double real;
} Number;

typedef struct
{
  const KilnToken *next;
  gboolean wants_fraction;
  const char *problem; /* @problem is translated, and only the first one counts. */
  guint nesting;
  guint n_skips; /* Inside an operand that && or || skips, a value cannot be at fault. */
} Parser;

/* The operations that take only whole numbers come first. */
typedef enum
{
  BIT_OR,
  BIT_XOR,
  BIT_AND,
  SHIFT_LEFT,
  SHIFT_RIGHT,
  REMAINDER,
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  ROUND_UP,
  OR,
  AND,
  EQUAL,
  UNEQUAL,
  LESS,
  AT_MOST,
  GREATER,
  AT_LEAST,
  MINIMUM,
  MAXIMUM,
  N_OPERATIONS,
} Operation;

/* A function has no precedence. */
static const struct
{
  const char *spelling;
  guint precedence;
} operations[] = {
  [OR] = { "||", 1 },          [AND] = { "&&", 2 },      [BIT_OR] = { "|", 3 },
  [BIT_XOR] = { "^", 4 },      [BIT_AND] = { "&", 5 },   [EQUAL] = { "==", 6 },
  [UNEQUAL] = { "!=", 6 },     [LESS] = { "<", 7 },      [AT_MOST] = { "<=", 7 },
  [GREATER] = { ">", 7 },      [AT_LEAST] = { ">=", 7 }, [SHIFT_LEFT] = { "<<", 8 },
  [SHIFT_RIGHT] = { ">>", 8 }, [ADD] = { "+", 9 },       [SUBTRACT] = { "-", 9 },
  [MULTIPLY] = { "*", 10 },    [DIVIDE] = { "/", 10 },   [REMAINDER] = { "%", 10 },
  [ROUND_UP] = { "roundup" },  [MINIMUM] = { "min" },    [MAXIMUM] = { "max" },
};

/* Returns N_OPERATIONS if the @length bytes at @text spell none. */
static Operation
find_operation (const char *text, gsize length)
{
  Operation operation = 0;

  while (operation < N_OPERATIONS && (strncmp (operations[operation].spelling, text, length) != 0 ||
                                      operations[operation].spelling[length] != '\0'))
    operation++;
  return operation;
}

static Operation
get_operation (const KilnToken *token)
{
  return find_operation (token->text, strlen (token->text));
}

/* Macros */

typedef struct
{
  GArray *tokens;
  GPtrArray *memory;
  guint budget; /* @budget ends the expansion of macros that name each other. */
} Expansion;

static void
expansion_clear (Expansion *self)
{
  g_array_unref (self->tokens);
  g_ptr_array_unref (self->memory);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Expansion, expansion_clear)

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

static void
append_expanded (Expansion *self, const char *text, const KilnOptions *options, gboolean is_body)
{
  KilnToken *tokens = kiln_tokenize (text, FALSE);

  g_ptr_array_add (self->memory, tokens);
  for (KilnToken *token = tokens; token->kind != KILN_TOKEN_END; token++)
    {
      const char *body = token->kind == KILN_TOKEN_NAME && self->budget > 0
                             ? find_macro (options, token->text)
                             : NULL;

      token->from_option = is_body;
      if (body == NULL)
        g_array_append_val (self->tokens, *token);
      else
        {
          guint start = self->tokens->len;

          self->budget--;
          append_expanded (self, body, options, TRUE);

          /* Without the space before the name, "2 N" would be spelt as one number. */
          if (start < self->tokens->len)
            g_array_index (self->tokens, KilnToken, start).spaced |= token->spaced;
        }
    }
}

static Expansion
expand (const char *text, const KilnOptions *options)
{
  g_autofree char *line = g_strdelimit (g_strdup (text), "\n", ' ');
  Expansion self = { g_array_new (FALSE, FALSE, sizeof (KilnToken)),
                     g_ptr_array_new_with_free_func (g_free), MAX_EXPANSIONS };

  append_expanded (&self, line, options, FALSE);
  g_array_append_vals (self.tokens, &(KilnToken){ "", KILN_TOKEN_END }, 1);
  return self;
}

/* The lexer would drop the end of "N//2", which Python's users write for a division. */
static gboolean
has_comment (const char *text)
{
  return strstr (text, "//") != NULL || strstr (text, "/*") != NULL;
}

char *
kiln_arithmetic_expand (const char *text, const KilnOptions *options)
{
  g_auto (Expansion) expansion = expand (text, options);

  /* Such a text stays as it is, so that whoever evaluates it later refuses it. */
  if (has_comment (text))
    return g_strdup (text);
  return kiln_tokens_spell ((KilnToken *) expansion.tokens->data);
}

/* Operations */

static Number
whole (gint64 value)
{
  return (Number){ FALSE, value, (double) value };
}

static Number
fraction (double value)
{
  return (Number){ TRUE, 0, value };
}

static gboolean
make_whole (Number *number)
{
  if (number->is_fraction && number->real == trunc (number->real) && fabs (number->real) < 0x1p63)
    *number = whole ((gint64) number->real);
  return !number->is_fraction;
}

static Number
fail (Parser *self, const char *problem)
{
  if (self->problem == NULL)
    self->problem = problem;
  return whole (0);
}

static Number
fail_unless_skipped (Parser *self, const char *problem)
{
  return self->n_skips > 0 ? whole (0) : fail (self, problem);
}

/* Returns whether the result fits. */
static gboolean
apply_to_wholes (Operation operation, gint64 a, gint64 b, gint64 *result)
{
  switch ((int) operation)
    {
    case ADD:
      return !__builtin_add_overflow (a, b, result);
    case SUBTRACT:
      return !__builtin_sub_overflow (a, b, result);
    case MULTIPLY:
      return !__builtin_mul_overflow (a, b, result);
    case ROUND_UP:
      return !__builtin_mul_overflow (a / b + (a % b > 0), b, result);
    case SHIFT_LEFT:
      return b >= 0 && b <= 62 && !__builtin_mul_overflow (a, (gint64) 1 << b, result);
    case SHIFT_RIGHT:
      *result = a >> CLAMP (b, 0, 63);
      return b >= 0 && b <= 63;
    case DIVIDE:
    case REMAINDER:
      if (a == G_MININT64 && b == -1)
        return FALSE;
      *result = operation == DIVIDE ? a / b : a % b;
      return TRUE;
    default:
      *result = operation == BIT_OR ? a | b : operation == BIT_XOR ? a ^ b : a & b;
      return TRUE;
    }
}

static double
apply_to_fractions (Operation operation, double a, double b)
{
  switch ((int) operation)
    {
    case ADD:
      return a + b;
    case SUBTRACT:
      return a - b;
    case MULTIPLY:
      return a * b;
    case DIVIDE:
      return a / b;
    default:
      return ceil (a / b) * b;
    }
}

static Number
compare (Operation operation, Number a, Number b)
{
  gboolean are_whole = !a.is_fraction && !b.is_fraction;
  gboolean is_less = are_whole ? a.whole < b.whole : a.real < b.real;
  gboolean is_greater = are_whole ? a.whole > b.whole : a.real > b.real;

  switch ((int) operation)
    {
    case OR:
      return whole (a.real != 0 || b.real != 0);
    case AND:
      return whole (a.real != 0 && b.real != 0);
    case EQUAL:
    case UNEQUAL:
      return whole ((is_less || is_greater) == (operation == UNEQUAL));
    case LESS:
    case AT_LEAST:
      return whole (is_less == (operation == LESS));
    case GREATER:
    case AT_MOST:
      return whole (is_greater == (operation == GREATER));
    default:
      return is_less == (operation == MINIMUM) ? a : b;
    }
}

static Number
apply (Parser *self, Operation operation, Number a, Number b)
{
  gint64 result;
  double real;

  if (operation >= OR)
    return compare (operation, a, b);
  if (operation <= REMAINDER && (!make_whole (&a) || !make_whole (&b)))
    return fail_unless_skipped (
        self, _ ("a remainder and the operators on bits take only whole numbers"));
  if ((operation == DIVIDE || operation == REMAINDER) && b.real == 0)
    return fail_unless_skipped (self, _ ("it divides by zero"));
  if (operation == ROUND_UP && b.real <= 0)
    return fail_unless_skipped (self, _ ("the step of roundup must be more than zero"));

  if (!a.is_fraction && !b.is_fraction)
    return apply_to_wholes (operation, a.whole, b.whole, &result)
               ? whole (result)
               : fail_unless_skipped (self, _ ("it is too large"));
  real = apply_to_fractions (operation, a.real, b.real);
  return isfinite (real) ? fraction (real) : fail_unless_skipped (self, _ ("it is too large"));
}

/* Parsing */

static Number parse_operations (Parser *self, guint least_precedence);

static void
expect (Parser *self, const char *sign, const char *problem)
{
  if (kiln_token_is (self->next, sign))
    self->next++;
  else
    fail (self, problem);
}

static Number
parse_literal (Parser *self, const KilnToken *token)
{
  const char *text = token->text;
  gboolean is_hexadecimal = g_ascii_strncasecmp (text, "0x", 2) == 0;
  gint64 value;
  double real;

  if (token->kind != KILN_TOKEN_NUMBER)
    return fail (self, _ ("a number is missing"));

  if (strpbrk (text, is_hexadecimal ? ".pP" : ".eEfF") != NULL)
    {
      Number number = fraction (0);

      if (!kiln_scalar_parse (KILN_SCALAR_DOUBLE, text, &real, NULL))
        return fail (self, _ ("a number is misspelt"));

      /* People write 1e6 for a count. */
      number.real = real;
      if (strchr (text, '.') == NULL && !token->from_option)
        make_whole (&number);
      return number;
    }

  if (!kiln_scalar_parse (KILN_SCALAR_LONG, text, &value, NULL))
    return fail (self, _ ("it takes whole numbers of at most 18 digits"));

  /* A macro must mean what it means to the kernel. */
  if (token->from_option && *text == '0' && !is_hexadecimal)
    value = g_ascii_strtoll (text, NULL, 8);
  return whole (value);
}

static Number
parse_call (Parser *self, Operation function)
{
  const char *problem = _ ("a function takes two numbers in brackets, as in roundup(N, 64)");
  Number a, b;

  expect (self, "(", problem);
  a = parse_operations (self, 0);
  expect (self, ",", problem);
  b = parse_operations (self, 0);
  expect (self, ")", problem);
  return apply (self, function, a, b);
}

static Number
parse_operand (Parser *self)
{
  const KilnToken *token = self->next;
  Number value;

  if (token->kind == KILN_TOKEN_END || self->nesting == MAX_NESTING)
    return fail (self, _ ("a number is missing"));

  self->next++;
  self->nesting++;
  if (kiln_token_is (token, "-") || kiln_token_is (token, "+"))
    value = apply (self, MULTIPLY, whole (*token->text == '-' ? -1 : 1), parse_operand (self));
  else if (kiln_token_is (token, "!"))
    value = whole (parse_operand (self).real == 0);
  else if (token->kind == KILN_TOKEN_NAME)
    value = parse_call (self, get_operation (token));
  else if (kiln_token_is (token, "("))
    {
      value = parse_operations (self, 0);
      expect (self, ")", _ ("a bracket is not closed"));
    }
  else
    value = parse_literal (self, token);
  self->nesting--;
  return value;
}

static Number
parse_operations (Parser *self, guint least_precedence)
{
  Number value = parse_operand (self);
  Operation operation;

  while ((operation = get_operation (self->next)) < N_OPERATIONS &&
         operations[operation].precedence > least_precedence)
    {
      gboolean skips = operation == (value.real != 0 ? OR : AND);
      gboolean is_from_macro = self->next++->from_option;
      Number other;

      self->n_skips += skips;
      other = parse_operations (self, operations[operation].precedence);
      self->n_skips -= skips;

      if (operation == DIVIDE && self->wants_fraction && !is_from_macro)
        value = fraction (value.real);
      value = apply (self, operation, value, other);
    }
  return value;
}

static gboolean
evaluate (const char *text,
          const KilnOptions *options,
          gboolean wants_fraction,
          Number *value,
          GError **error)
{
  g_auto (Expansion) expansion = expand (text, options);
  Parser parser = { (KilnToken *) expansion.tokens->data, wants_fraction };

  for (const KilnToken *token = parser.next; token->kind != KILN_TOKEN_END; token++)
    if (token->kind == KILN_TOKEN_NAME && get_operation (token) == N_OPERATIONS)
      {
        g_set_error (
            error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
            _ ("“%s” is not a number, and neither a -D option nor a plain #define makes it one"),
            token->text);
        return FALSE;
      }

  *value = parse_operations (&parser, 0);
  if (parser.next->kind != KILN_TOKEN_END || has_comment (text))
    fail (&parser, _ ("it takes only operators such as + - * / between numbers"));
  if (!wants_fraction && !make_whole (value))
    fail (&parser, _ ("it is not a whole number"));
  if (parser.problem != NULL)
    /* Translators: arithmetic such as “N/0”, and what is wrong with it */
    g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP, _ ("cannot work out “%s”: %s"), text,
                 parser.problem);
  return parser.problem == NULL;
}

gboolean
kiln_arithmetic_evaluate (const char *text,
                          const KilnOptions *options,
                          gint64 *value,
                          GError **error)
{
  Number number;

  if (!evaluate (text, options, FALSE, &number, error))
    return FALSE;
  *value = number.whole;
  return TRUE;
}

gboolean
kiln_arithmetic_read_scalar (const char *text,
                             const KilnOptions *options,
                             KilnScalar scalar,
                             gpointer value,
                             GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *expanded = NULL;
  Number number;

  if (kiln_scalar_parse (scalar, text, value, &cause))
    return TRUE;
  if (cause->code != KILN_DATA_ERROR_SYNTAX)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }

  /* A macro may hold what arithmetic cannot, such as INFINITY or the largest ulong. Only
   * arithmetic reads octal. */
  expanded = kiln_arithmetic_expand (text, options);
  if (!g_regex_match_simple ("^[-+ ]*0\\d", expanded, 0, 0) &&
      kiln_scalar_parse (scalar, expanded, value, NULL))
    return TRUE;

  if (!evaluate (text, options, kiln_scalar_is_float (scalar), &number, error))
    return FALSE;
  return number.is_fraction
             ? kiln_scalar_convert (scalar, KILN_SCALAR_DOUBLE, &number.real, value, error)
             : kiln_scalar_convert (scalar, KILN_SCALAR_LONG, &number.whole, value, error);
}

/* Lists */

GStrv
kiln_arithmetic_split (const char *text)
{
  g_autoptr (GStrvBuilder) parts = g_strv_builder_new ();
  const char *start = text;

  for (const char *p = text, *end; *text != '\0'; p = end)
    {
      end = kiln_lexer_skip_piece (p);
      if (*p == ',' || *p == '\0')
        {
          g_autofree char *part = g_strndup (start, p - start);

          g_strv_builder_add (parts, part);
          if (*p == '\0')
            break;
          start = end;
        }
      else if (g_ascii_isalpha (*p) && find_operation (p, end - p) < N_OPERATIONS)
        end = kiln_lexer_skip_parentheses (end + strspn (end, " \t"));
    }
  return g_strv_builder_end (parts);
}

/* Reads one, two or three numbers, and returns how many there are, or 0 on an error. */
static guint
read_triple (const char *text, const KilnOptions *options, gint64 numbers[3], GError **error)
{
  gboolean has_crosses = g_regex_match_simple ("^[1-9]\\d*(x\\d+)+$", text, 0, 0);
  g_auto (GStrv) parts = has_crosses ? g_strsplit (text, "x", -1) : kiln_arithmetic_split (text);
  guint count = g_strv_length (parts);

  if (count < 1 || count > 3)
    {
      g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                   _ ("“%s” is not one, two or three sizes with commas"), text);
      return 0;
    }

  for (guint i = 0; i < count; i++)
    if (!kiln_arithmetic_evaluate (parts[i], options, &numbers[i], error))
      return 0;
  return count;
}

guint
kiln_arithmetic_read_sizes (const char *text,
                            const KilnOptions *options,
                            guint64 sizes[3],
                            GError **error)
{
  gint64 numbers[3] = { 1, 1, 1 };
  guint count = read_triple (text, options, numbers, error);
  gint64 product = 1;

  for (guint i = 0; count > 0 && i < 3; i++)
    {
      if (numbers[i] < 1 || __builtin_mul_overflow (product, numbers[i], &product))
        {
          g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                       numbers[i] < 1 ? _ ("“%s” is too small: a size is at least 1")
                                      : _ ("“%s” is too large"),
                       text);
          return 0;
        }
      sizes[i] = numbers[i];
    }
  return count;
}

guint
kiln_arithmetic_read_offsets (const char *text,
                              const KilnOptions *options,
                              guint64 offsets[3],
                              GError **error)
{
  gint64 numbers[3] = { 0 };
  guint count = read_triple (text, options, numbers, error);

  for (guint i = 0; count > 0 && i < 3; i++)
    {
      if (numbers[i] < 0)
        {
          g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                       _ ("“%s” is too small: an offset is at least 0"), text);
          return 0;
        }
      offsets[i] = numbers[i];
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
