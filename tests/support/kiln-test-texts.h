#pragma once

#include "ui/documents/kiln-document-list.h"

G_BEGIN_DECLS

/* A KilnTestTexts remembers the text of each open document, to tell when one is lost. */
typedef struct _KilnTestTexts KilnTestTexts;

KilnTestTexts *kiln_test_texts_new (void);
void kiln_test_texts_free (KilnTestTexts *self);

/* Says that the user has chosen to discard the changes to @document. */
void kiln_test_texts_give_up (KilnTestTexts *self, KilnDocument *document);

/* Asserts that each text of the last call is still open or is in its file, and that each saved
 * document is as its file. An open text may differ only if it @may_be_edited. */
void
kiln_test_texts_check (KilnTestTexts *self, KilnDocumentList *documents, gboolean may_be_edited);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnTestTexts, kiln_test_texts_free)

G_END_DECLS
