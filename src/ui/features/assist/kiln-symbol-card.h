#pragma once

#include <adwaita.h>

#include "engine/assist/kiln-answer.h"

G_BEGIN_DECLS

/* A KilnSymbolCard tells about a symbol, in a tooltip or a popover. */
#define KILN_TYPE_SYMBOL_CARD (kiln_symbol_card_get_type ())
G_DECLARE_FINAL_TYPE (KilnSymbolCard, kiln_symbol_card, KILN, SYMBOL_CARD, AdwBin)

/* @symbol or @problems may be NULL. */
void
kiln_symbol_card_describe (KilnSymbolCard *self, const KilnSymbol *symbol, const char *problems);

/* Shows the signatures that have an argument of that index, with that one in bold. */
void kiln_symbol_card_show_call (KilnSymbolCard *self, const KilnSymbol *symbol, guint argument);

G_END_DECLS
