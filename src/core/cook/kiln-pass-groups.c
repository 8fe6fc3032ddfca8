/* This file handles conditional groups. It works out when each branch is reached, and keeps the
 * line count right across them. */

#include "core/cook/kiln-pass-private.h"

#include "core/cook/kiln-expression.h"
#include "core/kiln-memory.h"

typedef struct
{
  KilnCondition taken;
  char *rewritten; /* @rewritten is the expression without __has_include, or NULL if it had none. */
  gboolean needs_line;
} Verdict;

static KilnGroup *
get_group (KilnVisit *visit)
{
  return visit->groups->len > 0 ? &g_array_index (visit->groups, KilnGroup, visit->groups->len - 1)
                                : NULL;
}

gboolean
kiln_pass_is_off (KilnVisit *visit)
{
  return visit->groups->len > 0 && get_group (visit)->is_off;
}

/* Answers each __has_include that names its header outright. Returns NULL if there is none. */
static char *
answer_plain_questions (KilnVisit *visit, const KilnToken *tokens)
{
  g_autoptr (GArray) answered = g_array_new (TRUE, TRUE, sizeof (KilnToken));
  gboolean any = FALSE;

  for (; tokens->kind != KILN_TOKEN_END; tokens++)
    {
      g_autofree char *header = NULL;
      KilnToken token = *tokens;

      if (kiln_token_is_has_include (tokens) && kiln_token_is (&tokens[1], "(") &&
          (header = kiln_tokens_dup_header (&tokens[2])) != NULL && kiln_token_is (&tokens[3], ")"))
        {
          gboolean next = g_str_has_suffix (token.text, "_next");

          token.text =
              kiln_finder_find (visit->pass->cook->finder, header, visit->frame.file, next) != NULL
                  ? "1"
                  : "0";
          tokens += 3;
          any = TRUE;
        }
      g_array_append_val (answered, token);
    }
  return any ? kiln_tokens_spell ((KilnToken *) answered->data) : NULL;
}

/* Where macros ask __has_include, only their expansions can carry the answers. */
static char *
spell_expansions (KilnPass *self, const GPtrArray *expansions)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < expansions->len; i++)
    {
      const KilnExpansion *expansion = g_ptr_array_index (expansions, i);
      g_autofree char *check = NULL;
      g_autofree char *expression = NULL;

      if (expansion->tokens == NULL)
        continue;
      check = kiln_pass_spell_check (self, expansion);
      expression = kiln_tokens_spell (expansion->tokens);
      g_string_append_printf (text, "%s ? (%s) : ", check != NULL ? check : "1", expression);
    }

  /* An expression cannot hold an #error, but this is an error too if it is reached. */
  g_string_append (text, "1 / KILN_ASSUMPTION_IS_FALSE");
  return g_string_free (text, FALSE);
}

static void
judge_expression (KilnVisit *visit, KilnDirective *directive, Verdict *verdict)
{
  KilnPass *self = visit->pass;
  const KilnToken *tokens = kiln_directive_get_tokens (directive);
  g_autofree KilnToken *answered = NULL;
  g_autoptr (GPtrArray) expansions = NULL;
  gboolean asked_for_header = FALSE;

  if (directive->mentions_has_include &&
      (verdict->rewritten = answer_plain_questions (visit, tokens)) != NULL)
    tokens = answered = kiln_tokenize (verdict->rewritten, FALSE);
  if (kiln_macros_get_reach (self->macros) == KILN_NEVER)
    return;

  expansions = kiln_pass_expand (visit, directive, tokens, KILN_EXPAND_CONDITION);
  for (guint i = 0; i < expansions->len; i++)
    {
      const KilnExpansion *expansion = g_ptr_array_index (expansions, i);
      KilnCondition truth = expansion->tokens != NULL
                                ? kiln_expression_evaluate (self->macros, expansion->tokens)
                                : NULL;

      verdict->needs_line |= truth == NULL || expansion->uses_line;
      asked_for_header |= expansion->asked_for_header && expansion->tokens != NULL;
      if (truth == NULL)
        truth = kiln_logic_new_unknown (self->logic);
      verdict->taken = kiln_logic_or (self->logic, verdict->taken,
                                      kiln_logic_and (self->logic, expansion->when, truth));
    }

  if (asked_for_header)
    kiln_take_string (&verdict->rewritten, spell_expansions (self, expansions));
}

