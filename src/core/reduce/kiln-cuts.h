#pragma once

#include "core/reduce/kiln-listing.h"

G_BEGIN_DECLS

/* A KilnCuts lists ways to make a listing smaller. Each cut may change several places. */
typedef struct _KilnCuts KilnCuts;

KilnCuts *kiln_cuts_new (const KilnListing *listing);
void kiln_cuts_free (KilnCuts *self);

/* Starts a cut; the calls below add to it. A range whose @last is before its @first is ignored. */
void kiln_cuts_begin (KilnCuts *self);
void kiln_cuts_remove (KilnCuts *self, guint first, guint last);
void kiln_cuts_replace (KilnCuts *self, guint first, guint last, const char *text);

/* Replaces the blanks and comments before the lexeme at @index. */
void kiln_cuts_replace_gap (KilnCuts *self, guint index, const char *text);

/* Forgets the cut that was begun last. */
void kiln_cuts_abandon (KilnCuts *self);

/* These add whole cuts. The first removes a range, and the second leaves only an inner part of the
 * range. */
void kiln_cuts_add_removal (KilnCuts *self, guint first, guint last);
void kiln_cuts_add_hoist (KilnCuts *self, guint first, guint last, guint from, guint to);

guint kiln_cuts_get_length (const KilnCuts *self);

/* Returns the text after @count cuts from number @first on. If changes overlap, the outer one is
 * made. */
char *kiln_cuts_apply (const KilnCuts *self, guint first, guint count);

/* Each of these passes lists the cuts of one kind. */
typedef void (*KilnCutPass) (KilnCuts *cuts, const KilnListing *listing);

void kiln_cut_line_directives (KilnCuts *cuts, const KilnListing *listing);
void kiln_cut_conditionals (KilnCuts *cuts, const KilnListing *listing);
void kiln_cut_control_flow (KilnCuts *cuts, const KilnListing *listing);
void kiln_cut_around_calls (KilnCuts *cuts, const KilnListing *listing);
void kiln_cut_parts (KilnCuts *cuts, const KilnListing *listing);
void kiln_cut_comments (KilnCuts *cuts, const KilnListing *listing);

void kiln_cut_macros (KilnCuts *cuts, const KilnListing *listing);
void kiln_cut_typedefs (KilnCuts *cuts, const KilnListing *listing);
void kiln_cut_variables (KilnCuts *cuts, const KilnListing *listing);
void kiln_cut_results (KilnCuts *cuts, const KilnListing *listing);
void kiln_cut_parameters (KilnCuts *cuts, const KilnListing *listing);
void kiln_cut_functions (KilnCuts *cuts, const KilnListing *listing);

void kiln_cut_lists (KilnCuts *cuts, const KilnListing *listing);
void kiln_cut_operands (KilnCuts *cuts, const KilnListing *listing);
void kiln_cut_groups (KilnCuts *cuts, const KilnListing *listing);
void kiln_cut_tokens (KilnCuts *cuts, const KilnListing *listing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnCuts, kiln_cuts_free)

G_END_DECLS
