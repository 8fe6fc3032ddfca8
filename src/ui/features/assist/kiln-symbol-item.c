#include "config.h"

#include "ui/features/assist/kiln-symbol-item.h"

#include <glib/gi18n.h>

struct _KilnSymbolItem
{
  GObject parent_instance;

  KilnAnswer *answer;
  const KilnSymbol *symbol;
};

static char *
get_typed_text (GtkSourceCompletionProposal *proposal)
{
  return g_strdup (KILN_SYMBOL_ITEM (proposal)->symbol->name);
}

static void
proposal_init (GtkSourceCompletionProposalInterface *iface)
{
  iface->get_typed_text = get_typed_text;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (KilnSymbolItem,
                               kiln_symbol_item,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_COMPLETION_PROPOSAL,
                                                      proposal_init))

static void
kiln_symbol_item_finalize (GObject *object)
{
  kiln_answer_unref (KILN_SYMBOL_ITEM (object)->answer);

  G_OBJECT_CLASS (kiln_symbol_item_parent_class)->finalize (object);
}

static void
kiln_symbol_item_class_init (KilnSymbolItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_symbol_item_finalize;
}

static void
kiln_symbol_item_init (KilnSymbolItem *self)
{
}

KilnSymbolItem *
kiln_symbol_item_new (KilnAnswer *answer, guint index)
{
  KilnSymbolItem *self = g_object_new (KILN_TYPE_SYMBOL_ITEM, NULL);

  self->answer = kiln_answer_ref (answer);
  self->symbol = kiln_answer_get_symbol (answer, index);
  return self;
}

const KilnSymbol *
kiln_symbol_item_get_symbol (KilnSymbolItem *self)
{
  return self->symbol;
}

const char *
kiln_symbol_get_kind_name (const KilnSymbol *symbol)
{
  static const char *const names[KILN_N_SYMBOL_KINDS] = {
    [KILN_SYMBOL_KERNEL] = N_ ("kernel"),    [KILN_SYMBOL_FUNCTION] = N_ ("function"),
    [KILN_SYMBOL_BUILTIN] = N_ ("built-in"), [KILN_SYMBOL_VARIABLE] = N_ ("variable"),
    [KILN_SYMBOL_MEMBER] = N_ ("member"),    [KILN_SYMBOL_CONSTANT] = N_ ("constant"),
    [KILN_SYMBOL_TYPE] = N_ ("type"),        [KILN_SYMBOL_MACRO] = N_ ("macro"),
    [KILN_SYMBOL_KEYWORD] = N_ ("keyword"),  [KILN_SYMBOL_FILE] = N_ ("file"),
    [KILN_SYMBOL_FOLDER] = N_ ("folder"),
  };

  return _ (names[symbol->kind]);
}
