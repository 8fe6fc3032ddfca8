#include "config.h"

#include "core/trace/kiln-trace-expression.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/run/kiln-arithmetic.h"
#include "core/trace/kiln-trace-number.h"
#include "core/trace/kiln-trace-variables.h"

#define MAX_NESTING 200

typedef struct
{
  const KilnTrace *trace;
  const KilnTraceStep *frame;
  guint time;
  const char *rest;
  char *expanded; /* After a macro, @rest points into this. */
  guint nesting;
  GError *error; /* After the first error, the parser only finds its way out. */
} Parser;

/* An Operand is a value, which remembers a literal. */
typedef struct
{
  KilnTraceValue value;
  gboolean is_literal;
} Operand;

/* An operator comes before those that start it. */
static const struct
{
  const char *symbol;
  guint precedence;
} operators[] = {
  { "||", 1 }, { "&&", 2 }, { "==", 6 }, { "!=", 6 }, { "<=", 7 }, { ">=", 7 },
  { "<<", 8 }, { ">>", 8 }, { "|", 3 },  { "^", 4 },  { "&", 5 },  { "<", 7 },
  { ">", 7 },  { "+", 9 },  { "-", 9 },  { "*", 10 }, { "/", 10 }, { "%", 10 },
};

#define FACT(name) G_STRUCT_OFFSET (KilnGroupFacts, name)

static const struct
{
  const char *name;
  gboolean is_of_item;
  glong offset;
  guint64 beyond; /* This is the result for a fourth dimension. */
} queries[] = {
  { "get_global_id", TRUE, G_STRUCT_OFFSET (KilnTraceItem, id) },
  { "get_local_id", TRUE, G_STRUCT_OFFSET (KilnTraceItem, local_id) },
  { "get_group_id", FALSE, FACT (group) },
  { "get_global_offset", FALSE, FACT (offset) },
  { "get_global_size", FALSE, FACT (global), 1 },
  { "get_local_size", FALSE, FACT (size), 1 },
  { "get_num_groups", FALSE, FACT (n_groups), 1 },
};

static Operand parse_binary (Parser *self, guint precedence);
static Operand parse_unary (Parser *self);

static Operand
from_number (KilnTraceNumber number)
{
  return (Operand){ kiln_trace_number_to_value (number), number.is_literal };
}

/* This stands for any value of a variable that is not alive, whatever its type. */
static Operand
get_unknown (void)
{
  return from_number ((KilnTraceNumber){ KILN_SCALAR_INT, KILN_CONTENT_UNKNOWN });
}

static gboolean
is_unknown (const Operand *operand)
{
  return operand->value.type == get_unknown ().value.type &&
         operand->value.content == KILN_CONTENT_UNKNOWN;
}

G_GNUC_PRINTF (2, 3)
static Operand
fail (Parser *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (self->error == NULL)
    self->error =
        g_error_new_valist (KILN_TRACE_ERROR, KILN_TRACE_ERROR_EXPRESSION, format, arguments);
  va_end (arguments);
  self->rest = "";
  return get_unknown ();
}

static Operand
fail_here (Parser *self)
{
  return *self->rest == '\0'
             ? fail (self, _ ("The expression ends too early."))
             : fail (self, _ ("The expression makes no sense from “%s” on."), self->rest);
}

static gboolean
peek (Parser *self, const char *symbol)
{
  while (g_ascii_isspace (*self->rest))
    self->rest++;
  return g_str_has_prefix (self->rest, symbol);
}

static gboolean
accept (Parser *self, const char *symbol)
{
  gboolean is_there = peek (self, symbol);

  self->rest += is_there ? strlen (symbol) : 0;
  return is_there;
}

static Operand
parse_enclosed (Parser *self, const char *closer)
{
  Operand inner = parse_binary (self, 1);

  return accept (self, closer) ? inner : fail_here (self);
}

/* Returns "" if no name follows. */
static char *
parse_name (Parser *self)
{
  const char *start;

  peek (self, "");
  for (start = self->rest;
       g_ascii_isalnum (*self->rest) || *self->rest == '_' || (guchar) *self->rest > 127;)
    self->rest++;
  return g_strndup (start, self->rest - start);
}

static KilnTraceNumber
to_number (Parser *self, Operand operand)
{
  KilnTraceNumber number = { KILN_SCALAR_INT, KILN_CONTENT_UNKNOWN };

  if (!kiln_trace_number_load (&number, self->trace, &operand.value))
    fail (self, _ ("A value of type %s is not a number."), operand.value.type->name);
  number.is_literal = operand.is_literal;
  return number;
}

