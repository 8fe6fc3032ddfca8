/* This file expands macros as in C99 6.10.3. A name can have several meanings, so the expansion is
 * run once for each combination of those that it meets. */

#include "core/cook/kiln-expander.h"

#include <string.h>

#include "core/cook/kiln-forks.h"

#define MAX_CONDITION_EXPANSIONS 32
#define MAX_VALUE_EXPANSIONS 128
#define MAX_TOKENS 65536
#define MAX_TEXT 65536
#define MAX_DEPTH 256

typedef struct
{
  const KilnToken *next;
  const char *macro; /* This input is the replacement of @macro, which may be NULL. */
} Input;

typedef struct
{
  const KilnToken *raw;
  const KilnToken *expanded; /* @expanded is made on first use. */
} Argument;

typedef struct
{
  const KilnToken *parameters[MAX_DEPTH];
  guint n_parameters;
  gboolean takes_arguments;
  gboolean variadic;
  const KilnToken *body;
} Definition;

typedef struct
{
  const KilnSite *site;
  KilnExpandMode mode;
  KilnExpansion *result;
  KilnForks *forks;

  GArray *inputs;

  /* An argument is expanded without reading below @floor, where its own input starts. */
  guint floor;

  guint n_tokens;
  gboolean failed;
} Expander;

static const KilnToken end_token = { "", KILN_TOKEN_END };

static const KilnToken *expand_tokens (Expander *self, const KilnToken *tokens);

static gpointer
keep (Expander *self, gpointer memory)
{
  g_ptr_array_add (self->result->memory, memory);
  return memory;
}

static GArray *
new_token_list (void)
{
  return g_array_new (FALSE, FALSE, sizeof (KilnToken));
}

static void
charge (Expander *self, guint n_tokens)
{
  self->n_tokens += n_tokens;
  *self->site->work += 2 * n_tokens;
  self->failed |= self->n_tokens > MAX_TOKENS;
}

static void
append_token (Expander *self, GArray *list, const KilnToken *token)
{
  g_array_append_vals (list, token, 1);
  charge (self, 1);
}

static KilnToken *
finish_token_list (Expander *self, GArray *list)
{
  g_array_append_val (list, end_token);
  return keep (self, g_array_free (list, FALSE));
}

static const KilnToken *
peek (Expander *self)
{
  while (!self->failed)
    {
      const KilnToken *next = g_array_index (self->inputs, Input, self->inputs->len - 1).next;

      if (next->kind != KILN_TOKEN_END || self->inputs->len - 1 == self->floor)
        return next;
      g_array_set_size (self->inputs, self->inputs->len - 1);
    }
  return &end_token;
}

static KilnToken
take (Expander *self)
{
  const KilnToken *token = peek (self);

  if (token->kind != KILN_TOKEN_END)
    g_array_index (self->inputs, Input, self->inputs->len - 1).next++;
  return *token;
}

static void
push_input (Expander *self, const KilnToken *tokens, const char *macro)
{
  g_array_append_vals (self->inputs, &(Input){ tokens, macro }, 1);
  self->failed |= self->inputs->len > MAX_DEPTH;
}

