#pragma once

#include "ui/features/assist/kiln-symbol-item.h"

G_BEGIN_DECLS

/* A KilnProposalList holds the completions that match a word, the likeliest first, as a GListModel
 * of KilnSymbolItems. */
#define KILN_TYPE_PROPOSAL_LIST (kiln_proposal_list_get_type ())
G_DECLARE_FINAL_TYPE (KilnProposalList, kiln_proposal_list, KILN, PROPOSAL_LIST, GObject)

/* @answer may be NULL. A list that the user has not @requested leaves Enter to start a new line
 * where it can: it has no matches by scattered letters, and empties once the word is a whole name.
 */
KilnProposalList *kiln_proposal_list_new (KilnAnswer *answer, gboolean requested);

void kiln_proposal_list_set_word (KilnProposalList *self, const char *word);

G_END_DECLS
