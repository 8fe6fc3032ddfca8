#include "core/run/kiln-directive-walk.h"

#include "core/cook/kiln-expander.h"
#include "core/cook/kiln-expression.h"

struct _KilnDirectiveWalk
{
  KilnSource *source;
  guint n_followed;
  guint64 work;
  KilnLogic *logic;
  KilnMacros *macros;
  GArray *untaken; /* For each open group, this says when none of its branches so far is taken. */
  GHashTable *taken;
};

KilnDirectiveWalk *
kiln_directive_walk_new (KilnCooked *cooked, const KilnOptions *options, GHashTable *taken)
{
  KilnDirectiveWalk *self = g_new0 (KilnDirectiveWalk, 1);

  self->source = kiln_source_new (g_bytes_ref (kiln_cooked_get_text (cooked)));
  self->logic = kiln_logic_new (&self->work);
  self->macros = kiln_macros_new (self->logic, options, TRUE);
  self->untaken = g_array_new (FALSE, FALSE, sizeof (KilnCondition));
  self->taken = taken != NULL ? g_hash_table_ref (taken) : NULL;
  return self;
}

void
kiln_directive_walk_free (KilnDirectiveWalk *self)
{
  g_clear_pointer (&self->taken, g_hash_table_unref);
  g_array_unref (self->untaken);
  kiln_macros_free (self->macros);
  kiln_logic_free (self->logic);
  kiln_source_free (self->source);
  g_free (self);
}

KilnMacros *
kiln_directive_walk_get_macros (KilnDirectiveWalk *self)
{
  return self->macros;
}

/* Directives */

/* A cooked source has no __has_include left that a build can reach. */
static gboolean
has_no_header (gpointer data, const char *header, gboolean next)
{
  return FALSE;
}

/* Names that the device may define stay as they are. */
static GPtrArray *
expand (KilnDirectiveWalk *self, const KilnToken *tokens)
{
  const KilnSite site = { self->macros, "", 0, &self->work, has_no_header };

  return kiln_expand (&site, tokens, KILN_EXPAND_CONDITION);
}

static KilnCondition
judge_expression (KilnDirectiveWalk *self, KilnDirective *directive)
{
  g_autoptr (GPtrArray) expansions = expand (self, kiln_directive_get_tokens (directive));
  KilnCondition truth = KILN_NEVER;

  for (guint i = 0; i < expansions->len; i++)
    {
      const KilnExpansion *expansion = expansions->pdata[i];
      KilnCondition holds = expansion->tokens != NULL
                                ? kiln_expression_evaluate (self->macros, expansion->tokens)
                                : NULL;

      if (holds == NULL)
        holds = kiln_logic_new_unknown (self->logic);
      truth =
          kiln_logic_or (self->logic, truth, kiln_logic_and (self->logic, expansion->when, holds));
    }
  return truth;
}

static KilnCondition
judge (KilnDirectiveWalk *self, KilnDirective *directive)
{
  KilnCondition defined;

  if (directive->kind == KILN_DIRECTIVE_ELSE || kiln_macros_get_reach (self->macros) == KILN_NEVER)
    return KILN_ALWAYS;
  if (directive->test == KILN_TEST_EXPRESSION)
    return judge_expression (self, directive);
  if (directive->name == NULL)
    return kiln_logic_new_unknown (self->logic);

  defined = kiln_macros_is_defined (self->macros, directive->name);
  return directive->test == KILN_TEST_DEFINED
             ? defined
             : kiln_logic_and_not (self->logic, KILN_ALWAYS, defined);
}

static void
enter_branch (KilnDirectiveWalk *self, KilnDirective *directive)
{
  KilnCondition *untaken = &g_array_index (self->untaken, KilnCondition, self->untaken->len - 1);
  KilnCondition taken;

  kiln_macros_enter (self->macros, *untaken);
  taken = kiln_logic_and (self->logic, *untaken, judge (self, directive));
  kiln_macros_leave (self->macros);
  if (self->taken != NULL && taken != KILN_ALWAYS && taken != KILN_NEVER)
    taken = g_hash_table_contains (self->taken, GUINT_TO_POINTER (directive->line)) ? KILN_ALWAYS
                                                                                    : KILN_NEVER;

  *untaken = kiln_logic_and_not (self->logic, *untaken, taken);
  kiln_macros_enter (self->macros, taken);
}

