#pragma once

#include "workbench/symbols/kiln-name-graph.h"

G_BEGIN_DECLS

#define KILN_SYMBOL_ERROR (kiln_symbol_error_quark ())

typedef enum
{
  KILN_SYMBOL_ERROR_UNKNOWN, /* The query names no symbol, or several. */
  KILN_SYMBOL_ERROR_REFUSED, /* The rename cannot be done, or would change the program. */
} KilnSymbolError;

GQuark kiln_symbol_error_quark (void);

/* A KilnSymbolQuery names a symbol by a place alone, by a line and a name, or by a name alone. */
typedef struct
{
  KilnPlace place;
  const char *name;
} KilnSymbolQuery;

/* A KilnReferences holds the places of a symbol in a whole project. It is reference counted and
 * read-only. */
typedef struct
{
  KilnScope *scope;
  const char *name;
  char *description;   /* This is a translated phrase, such as "parameter of blur". */
  GArray *occurrences; /* These KilnOccurrences are in order, with the doubtful ones last. */
  GPtrArray *warnings; /* These are translated sentences on what the list may lack. */

  KilnReading *reading;
  KilnNameGraph *graph;
  KilnNode *start;
  GHashTable *group; /* These are the KilnNodes that surely belong to the symbol. */
} KilnReferences;

/* Loads @scope and finds the symbol in it. A rename needs KILN_REACH_TIED. */
void kiln_references_find_async (KilnScope *scope,
                                 const KilnSymbolQuery *query,
                                 KilnReach reach,
                                 GCancellable *cancellable,
                                 GAsyncReadyCallback callback,
                                 gpointer user_data);
KilnReferences *kiln_references_find_finish (GAsyncResult *result, GError **error);

KilnReferences *kiln_references_ref (KilnReferences *self);
void kiln_references_unref (KilnReferences *self);

/* Returns a translated phrase such as "12 places in 3 files, and 2 doubtful ones". */
char *kiln_references_summarize (const KilnReferences *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnReferences, kiln_references_unref)

G_END_DECLS
