#pragma once

#include "ui/features/assist/kiln-code-model.h"

G_BEGIN_DECLS

/* A KilnSurvey keeps the outline of one document, and dims the branches of its #ifs that are off.
 *
 * ::changed when clang has answered, or the document is another */
#define KILN_TYPE_SURVEY (kiln_survey_get_type ())
G_DECLARE_FINAL_TYPE (KilnSurvey, kiln_survey, KILN, SURVEY, GObject)

KilnSurvey *kiln_survey_new (KilnCodeModel *model);

/* The document may be NULL. */
KilnDocument *kiln_survey_get_document (KilnSurvey *self);
void kiln_survey_set_document (KilnSurvey *self, KilnDocument *document);

/* These return whether the document is a part of the active program, and whether clang has yet to
 * read it. */
gboolean kiln_survey_is_possible (KilnSurvey *self);
gboolean kiln_survey_is_waiting (KilnSurvey *self);

/* The outline has KilnSymbolItems, in source order. One that merely moves is not replaced, so the
 * second function gives its place. */
GListModel *kiln_survey_get_outline (KilnSurvey *self);
KilnPlace kiln_survey_get_location (KilnSurvey *self, guint position);

/* Returns the position of the item that is called @name, or GTK_INVALID_LIST_POSITION. */
guint kiln_survey_find_named (KilnSurvey *self, const char *name);

/* Returns the position of the last item that starts at or before @line, or
 * GTK_INVALID_LIST_POSITION. In a host file, it is one of the literal that has this line. */
guint kiln_survey_find (KilnSurvey *self, guint line);

G_END_DECLS