static void
follow (KilnDirectiveWalk *self, KilnDirective *directive)
{
  KilnCondition reach = kiln_macros_get_reach (self->macros);
  KilnDirectiveKind kind = directive->kind;

  if (kind == KILN_DIRECTIVE_IF)
    {
      g_array_append_val (self->untaken, reach);
      enter_branch (self, directive);
    }
  else if (kind <= KILN_DIRECTIVE_ENDIF && self->untaken->len > 0)
    {
      kiln_macros_leave (self->macros);
      if (kind == KILN_DIRECTIVE_ENDIF)
        g_array_set_size (self->untaken, self->untaken->len - 1);
      else
        enter_branch (self, directive);
    }
  else if (directive->name == NULL || reach == KILN_NEVER)
    return;
  else if (kind == KILN_DIRECTIVE_DEFINE)
    kiln_macros_set (self->macros, directive->name, directive);
  else if (kind == KILN_DIRECTIVE_UNDEF)
    kiln_macros_set (self->macros, directive->name, NULL);
  else if (kind == KILN_DIRECTIVE_PUSH_MACRO)
    kiln_macros_push (self->macros, directive->name);
  else if (kind == KILN_DIRECTIVE_POP_MACRO)
    kiln_macros_pop (self->macros, directive->name);
}

static KilnDirective *
peek (KilnDirectiveWalk *self)
{
  return self->n_followed < self->source->directives->len
             ? kiln_source_get_directive (self->source, self->n_followed)
             : NULL;
}

KilnDirective *
kiln_directive_walk_next (KilnDirectiveWalk *self)
{
  KilnDirective *directive = peek (self);

  if (directive != NULL)
    {
      self->n_followed++;
      follow (self, directive);
    }
  return directive;
}

/* Code */

char *
kiln_directive_walk_expand (KilnDirectiveWalk *self, const char *text)
{
  g_autofree KilnToken *tokens = kiln_tokenize (text, FALSE);
  g_autoptr (GPtrArray) expansions = expand (self, tokens);
  const KilnExpansion *first = expansions->pdata[0];
  GString *expanded = g_string_new (NULL);

  for (const KilnToken *token = first->tokens != NULL ? first->tokens : tokens;
       token->kind != KILN_TOKEN_END; token++)
    {
      if (expanded->len > 0)
        g_string_append_c (expanded, ' ');
      g_string_append (expanded, token->text);
    }
  return g_string_free (expanded, FALSE);
}

static void
move_expanded (KilnDirectiveWalk *self, GString *statement, GString *code)
{
  g_autofree char *expanded = kiln_directive_walk_expand (self, statement->str);

  g_string_append_c (g_string_append (code, expanded), ' ');
  g_string_truncate (statement, 0);
}

/* Appends the code from @p to @end as one line. It is expanded a statement at a time, since an
 * expansion may have only so many tokens. */
static void
append_code (KilnDirectiveWalk *self, const char *p, const char *end, GString *code)
{
  g_autoptr (GString) statement = g_string_new (NULL);
  gboolean is_directive = FALSE; /* The walk does not list one such as #pragma. */
  int depth = 0;

  while (p < end)
    {
      const char *start = kiln_lexer_skip_blanks (p);
      gboolean is_spaced = start != p;
      char c;

      p = start;
      c = kiln_lexer_next (&p);
      if (c == '\0')
        break;
      if (c == '"' || c == '\'')
        {
          p = kiln_lexer_skip_literal (start);
          c = '0';
        }

      is_directive = c == '#' || (is_directive && c != '\n');
      if (is_directive)
        continue;
      if (is_spaced)
        g_string_append_c (statement, ' ');
      g_string_append_c (statement, c == '\n' ? ' ' : c);
      depth += (c == '(') - (c == ')');
      if (depth == 0 && (c == ';' || c == '}'))
        move_expanded (self, statement, code);
    }
  move_expanded (self, statement, code);
}

KilnToken *
kiln_directive_walk_read_code (KilnDirectiveWalk *self)
{
  g_autoptr (GString) code = g_string_new (NULL);

  for (const char *start = self->source->text;; start = kiln_directive_walk_next (self)->end)
    {
      const KilnDirective *next = peek (self);

      if (kiln_macros_get_reach (self->macros) != KILN_NEVER)
        append_code (self, start,
                     next != NULL ? next->start : self->source->text + self->source->length, code);
      if (next == NULL)
        return kiln_tokenize (code->str, FALSE);
    }
}
