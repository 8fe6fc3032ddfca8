#pragma once

#include "ui/documents/kiln-document.h"
#include "workbench/texts/kiln-unsaved-texts.h"

G_BEGIN_DECLS

/* A KilnDocumentList is a GListModel of the open KilnDocuments.
 *
 * ::edited (KilnDocument *document, const KilnEdit *edit)
 * ::renamed (KilnDocument *document, const char *old_path)
 * ::closed (KilnDocument *document)
 * ::reveal (KilnDocument *document, const KilnPosition *position) */
#define KILN_TYPE_DOCUMENT_LIST (kiln_document_list_get_type ())
G_DECLARE_FINAL_TYPE (KilnDocumentList, kiln_document_list, KILN, DOCUMENT_LIST, GObject)

KilnDocumentList *kiln_document_list_new (void);

void kiln_document_list_add (KilnDocumentList *self, KilnDocument *document);
void kiln_document_list_remove (KilnDocumentList *self, KilnDocument *document);
KilnDocument *kiln_document_list_find (KilnDocumentList *self, const char *path);

/* Asks for @document to be shown. A @position on line 0 leaves its cursor alone. */
void
kiln_document_list_reveal (KilnDocumentList *self, KilnDocument *document, KilnPosition position);

/* Returns the model by which the workbench sees the documents. */
KilnUnsavedTexts *kiln_document_list_get_texts (KilnDocumentList *self);

G_END_DECLS