static Verdict
judge (KilnVisit *visit, KilnDirective *directive, KilnCondition untaken)
{
  KilnPass *self = visit->pass;
  Verdict verdict = { KILN_NEVER };

  if (directive->kind == KILN_DIRECTIVE_ELSE)
    return (Verdict){ untaken };

  kiln_macros_enter (self->macros, untaken);
  if (directive->test == KILN_TEST_EXPRESSION)
    {
      judge_expression (visit, directive, &verdict);
    }
  else if (untaken != KILN_NEVER)
    {
      KilnCondition defined = directive->name != NULL
                                  ? kiln_macros_is_defined (self->macros, directive->name)
                                  : kiln_logic_new_unknown (self->logic);

      verdict.needs_line = directive->name == NULL;
      verdict.taken = directive->test == KILN_TEST_DEFINED
                          ? kiln_logic_and (self->logic, untaken, defined)
                          : kiln_logic_and_not (self->logic, untaken, defined);
    }
  kiln_macros_leave (self->macros);
  return verdict;
}

static void
enter_branch (KilnVisit *visit, KilnDirective *directive, KilnCondition taken)
{
  KilnGroup *group = get_group (visit);

  group->untaken = kiln_logic_and_not (visit->pass->logic, group->untaken, taken);
  group->is_off = group->outer_is_off || kiln_directive_tests_zero (directive);
  kiln_macros_enter (visit->pass->macros, taken);
}

static char *
spell_directive (const char *keyword, KilnDirective *directive, const char *expression)
{
  static const char *const suffixes[] = {
    [KILN_TEST_EXPRESSION] = "", [KILN_TEST_DEFINED] = "def", [KILN_TEST_UNDEFINED] = "ndef"
  };
  g_autofree char *written = kiln_tokens_spell (kiln_directive_get_tokens (directive));

  return g_strdup_printf ("#%s%s %s", keyword, suffixes[directive->test],
                          expression != NULL ? expression : written);
}

void
kiln_pass_open_group (KilnVisit *visit, KilnDirective *directive)
{
  KilnGroup group = { kiln_macros_get_reach (visit->pass->macros),
                      .outer_is_off = kiln_pass_is_off (visit) };
  Verdict verdict = judge (visit, directive, group.untaken);
  g_autofree char *rewritten = verdict.rewritten;

  if (rewritten != NULL)
    {
      g_autofree char *text = spell_directive ("if", directive, rewritten);

      kiln_frame_replace (&visit->frame, directive, text);
    }
  else if (!visit->frame.in_step)
    {
      /* The #line that is due belongs before the group, and must not count as a detour in it. */
      kiln_frame_copy_through (&visit->frame, directive);
    }

  group.n_detours = visit->frame.n_detours;
  g_array_append_val (visit->groups, group);
  enter_branch (visit, directive, verdict.taken);
}

void
kiln_pass_continue_group (KilnVisit *visit, KilnDirective *directive)
{
  KilnFrame *frame = &visit->frame;
  KilnGroup *group = get_group (visit);
  g_autofree char *rewritten = NULL;
  g_autofree char *text = NULL;
  gboolean detoured;
  Verdict verdict;

  if (group == NULL)
    return;

  kiln_macros_leave (visit->pass->macros);
  verdict = judge (visit, directive, group->untaken);
  rewritten = verdict.rewritten;
  detoured = frame->n_detours != group->n_detours;

  if (detoured && (verdict.needs_line || rewritten != NULL))
    {
      /* No #line can precede an #elif that a driver reaches by skipping, but one can an #if. */
      kiln_frame_drop (frame, directive);
      kiln_frame_insert (frame, directive, "#else\n");
      kiln_frame_insert_numbered (frame, directive,
                                  text = spell_directive ("if", directive, rewritten));
      group->n_nested_ifs++;
    }
  else if (detoured)
    {
      kiln_frame_copy_after_detour (frame, directive);
    }
  else if (rewritten != NULL)
    {
      kiln_frame_replace (frame, directive, text = spell_directive ("elif", directive, rewritten));
    }

  enter_branch (visit, directive, verdict.taken);
}

void
kiln_pass_close_group (KilnVisit *visit, KilnDirective *directive)
{
  KilnGroup *group = get_group (visit);

  if (group == NULL)
    return;

  for (guint i = 0; i < group->n_nested_ifs; i++)
    kiln_frame_insert (&visit->frame, directive, "#endif\n");
  if (visit->frame.n_detours != group->n_detours)
    kiln_frame_copy_after_detour (&visit->frame, directive);

  kiln_macros_leave (visit->pass->macros);
  g_array_set_size (visit->groups, visit->groups->len - 1);
}
