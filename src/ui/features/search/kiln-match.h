#pragma once

#include "ui/documents/kiln-opener.h"
#include "workbench/symbols/kiln-occurrence.h"

G_BEGIN_DECLS

/* A KilnMatch is a row for a place that a search, a list of references or a rename has found.
 *
 * :place is "file:line"; :excerpt is the line, and :attributes mark the match in it
 * :note says what kind of place it is, and :doubtful whether the user must decide on it
 * :ticked is whether a rename will change it */
#define KILN_TYPE_MATCH (kiln_match_get_type ())
G_DECLARE_FINAL_TYPE (KilnMatch, kiln_match, KILN, MATCH, GObject)

KilnMatch *kiln_match_new (const KilnOccurrence *place);

gboolean kiln_match_get_ticked (KilnMatch *self);
void kiln_match_set_ticked (KilnMatch *self, gboolean ticked);

/* The excerpt of a ticked match shows @name after the old one, unless it is NULL. */
void kiln_match_set_new_name (KilnMatch *self, const char *name);

/* Goes to the place, or tells in the window of @parent why it cannot. */
void kiln_match_show (KilnMatch *self, KilnOpener *opener, GtkWidget *parent);

/* Returns an empty list of matches whose places follow the edits of @documents. */
GListStore *kiln_matches_new (KilnDocumentList *documents);

/* Puts a match for each KilnOccurrence of @places in the place of the old ones. */
void kiln_matches_replace (GListStore *matches, GArray *places);

G_END_DECLS
