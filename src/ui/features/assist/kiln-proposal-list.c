#include "ui/features/assist/kiln-proposal-list.h"

typedef enum
{
  FIT_WHOLE,
  FIT_START,
  FIT_START_IN_ANY_CASE,
  FIT_PART,
  FIT_SCATTERED,
  FIT_NONE,
} Fit;

typedef struct
{
  Fit fit;
  guint index;
  const KilnSymbol *symbol;
} Match;

struct _KilnProposalList
{
  GObject parent_instance;

  KilnAnswer *answer;
  gboolean requested;
  GArray *matches;
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (KilnProposalList,
                               kiln_proposal_list,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static Fit
measure_fit (const char *name, const char *word, const char *folded)
{
  guint gaps;

  if (g_str_has_prefix (name, word))
    return g_str_equal (name, word) ? FIT_WHOLE : FIT_START;
  if (g_ascii_strncasecmp (name, word, strlen (word)) == 0)
    return FIT_START_IN_ANY_CASE;
  if (strstr (name, word) != NULL)
    return FIT_PART;
  return gtk_source_completion_fuzzy_match (name, folded, &gaps) ? FIT_SCATTERED : FIT_NONE;
}

static int
compare_matches (gconstpointer a, gconstpointer b)
{
  const Match *x = a, *y = b;

  if (x->fit != y->fit)
    return x->fit < y->fit ? -1 : 1;
  if (x->symbol->rank != y->symbol->rank)
    return x->symbol->rank < y->symbol->rank ? -1 : 1;
  return strverscmp (x->symbol->name, y->symbol->name);
}

static GType
get_item_type (GListModel *model)
{
  return KILN_TYPE_SYMBOL_ITEM;
}

static guint
get_n_items (GListModel *model)
{
  return KILN_PROPOSAL_LIST (model)->matches->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  KilnProposalList *self = KILN_PROPOSAL_LIST (model);

  if (position >= self->matches->len)
    return NULL;
  return kiln_symbol_item_new (self->answer, g_array_index (self->matches, Match, position).index);
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
kiln_proposal_list_finalize (GObject *object)
{
  KilnProposalList *self = KILN_PROPOSAL_LIST (object);

  g_clear_pointer (&self->answer, kiln_answer_unref);
  g_array_unref (self->matches);

  G_OBJECT_CLASS (kiln_proposal_list_parent_class)->finalize (object);
}

static void
kiln_proposal_list_class_init (KilnProposalListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_proposal_list_finalize;
}

static void
kiln_proposal_list_init (KilnProposalList *self)
{
  self->matches = g_array_new (FALSE, FALSE, sizeof (Match));
}

KilnProposalList *
kiln_proposal_list_new (KilnAnswer *answer, gboolean requested)
{
  KilnProposalList *self = g_object_new (KILN_TYPE_PROPOSAL_LIST, NULL);

  self->answer = answer != NULL ? kiln_answer_ref (answer) : NULL;
  self->requested = requested;
  return self;
}

void
kiln_proposal_list_set_word (KilnProposalList *self, const char *word)
{
  g_autofree char *folded = g_utf8_casefold (word, -1);
  guint old_length = self->matches->len;

  g_array_set_size (self->matches, 0);
  for (guint i = 0; self->answer != NULL && i < self->answer->symbols->len; i++)
    {
      const KilnSymbol *symbol = kiln_answer_get_symbol (self->answer, i);
      Match match = { measure_fit (symbol->name, word, folded), i, symbol };

      if (match.fit == FIT_WHOLE && !self->requested)
        {
          g_array_set_size (self->matches, 0);
          break;
        }
      if (match.fit < (self->requested ? FIT_NONE : FIT_SCATTERED))
        g_array_append_val (self->matches, match);
    }

  g_array_sort (self->matches, compare_matches);
  g_list_model_items_changed (G_LIST_MODEL (self), 0, old_length, self->matches->len);
}