static Operand
parse_call (Parser *self, const char *name)
{
  KilnTraceNumber argument = to_number (self, parse_enclosed (self, ")")), result = argument;
  gsize i = 0;

  while (i < G_N_ELEMENTS (queries) && !g_str_equal (queries[i].name, name))
    i++;

  if (i < G_N_ELEMENTS (queries))
    {
      const guint64 *answers = G_STRUCT_MEMBER_P (
          queries[i].is_of_item ? (gconstpointer) &self->trace->items[self->frame->item]
                                : &self->trace->facts,
          queries[i].offset);

      result = kiln_trace_number_new (KILN_SCALAR_ULONG, argument.bits < 3 ? answers[argument.bits]
                                                                           : queries[i].beyond);
    }
  else if (g_str_equal (name, "isnan"))
    result = kiln_trace_number_new (KILN_SCALAR_INT, isnan (argument.real) != 0);
  else if (g_str_equal (name, "isinf"))
    result = kiln_trace_number_new (KILN_SCALAR_INT, isinf (argument.real) != 0);
  else if (g_str_equal (name, "fabs"))
    result =
        (KilnTraceNumber){ MAX (argument.type, KILN_SCALAR_FLOAT), .real = fabs (argument.real) };
  else
    return fail (self, _ ("The function “%s” cannot be called here."), name);
  result.content = argument.content;
  return from_number (result);
}

/* The body takes the name's place without brackets, as it does in the kernel. */
static Operand
expand_macro (Parser *self, const char *name)
{
  g_autofree char *body = kiln_arithmetic_expand (name, self->trace->macros);

  if (g_str_equal (g_strstrip (body), name))
    return fail (self, _ ("The work-group has no variable “%s”."), name);

  kiln_take_string (&self->expanded, g_strconcat (body, " ", self->rest, NULL));
  self->rest = self->expanded;
  return parse_unary (self);
}

static Operand
look_up (Parser *self, const char *name)
{
  const GArray *variables = self->trace->variables;
  Operand operand = { 0 };

  if (kiln_trace_find_variable (self->trace, self->frame, self->time, name, &operand.value))
    return operand;
  if (g_str_equal (name, "true") || g_str_equal (name, "false"))
    return from_number (kiln_trace_number_new (KILN_SCALAR_INT, *name == 't'));
  for (guint i = 0; i < variables->len; i++)
    if (g_str_equal (g_array_index (variables, KilnTraceVariable, i).name, name))
      return get_unknown ();
  return expand_macro (self, name);
}

static Operand
parse_primary (Parser *self)
{
  g_autofree char *name = NULL;
  KilnTraceNumber number;

  if (accept (self, "("))
    return parse_enclosed (self, ")");
  if (kiln_trace_number_parse (&number, &self->rest))
    return from_number (number);
  if (g_ascii_isdigit (*self->rest) || *(name = parse_name (self)) == '\0')
    return fail_here (self);
  return accept (self, "(") ? parse_call (self, name) : look_up (self, name);
}

static Operand
take_element (Parser *self, Operand whole, KilnTraceNumber index)
{
  KilnForm form = whole.value.type->form;
  Operand part;

  if (is_unknown (&whole))
    return whole;
  if (form < KILN_FORM_POINTER || form > KILN_FORM_ARRAY)
    return fail (self, _ ("A value of type %s has no elements."), whole.value.type->name);
  if (kiln_scalar_is_float (index.type))
    return fail (self, _ ("An index must be a whole number."));

  part =
      (Operand){ kiln_trace_value_get_part (self->trace, &whole.value, (gint64) index.bits, NULL) };
  if (index.content != KILN_CONTENT_KNOWN)
    {
      part.value.is_detached = TRUE;
      part.value.content = KILN_CONTENT_UNKNOWN;
    }
  return part;
}

static int
find_component (const char *name)
{
  static const char letters[] = "xyzwrgba";

  if (strlen (name) == 2 && g_ascii_tolower (*name) == 's')
    return g_ascii_xdigit_value (name[1]);
  return strlen (name) == 1 && strchr (letters, *name) != NULL
             ? (int) (strchr (letters, *name) - letters) % 4
             : -1;
}

/* The members of a struct or a union without a name count as those of the one around it. */
static gboolean
find_member (const KilnTrace *trace, KilnTraceValue *value, const char *name, guint depth)
{
  const KilnTraceType *type = value->type;

  for (guint i = 0; type->form == KILN_FORM_STRUCT && i < type->n_members; i++)
    {
      KilnTraceValue part = kiln_trace_value_get_part (trace, value, i, NULL);

      if (g_str_equal (type->members[i].name, name) ||
          (*type->members[i].name == '\0' && depth < 4 &&
           find_member (trace, &part, name, depth + 1)))
        {
          *value = part;
          return TRUE;
        }
    }
  return FALSE;
}

