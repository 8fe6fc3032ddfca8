#pragma once

#include <gtksourceview/gtksource.h>

#include "engine/assist/kiln-answer.h"

G_BEGIN_DECLS

/* A KilnSymbolItem is a KilnSymbol as an item of a list, such as the outline or the completions. */
#define KILN_TYPE_SYMBOL_ITEM (kiln_symbol_item_get_type ())
G_DECLARE_FINAL_TYPE (KilnSymbolItem, kiln_symbol_item, KILN, SYMBOL_ITEM, GObject)

KilnSymbolItem *kiln_symbol_item_new (KilnAnswer *answer, guint index);
const KilnSymbol *kiln_symbol_item_get_symbol (KilnSymbolItem *self);

/* Returns "kernel", "built-in" and so on, translated. */
const char *kiln_symbol_get_kind_name (const KilnSymbol *symbol);

G_END_DECLS
