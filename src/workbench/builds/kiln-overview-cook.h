#pragma once

#include "workbench/builds/kiln-fingerprint.h"
#include "workbench/projects/kiln-roster.h"

G_BEGIN_DECLS

/* A KilnOverviewCook is what one item of a roster cooked to. */
typedef struct
{
  const KilnRosterItem *item;
  char *key;
  KilnFingerprint *text; /* This is NULL if the item was left out. */
} KilnOverviewCook;

/* This is kiln_roster_cook() or kiln_roster_cook_anew(). */
typedef KilnCooked *(*KilnRosterCookFunc) (KilnRoster *roster,
                                           const KilnRosterItem *item,
                                           GCancellable *cancellable,
                                           GError **error);

/* Returns what tells an item from the others, even when its name changes with its line. */
char *kiln_overview_make_key (const char *program, guint literal);

/* Cooks the items of @roster in a thread, but not those whose keys are in the set @left_out. It
 * gives a KilnOverviewCook for every item, which belong to the result, or NULL if it is cancelled.
 */
void kiln_overview_cook_async (KilnRoster *roster,
                               KilnRosterCookFunc cook,
                               GHashTable *left_out,
                               GCancellable *cancellable,
                               GAsyncReadyCallback callback,
                               gpointer user_data);
GArray *kiln_overview_cook_finish (GAsyncResult *result);

G_END_DECLS
