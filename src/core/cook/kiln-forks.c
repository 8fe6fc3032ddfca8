#include "core/cook/kiln-forks.h"

static const char *const version_macros[] = { "__OPENCL_VERSION__", "__OPENCL_C_VERSION__", NULL };
static const char *const versions[] = { "100", "110", "120", "200", "210", "220", "300", "310" };

typedef struct
{
  guint taken;
  guint count;
} Fork;

struct _KilnForks
{
  const KilnSite *site;
  GArray *forks;  /* @forks are in the order in which a run meets them. */
  guint n_passed; /* The current run has passed this many forks. */
};

KilnForks *
kiln_forks_new (const KilnSite *site)
{
  KilnForks *self = g_new (KilnForks, 1);

  *self = (KilnForks){ site, g_array_new (FALSE, FALSE, sizeof (Fork)) };
  return self;
}

void
kiln_forks_free (KilnForks *self)
{
  g_array_unref (self->forks);
  g_free (self);
}

static guint
pass_fork (KilnForks *self, guint count)
{
  guint taken;

  if (count == 1)
    return 0;
  if (self->n_passed == self->forks->len)
    g_array_append_vals (self->forks, &(Fork){ 0, count }, 1);
  taken = g_array_index (self->forks, Fork, self->n_passed++).taken;

  /* Where the logic gave up on a condition, a later run can see fewer ways than the first. */
  return MIN (taken, count - 1);
}

static void
choose_outside_meaning (KilnForks *self, KilnChoice *choice, KilnExpansion *expansion)
{
  KilnMacros *macros = self->site->macros;
  KilnLogic *logic = kiln_macros_get_logic (macros);

  if (!choice->assumed && !kiln_macros_is_outside_known (macros, choice->name))
    return;

  choice->meaning.definition = kiln_macros_get_option (macros, choice->name);
  if (choice->meaning.definition == NULL && g_strv_contains (version_macros, choice->name))
    {
      g_autofree char *fact = NULL;

      choice->device_value = versions[pass_fork (self, G_N_ELEMENTS (versions))];
      fact = g_strdup_printf ("%s == %s", choice->name, choice->device_value);
      expansion->when =
          kiln_logic_and (logic, expansion->when, kiln_logic_get_unknown (logic, fact));
    }
}

KilnChoice
kiln_forks_choose (KilnForks *self,
                   const KilnToken *token,
                   KilnExpandMode mode,
                   KilnExpansion *expansion)
{
  g_autoptr (GArray) meanings = NULL;
  GArray *choices = expansion->choices;
  KilnChoice choice = { token->text, .from_option = token->from_option };

  *self->site->work += choices->len / 4;
  for (guint i = 0; i < choices->len; i++)
    if (kiln_token_is (token, g_array_index (choices, KilnChoice, i).name))
      return g_array_index (choices, KilnChoice, i);

  meanings = g_array_new (FALSE, FALSE, sizeof (KilnMeaning));
  choice.certain = kiln_macros_look_up (self->site->macros, token->text, expansion->when, meanings);
  choice.meaning = g_array_index (meanings, KilnMeaning, pass_fork (self, meanings->len));
  expansion->when = choice.meaning.when;
  if (choice.meaning.kind == KILN_MEANING_OUTSIDE)
    {
      choice.assumed = mode == KILN_EXPAND_VALUE;
      choose_outside_meaning (self, &choice, expansion);
    }

  g_array_append_val (choices, choice);
  return choice;
}

gboolean
kiln_forks_turn (KilnForks *self)
{
  self->n_passed = 0;
  for (; self->forks->len > 0; g_array_set_size (self->forks, self->forks->len - 1))
    {
      Fork *last = &g_array_index (self->forks, Fork, self->forks->len - 1);

      if (++last->taken < last->count)
        return TRUE;
    }
  return FALSE;
}