static gboolean
is_being_expanded (Expander *self, const char *name)
{
  *self->site->work += self->inputs->len / 4;
  for (guint i = 0; i < self->inputs->len; i++)
    if (g_strcmp0 (g_array_index (self->inputs, Input, i).macro, name) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
read_definition (KilnDirective *directive, Definition *definition)
{
  static const KilnToken rest = { "__VA_ARGS__", KILN_TOKEN_NAME };
  const KilnToken *token = kiln_directive_get_tokens (directive) + 1;

  definition->n_parameters = 0;
  definition->variadic = FALSE;
  definition->takes_arguments = kiln_token_is (token, "(") && !token->spaced;

  for (; definition->takes_arguments && !kiln_token_is (token, ")"); token++)
    {
      gboolean dots = kiln_token_is (token, "...");

      if (token->kind == KILN_TOKEN_END || definition->n_parameters == MAX_DEPTH)
        return FALSE;
      if (token->kind == KILN_TOKEN_NAME || (dots && token[-1].kind != KILN_TOKEN_NAME))
        definition->parameters[definition->n_parameters++] = dots ? &rest : token;
      definition->variadic |= dots;
    }
  definition->body = token + definition->takes_arguments;
  return TRUE;
}

/* Reads from after a "(" or a "," up to the next of the same level, which it returns. */
static KilnToken
read_argument (Expander *self, gboolean takes_commas, Argument *argument)
{
  GArray *list = new_token_list ();
  KilnToken token;

  for (int depth = 0; (token = take (self)).kind != KILN_TOKEN_END;)
    {
      if (depth == 0 &&
          (kiln_token_is (&token, ")") || (kiln_token_is (&token, ",") && !takes_commas)))
        break;
      depth += kiln_token_is (&token, "(") - kiln_token_is (&token, ")");
      append_token (self, list, &token);
    }

  self->failed |= token.kind == KILN_TOKEN_END;
  *argument = (Argument){ finish_token_list (self, list) };
  return token;
}

static Argument *
read_arguments (Expander *self, const Definition *definition)
{
  guint wanted = MAX (definition->n_parameters, 1);
  Argument *arguments = keep (self, g_new0 (Argument, wanted));
  KilnToken last = take (self);
  guint count = 0;

  for (; count < wanted && !self->failed && !kiln_token_is (&last, ")"); count++)
    last = read_argument (self, definition->variadic && count == wanted - 1, &arguments[count]);

  if (definition->variadic && count == wanted - 1)
    arguments[count++].raw = &end_token;
  self->failed |= count != wanted || !kiln_token_is (&last, ")");
  return arguments;
}

static Argument *
find_argument (const Definition *definition, Argument *arguments, const KilnToken *token)
{
  for (guint i = 0; i < definition->n_parameters; i++)
    if (kiln_token_is (token, definition->parameters[i]->text))
      return &arguments[i];
  return NULL;
}

static const KilnToken *
make_token (Expander *self, const char *text)
{
  KilnToken *tokens = keep (self, kiln_tokenize (text, FALSE));
  gsize length = strlen (text);

  charge (self, length / 8);
  self->failed |=
      tokens[0].kind == KILN_TOKEN_END || tokens[1].kind != KILN_TOKEN_END || length > MAX_TEXT;
  return tokens;
}

static const KilnToken *
stringify (Expander *self, const KilnToken *tokens)
{
  g_autoptr (GString) text = g_string_new ("\"");

  for (const KilnToken *token = tokens; token->kind != KILN_TOKEN_END && text->len <= MAX_TEXT;
       token++)
    {
      gboolean is_literal = token->kind == KILN_TOKEN_STRING || token->kind == KILN_TOKEN_CHARACTER;

      self->failed |= token->unknown;
      if (token->spaced && token != tokens)
        g_string_append_c (text, ' ');
      for (const char *p = token->text; *p != '\0'; p++)
        {
          if (is_literal && (*p == '"' || *p == '\\'))
            g_string_append_c (text, '\\');
          g_string_append_c (text, *p);
        }
    }
  return make_token (self, g_string_append_c (text, '"')->str);
}

static void
paste (Expander *self, KilnToken *left, const KilnToken *right)
{
  g_autofree char *text = g_strconcat (left->text, right->text, NULL);
  KilnToken joined = *make_token (self, text);

  self->failed |= left->unknown || right->unknown;
  joined.spaced = left->spaced;
  *left = joined;
}

static gboolean
is_paste (const KilnToken *token)
{
  return kiln_token_is (token, "##") || kiln_token_is (token, "%:%:");
}

/* Returns what the body's token at *@cursor stands for, or NULL if it stands for itself. */
static const KilnToken *
get_replacement (Expander *self,
                 const Definition *definition,
                 Argument *arguments,
                 const KilnToken **cursor)
{
  const KilnToken *token = *cursor;
  gboolean is_hash = kiln_token_is (token, "#") || kiln_token_is (token, "%:");
  Argument *argument = find_argument (definition, arguments, token + is_hash);

  self->failed |= kiln_token_is (token, "__VA_OPT__");
  if (argument == NULL)
    return NULL;

  *cursor += is_hash;
  if (is_hash)
    return stringify (self, argument->raw);
  if (is_paste (token + 1) || (token != definition->body && is_paste (token - 1)))
    return argument->raw;
  if (argument->expanded == NULL)
    argument->expanded = expand_tokens (self, argument->raw);
  return argument->expanded;
}

static KilnToken *
substitute (Expander *self, const Definition *definition, Argument *arguments, gboolean from_option)
{
  GArray *list = new_token_list ();
  gboolean pasting = FALSE, left_is_empty = TRUE;

  for (const KilnToken *token = definition->body; token->kind != KILN_TOKEN_END && !self->failed;
       token++)
    {
      KilnToken itself[] = { *token, end_token };
      const KilnToken *tokens;
      gboolean is_empty;

      if (is_paste (token))
        {
          pasting = !left_is_empty;
          continue;
        }

      itself[0].from_option = from_option;
      tokens = get_replacement (self, definition, arguments, &token);
      tokens = tokens != NULL ? tokens : itself;
      is_empty = tokens->kind == KILN_TOKEN_END;
      left_is_empty = is_empty && !pasting;

      if (pasting && definition->variadic &&
          kiln_token_is (&g_array_index (list, KilnToken, list->len - 1), ","))
        {
          /* GNU's ", ## __VA_ARGS__" drops the comma before nothing, and pastes nothing. */
          g_array_set_size (list, list->len - is_empty);
          left_is_empty = is_empty;
        }
      else if (pasting && !is_empty)
        {
          paste (self, &g_array_index (list, KilnToken, list->len - 1), tokens++);
        }
      else if (!is_empty)
        {
          append_token (self, list, tokens++);
          g_array_index (list, KilnToken, list->len - 1).spaced = itself[0].spaced;
        }

      for (; tokens->kind != KILN_TOKEN_END; tokens++)
        append_token (self, list, tokens);
      pasting = FALSE;
    }
  return finish_token_list (self, list);
}

static void
replace_text (Expander *self, KilnToken *token, const char *text)
{
  const KilnToken *made = make_token (self, text);

  *token = (KilnToken){ made->text, made->kind, .spaced = token->spaced };
}

static void
answer_has_include (Expander *self, KilnToken *token)
{
  g_autofree char *header = NULL;
  KilnExpandMode mode = self->mode;
  Argument operand;

  take (self);
  read_argument (self, TRUE, &operand);

  self->mode = KILN_EXPAND_VALUE;
  header = kiln_tokens_dup_header (operand.raw);
  if (header == NULL)
    header = kiln_tokens_dup_header (expand_tokens (self, operand.raw));
  self->mode = mode;

  self->result->asked_for_header = TRUE;
  self->failed |= header == NULL;
  if (!self->failed)
    replace_text (
        self, token,
        self->site->has_header (self->site->data, header, g_str_has_suffix (token->text, "_next"))
            ? "1"
            : "0");
}

/* Handles the names that the preprocessor itself gives a meaning. */
static gboolean
expand_builtin (Expander *self, KilnToken *token)
{
  gboolean is_line = kiln_token_is (token, "__LINE__");
  g_autofree char *text = NULL;

  self->result->uses_line |= is_line;
  if (kiln_token_is_has_include (token) && kiln_token_is (peek (self), "("))
    answer_has_include (self, token);
  else if (is_line && self->site->line > 0)
    replace_text (self, token, text = g_strdup_printf ("%u", self->site->line));
  else if (self->mode == KILN_EXPAND_VALUE && kiln_token_is (token, "__FILE__"))
    replace_text (self, token, text = g_strdup_printf ("\"%s\"", self->site->file));
  else if (is_line || kiln_token_is (token, "__COUNTER__") ||
           kiln_token_is (token, "__INCLUDE_LEVEL__"))
    token->unknown = token->changing = TRUE;
  else
    return FALSE;
  return TRUE;
}

/* Returns whether the name was replaced by new input. If it was not, the token may have been
 * changed. */
static gboolean
expand_name (Expander *self, KilnToken *token)
{
  g_autofree Definition *definition = NULL;
  Argument *arguments = NULL;
  KilnToken *replacement;
  KilnChoice choice;

  token->final |= is_being_expanded (self, token->text);
  if (token->final || expand_builtin (self, token))
    return FALSE;

  choice = kiln_forks_choose (self->forks, token, self->mode, self->result);
  if (choice.device_value != NULL)
    replace_text (self, token, choice.device_value);
  else if (choice.meaning.kind == KILN_MEANING_LOST)
    token->unknown = token->changing = TRUE;
  else if (choice.meaning.kind == KILN_MEANING_OUTSIDE && !choice.assumed)
    token->unknown = !kiln_macros_is_outside_known (self->site->macros, token->text);
  self->failed |= token->unknown && self->mode == KILN_EXPAND_VALUE;
  if (choice.meaning.definition == NULL)
    return FALSE;

  definition = g_new (Definition, 1);
  self->failed |= !read_definition (choice.meaning.definition, definition);
  if (self->failed || (definition->takes_arguments && !kiln_token_is (peek (self), "(")))
    return FALSE;
  if (definition->takes_arguments)
    arguments = read_arguments (self, definition);

  replacement =
      substitute (self, definition, arguments, choice.meaning.kind == KILN_MEANING_OUTSIDE);
  replacement->spaced = token->spaced;
  push_input (self, replacement, token->text);
  return TRUE;
}

static const KilnToken *
expand_tokens (Expander *self, const KilnToken *tokens)
{
  GArray *list = new_token_list ();
  guint outer_floor = self->floor;
  gboolean asks_if_defined = FALSE;

  self->floor = self->inputs->len;
  push_input (self, tokens, NULL);

  for (KilnToken token; (token = take (self)).kind != KILN_TOKEN_END;)
    {
      gboolean is_defined =
          self->mode == KILN_EXPAND_CONDITION && kiln_token_is (&token, "defined");

      if (token.kind != KILN_TOKEN_NAME || is_defined || asks_if_defined ||
          !expand_name (self, &token))
        append_token (self, list, &token);
      asks_if_defined = is_defined || (asks_if_defined && kiln_token_is (&token, "("));
    }

  g_array_set_size (self->inputs, self->floor);
  self->floor = outer_floor;
  return finish_token_list (self, list);
}

static KilnExpansion *
expansion_new (KilnCondition when)
{
  KilnExpansion *expansion = g_new0 (KilnExpansion, 1);

  expansion->when = when;
  expansion->choices = g_array_new (FALSE, FALSE, sizeof (KilnChoice));
  expansion->memory = g_ptr_array_new_with_free_func (g_free);
  return expansion;
}

static void
expansion_free (gpointer data)
{
  KilnExpansion *expansion = data;

  g_array_unref (expansion->choices);
  g_ptr_array_unref (expansion->memory);
  g_free (expansion);
}

GPtrArray *
kiln_expand (const KilnSite *site, const KilnToken *tokens, KilnExpandMode mode)
{
  guint limit = mode == KILN_EXPAND_VALUE ? MAX_VALUE_EXPANSIONS : MAX_CONDITION_EXPANSIONS;
  KilnCondition reach = kiln_macros_get_reach (site->macros);
  g_autoptr (KilnForks) forks = kiln_forks_new (site);
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (Input));
  GPtrArray *expansions = g_ptr_array_new_with_free_func (expansion_free);

  do
    {
      Expander self = { site, mode, expansion_new (reach), forks, .inputs = inputs };
      const KilnToken *expanded;

      g_ptr_array_add (expansions, self.result);
      if (expansions->len > limit)
        break;
      expanded = expand_tokens (&self, tokens);
      self.result->tokens = self.failed ? NULL : expanded;
    }
  while (kiln_forks_turn (forks));

  return expansions;
}
