#include "core/run/kiln-source-macros.h"

#include "core/cook/kiln-expander.h"
#include "core/cook/kiln-expression.h"

/* A Definition gathers the #defines of one name that a build can reach. */
typedef struct
{
  char *body; /* @body is NULL if they differ, or if one takes arguments. */
  KilnCondition when;
} Definition;

typedef struct
{
  KilnLogic *logic;
  KilnMacros *macros;
  GArray *untaken; /* For each open group, this says when none of its branches so far is taken. */
  GHashTable *definitions;
  guint64 *work;
} Walk;

static void
free_definition (gpointer data)
{
  Definition *definition = data;

  g_free (definition->body);
  g_free (definition);
}

/* A cooked source has no __has_include left that a build can reach. */
static gboolean
has_no_header (gpointer data, const char *header, gboolean next)
{
  return FALSE;
}

static KilnCondition
judge_expression (Walk *self, KilnDirective *directive)
{
  const KilnSite site = { self->macros, "", 0, self->work, has_no_header };
  g_autoptr (GPtrArray) expansions =
      kiln_expand (&site, kiln_directive_get_tokens (directive), KILN_EXPAND_CONDITION);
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
judge (Walk *self, KilnDirective *directive)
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
enter_branch (Walk *self, KilnDirective *directive)
{
  KilnCondition *untaken = &g_array_index (self->untaken, KilnCondition, self->untaken->len - 1);
  KilnCondition taken;

  kiln_macros_enter (self->macros, *untaken);
  taken = kiln_logic_and (self->logic, *untaken, judge (self, directive));
  kiln_macros_leave (self->macros);

  *untaken = kiln_logic_and_not (self->logic, *untaken, taken);
  kiln_macros_enter (self->macros, taken);
}

static void
note_definition (Walk *self, KilnDirective *directive, KilnCondition reach)
{
  const KilnToken *tokens = kiln_directive_get_tokens (directive) + 1;
  gboolean takes_arguments = kiln_token_is (tokens, "(") && !tokens->spaced;
  g_autofree char *body = takes_arguments ? NULL : kiln_tokens_spell (tokens);
  Definition *definition = g_hash_table_lookup (self->definitions, directive->name);

  if (definition == NULL)
    {
      definition = g_new (Definition, 1);
      *definition = (Definition){ g_strdup (body), KILN_NEVER };
      g_hash_table_insert (self->definitions, g_strdup (directive->name), definition);
    }

  definition->when = kiln_logic_or (self->logic, definition->when, reach);
  if (g_strcmp0 (definition->body, body) != 0)
    g_clear_pointer (&definition->body, g_free);
}

static void
follow (Walk *self, KilnDirective *directive)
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
    {
      kiln_macros_set (self->macros, directive->name, directive);
      note_definition (self, directive, reach);
    }
  else if (kind == KILN_DIRECTIVE_UNDEF)
    kiln_macros_set (self->macros, directive->name, NULL);
  else if (kind == KILN_DIRECTIVE_PUSH_MACRO)
    kiln_macros_push (self->macros, directive->name);
  else if (kind == KILN_DIRECTIVE_POP_MACRO)
    kiln_macros_pop (self->macros, directive->name);
}

KilnOptions *
kiln_source_macros_dup_scope (const KilnOptions *options, KilnCooked *cooked)
{
  guint64 work = 0;
  g_autoptr (KilnSource) source = kiln_source_new (g_bytes_ref (kiln_cooked_get_text (cooked)));
  g_autoptr (KilnLogic) logic = kiln_logic_new (&work);
  g_autoptr (KilnMacros) macros = kiln_macros_new (logic, options, TRUE);
  g_autoptr (GArray) untaken = g_array_new (FALSE, FALSE, sizeof (KilnCondition));
  g_autoptr (GHashTable) definitions =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_definition);
  Walk walk = { logic, macros, untaken, definitions, &work };
  KilnOptions *scope = kiln_options_copy (options);
  gpointer name, value;
  GHashTableIter iter;

  for (guint i = 0; i < source->directives->len; i++)
    follow (&walk, kiln_source_get_directive (source, i));

  g_hash_table_iter_init (&iter, definitions);
  while (g_hash_table_iter_next (&iter, &name, &value))
    {
      const Definition *definition = value;
      g_autofree char *option = NULL;

      if (definition->body == NULL || *definition->body == '\0' ||
          definition->when != KILN_ALWAYS || kiln_macros_get_option (macros, name) != NULL)
        continue;
      option = g_strconcat (name, "=", definition->body, NULL);
      kiln_options_add (scope, KILN_OPTION_DEFINE, option, NULL);
    }
  return scope;
}
