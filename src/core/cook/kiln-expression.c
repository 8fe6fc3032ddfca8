#include "core/cook/kiln-expression.h"

#include <errno.h>
#include <string.h>

#define MAX_NESTING 256
#define MAX_KEY_TOKENS 32

typedef struct
{
  gboolean known;
  guint64 number;
  gboolean is_unsigned;

  /* These fields describe a value that is not known. */
  KilnCondition truth; /* @truth is NULL until it is asked for. */
  const KilnToken *first, *end;
} Value;

typedef struct
{
  KilnMacros *macros;
  KilnLogic *logic;
  const KilnToken *next;
  guint nesting;
  gboolean malformed;
} Parser;

typedef enum
{
  OP_OR,
  OP_AND,
  OP_BIT_OR,
  OP_BIT_XOR,
  OP_BIT_AND,
  OP_EQUAL,
  OP_UNEQUAL,
  OP_LESS,
  OP_GREATER,
  OP_AT_MOST,
  OP_AT_LEAST,
  OP_LEFT,
  OP_RIGHT,
  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_REMAINDER,
  N_OPERATORS,
} Operator;

static const struct
{
  const char *sign;
  guint precedence;
} operators[N_OPERATORS] = {
  { "||", 1 }, { "&&", 2 }, { "|", 3 }, { "^", 4 },  { "&", 5 },  { "==", 6 },
  { "!=", 6 }, { "<", 7 },  { ">", 7 }, { "<=", 7 }, { ">=", 7 }, { "<<", 8 },
  { ">>", 8 }, { "+", 9 },  { "-", 9 }, { "*", 10 }, { "/", 10 }, { "%", 10 },
};

static const Value unknown_value = { FALSE };

static Value parse_conditional (Parser *self);

static gboolean
accept_sign (Parser *self, const char *sign)
{
  gboolean found = kiln_token_is (self->next, sign);

  self->next += found;
  return found;
}

static Value
from_number (guint64 number, gboolean is_unsigned)
{
  return (Value){ TRUE, number, is_unsigned };
}

static Value
from_truth (KilnCondition truth)
{
  if (truth == KILN_ALWAYS || truth == KILN_NEVER)
    return from_number (truth == KILN_ALWAYS, FALSE);
  return (Value){ .truth = truth };
}

/* The same test of what comes from outside has the same answer wherever it stands. */
static KilnCondition
get_truth (Parser *self, const Value *value)
{
  g_autoptr (GString) key = NULL;

  if (value->known)
    return value->number != 0 ? KILN_ALWAYS : KILN_NEVER;
  if (value->truth != NULL)
    return value->truth;

  key = g_string_new (NULL);
  for (const KilnToken *token = value->first; token < value->end; token++)
    {
      gboolean is_number = token->kind == KILN_TOKEN_NAME && !token->unknown;

      if (token->changing || kiln_token_is (token, "defined") ||
          token - value->first > MAX_KEY_TOKENS)
        return kiln_logic_new_unknown (self->logic);
      g_string_append_printf (key, "%s%s", key->len > 0 ? " " : "", is_number ? "0" : token->text);
    }
  return kiln_logic_get_unknown (self->logic, key->str);
}

static Value
spanning (Parser *self, Value value, const KilnToken *first)
{
  value.first = first;
  value.end = self->next;
  return value;
}

static Value
read_number (const char *text)
{
  gboolean is_binary = text[0] == '0' && g_ascii_tolower (text[1]) == 'b';
  guint64 number;
  char *suffix;

  errno = 0;
  number = g_ascii_strtoull (is_binary ? text + 2 : text, &suffix, is_binary ? 2 : 0);
  if (errno != 0 || suffix[strspn (suffix, "uUlL")] != '\0')
    return unknown_value;
  return from_number (number, strpbrk (suffix, "uU") != NULL || number > G_MAXINT64);
}

static Value
parse_defined (Parser *self)
{
  gboolean bracketed = accept_sign (self, "(");
  const KilnToken *name = self->next;

  self->malformed |= name->kind != KILN_TOKEN_NAME;
  if (self->malformed)
    return unknown_value;

  self->next++;
  self->malformed |= bracketed && !accept_sign (self, ")");
  return from_truth (kiln_macros_is_defined (self->macros, name->text));
}

/* An unknown name may be a macro that takes arguments, such as __has_builtin. */
static void
skip_arguments (Parser *self)
{
  if (!accept_sign (self, "("))
    return;
  for (int depth = 1; depth > 0 && self->next->kind != KILN_TOKEN_END; self->next++)
    depth += kiln_token_is (self->next, "(") - kiln_token_is (self->next, ")");
}

static Value
parse_primary (Parser *self)
{
  const KilnToken *token = self->next;
  Value value;

  if (accept_sign (self, "defined"))
    return parse_defined (self);
  if (accept_sign (self, "("))
    {
      value = parse_conditional (self);
      self->malformed |= !accept_sign (self, ")");
      return value;
    }

  self->malformed |= token->kind != KILN_TOKEN_NAME && token->kind != KILN_TOKEN_NUMBER &&
                     token->kind != KILN_TOKEN_CHARACTER;
  if (self->malformed)
    return unknown_value;

  self->next++;
  if (token->unknown)
    skip_arguments (self);

  if (token->kind == KILN_TOKEN_NUMBER)
    value = read_number (token->text);
  else if (token->kind == KILN_TOKEN_CHARACTER)
    value = kiln_token_get_character (token) >= 0
                ? from_number (kiln_token_get_character (token), FALSE)
                : unknown_value;
  else
    value = token->unknown ? unknown_value : from_number (0, FALSE);
  return spanning (self, value, token);
}