static Operand
parse_member (Parser *self, Operand whole)
{
  g_autofree char *name = parse_name (self);
  const KilnTraceType *type = whole.value.type;

  if (*name == '\0')
    return fail_here (self);
  if (is_unknown (&whole) || find_member (self->trace, &whole.value, name, 0))
    return whole;
  if (type->form == KILN_FORM_VECTOR && (guint64) find_component (name) < type->length)
    return (Operand){ kiln_trace_value_get_part (self->trace, &whole.value, find_component (name),
                                                 NULL) };
  if (type->form == KILN_FORM_VECTOR && find_component (name) < 0)
    return fail (
        self,
        _ ("An expression can take only one component of a vector, such as .x or .s1, and not “%s”."),
        name);
  return fail (self, _ ("A value of type %s has no member “%s”."), type->name, name);
}

static Operand
dereference (Parser *self, Operand pointer)
{
  return take_element (self, pointer, kiln_trace_number_new (KILN_SCALAR_INT, 0));
}

static Operand
parse_postfix (Parser *self)
{
  Operand operand = parse_primary (self);

  for (;;)
    if (accept (self, "["))
      operand = take_element (self, operand, to_number (self, parse_enclosed (self, "]")));
    else if (accept (self, "->"))
      operand = parse_member (self, dereference (self, operand));
    else if (accept (self, "."))
      operand = parse_member (self, operand);
    else
      return operand;
}

/* Pointers count in their elements. */
static Operand
combine (Parser *self, Operand left, const char *symbol, Operand right)
{
  const KilnTraceType *type = left.value.type;
  gboolean moves = type->form == KILN_FORM_POINTER && strchr ("+-", *symbol) != NULL;
  gboolean is_distance = moves && right.value.type->form == KILN_FORM_POINTER;
  KilnTraceNumber a = to_number (self, left), b = to_number (self, right);
  KilnTraceNumber size = kiln_trace_number_new (KILN_SCALAR_LONG, moves ? type->element->size : 1);
  Operand result;

  if (*symbol == '+' && !moves && right.value.type->form == KILN_FORM_POINTER)
    return combine (self, right, symbol, left);

  if (moves && !is_distance)
    kiln_trace_number_combine (&b, "*", size);
  if ((moves && kiln_scalar_is_float (b.type)) || !kiln_trace_number_combine (&a, symbol, b))
    return fail (self, _ ("The operator %s takes only whole numbers here."), symbol);
  if (is_distance)
    {
      a.type = KILN_SCALAR_LONG;
      kiln_trace_number_combine (&a, "/", size);
    }

  result = from_number (a);
  if (moves && !is_distance)
    {
      result.value.type = type;
      result.value.address = left.value.address;
      result.value.time = left.value.time;
    }
  return result;
}

static Operand
parse_unary (Parser *self)
{
  /* Each of these is a binary operator with a fixed left side. */
  static const struct
  {
    const char *symbol;
    int left;
    const char *binary;
  } unaries[] = { { "-", -1, "*" }, { "+", 1, "*" }, { "!", 0, "==" }, { "~", -1, "^" } };
  Operand operand;
  gsize i = 0;

  if (++self->nesting > MAX_NESTING)
    return fail (self, _ ("The expression is nested too deeply."));

  while (i < G_N_ELEMENTS (unaries) && !accept (self, unaries[i].symbol))
    i++;
  if (i < G_N_ELEMENTS (unaries))
    operand = combine (self, from_number (kiln_trace_number_new (KILN_SCALAR_INT, unaries[i].left)),
                       unaries[i].binary, parse_unary (self));
  else
    operand = accept (self, "*") ? dereference (self, parse_unary (self)) : parse_postfix (self);
  self->nesting--;
  return operand;
}

static Operand
parse_binary (Parser *self, guint precedence)
{
  Operand left = parse_unary (self);

  for (;;)
    {
      gsize i = 0;

      while (i < G_N_ELEMENTS (operators) && !peek (self, operators[i].symbol))
        i++;
      if (i == G_N_ELEMENTS (operators) || operators[i].precedence < precedence)
        return left;
      accept (self, operators[i].symbol);
      left = combine (self, left, operators[i].symbol,
                      parse_binary (self, operators[i].precedence + 1));
    }
}

static Operand
parse_all (Parser *self)
{
  Operand operand = parse_binary (self, 1);

  return *self->rest == '\0' ? operand : fail_here (self);
}

static gboolean
finish (Parser *self, GError **error)
{
  g_free (self->expanded);
  if (self->error == NULL)
    return TRUE;
  g_propagate_error (error, self->error);
  return FALSE;
}

gboolean
kiln_trace_evaluate (const KilnTrace *self,
                     const KilnTraceStep *frame,
                     guint time,
                     const char *text,
                     KilnTraceValue *value,
                     GError **error)
{
  Parser parser = { self, frame, time, text };

  *value = parse_all (&parser).value;
  return finish (&parser, error);
}

gboolean
kiln_trace_test (const KilnTrace *self,
                 const KilnTraceStep *step,
                 const char *condition,
                 gboolean *holds,
                 GError **error)
{
  Parser parser = { self, step, step->time, condition };

  *holds = kiln_trace_number_is_true (to_number (&parser, parse_all (&parser)));
  return finish (&parser, error);
}