static Value
parse_unary (Parser *self)
{
  const KilnToken *token = self->next;
  Value value;

  self->malformed |= self->nesting > MAX_NESTING;
  if (self->malformed)
    return unknown_value;

  self->nesting++;
  if (accept_sign (self, "!"))
    {
      value = parse_unary (self);
      value = from_truth (kiln_logic_and_not (self->logic, KILN_ALWAYS, get_truth (self, &value)));
    }
  else if (accept_sign (self, "-") || accept_sign (self, "+") || accept_sign (self, "~"))
    {
      value = parse_unary (self);
      if (token->text[0] != '+')
        value.number = ~value.number + (token->text[0] == '-');
      value.truth = NULL;
      value = spanning (self, value, token);
    }
  else
    {
      value = parse_primary (self);
    }
  self->nesting--;
  return value;
}

static Value
divide (Operator op, guint64 a, guint64 b, gboolean is_unsigned)
{
  if (b == 0 || (!is_unsigned && (gint64) b == -1 && (gint64) a == G_MININT64))
    return unknown_value;
  if (is_unsigned)
    return from_number (op == OP_DIVIDE ? a / b : a % b, TRUE);
  return from_number (op == OP_DIVIDE ? (gint64) a / (gint64) b : (gint64) a % (gint64) b, FALSE);
}

static Value
calculate (Operator op, const Value *left, const Value *right)
{
  gboolean is_unsigned = left->is_unsigned || right->is_unsigned;
  guint64 a = left->number, b = right->number;
  gboolean less = is_unsigned ? a < b : (gint64) a < (gint64) b;

  switch (op)
    {
    case OP_BIT_OR:
      return from_number (a | b, is_unsigned);
    case OP_BIT_XOR:
      return from_number (a ^ b, is_unsigned);
    case OP_BIT_AND:
      return from_number (a & b, is_unsigned);
    case OP_EQUAL:
      return from_number (a == b, FALSE);
    case OP_UNEQUAL:
      return from_number (a != b, FALSE);
    case OP_LESS:
      return from_number (less, FALSE);
    case OP_GREATER:
      return from_number (!less && a != b, FALSE);
    case OP_AT_MOST:
      return from_number (less || a == b, FALSE);
    case OP_AT_LEAST:
      return from_number (!less, FALSE);
    case OP_LEFT:
      return b < 64 ? from_number (a << b, left->is_unsigned) : unknown_value;
    case OP_RIGHT:
      return b < 64 ? from_number (left->is_unsigned ? a >> b : (guint64) ((gint64) a >> b),
                                   left->is_unsigned)
                    : unknown_value;
    case OP_ADD:
      return from_number (a + b, is_unsigned);
    case OP_SUBTRACT:
      return from_number (a - b, is_unsigned);
    case OP_MULTIPLY:
      return from_number (a * b, is_unsigned);
    default:
      return divide (op, a, b, is_unsigned);
    }
}

static Value
parse_binary (Parser *self, guint precedence)
{
  const KilnToken *first = self->next;
  Value left = parse_unary (self);

  while (!self->malformed)
    {
      Operator op = 0;
      Value right;

      while (op < N_OPERATORS && !kiln_token_is (self->next, operators[op].sign))
        op++;
      if (op == N_OPERATORS || operators[op].precedence < precedence)
        break;

      self->next++;
      right = parse_binary (self, operators[op].precedence + 1);
      if (op == OP_OR || op == OP_AND)
        {
          KilnCondition a = get_truth (self, &left);
          KilnCondition b = get_truth (self, &right);

          left = from_truth (op == OP_OR ? kiln_logic_or (self->logic, a, b)
                                         : kiln_logic_and (self->logic, a, b));
        }
      else
        {
          left = spanning (
              self, left.known && right.known ? calculate (op, &left, &right) : unknown_value,
              first);
        }
    }
  return left;
}

static Value
parse_conditional (Parser *self)
{
  const KilnToken *first = self->next;
  Value test = parse_binary (self, 1);
  Value then, otherwise;

  if (self->malformed || !accept_sign (self, "?"))
    return test;

  self->nesting++;
  then = parse_conditional (self);
  self->malformed |= !accept_sign (self, ":");
  otherwise = parse_conditional (self);
  self->nesting--;

  /* Even the value that is not chosen decides whether the result is unsigned. */
  if (!test.known || !then.known || !otherwise.known)
    return spanning (self, unknown_value, first);
  return from_number (test.number != 0 ? then.number : otherwise.number,
                      then.is_unsigned || otherwise.is_unsigned);
}

KilnCondition
kiln_expression_evaluate (KilnMacros *macros, const KilnToken *tokens)
{
  Parser self = { macros, kiln_macros_get_logic (macros), tokens };
  Value value = parse_conditional (&self);

  return self.malformed || self.next->kind != KILN_TOKEN_END ? NULL : get_truth (&self, &value);
}
