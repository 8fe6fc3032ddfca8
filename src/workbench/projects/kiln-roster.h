#pragma once

#include "workbench/projects/kiln-program.h"

G_BEGIN_DECLS

/* A KilnRosterItem is one text that a driver can be given: a program, or one of the literals of a
 * host file. It belongs to its roster. */
typedef struct
{
  char *name;    /* A host file with several literals gives names such as "host.py:12". */
  char *program; /* This is the name of its KilnProgram. */
  GStrv sources;
  const char *entry; /* This is the last of the @sources. */
  guint literal;
  KilnOptions *options; /* These are all the options to build with. */
  char *held_back;      /* These options wait for the user's consent. It is NULL if none do. */
  guint line;           /* The literal starts here if its file has several. Otherwise this is 0. */
} KilnRosterItem;

/* A KilnRoster lists the programs of one project, with their options as they were when it was made.
 * It is made on the main loop, and any thread may then use it. Listing, finding and cooking its
 * items block. */
typedef struct _KilnRoster KilnRoster;

/* Lists @program and its siblings, under the current profile. */
KilnRoster *kiln_roster_new (KilnProgram *program, KilnUnsavedTexts *texts);

/* Lists the same programs, with the @extra options after their own, for another @cooker. */
KilnRoster *kiln_roster_derive (KilnRoster *self, KilnCooker *cooker, const KilnOptions *extra);

KilnRoster *kiln_roster_ref (KilnRoster *self);
void kiln_roster_unref (KilnRoster *self);

/* Returns the KilnRosterItems, in the project's order. */
GPtrArray *kiln_roster_get_items (KilnRoster *self);

/* Returns the item for the program that the roster was made from. */
const KilnRosterItem *kiln_roster_get_current (KilnRoster *self);

/* Returns those items that @name stands for, as in a set-up's Program. */
GPtrArray *kiln_roster_select (KilnRoster *self, const char *name, GError **error);

/* Asks in a thread whether @name stands for any. */
void kiln_roster_check_name_async (KilnRoster *self,
                                   const char *name,
                                   GAsyncReadyCallback callback,
                                   gpointer user_data);
gboolean kiln_roster_check_name_finish (GAsyncResult *result, GError **error);

/* Finds the one item that a @name and a @kernel point to; either may be NULL. A project's Entry
 * needs no name. Where that leaves several, it is the one that defines @kernel. */
const KilnRosterItem *
kiln_roster_find (KilnRoster *self, const char *name, const char *kernel, GError **error);

/* Cooks @item as kiln_cooker_cook_sources() does. It keeps the result, so asking again costs
 * nothing. */
KilnCooked *kiln_roster_cook (KilnRoster *self,
                              const KilnRosterItem *item,
                              GCancellable *cancellable,
                              GError **error);

/* Cooks @item again, and does not keep the result. */
KilnCooked *kiln_roster_cook_anew (KilnRoster *self,
                                   const KilnRosterItem *item,
                                   GCancellable *cancellable,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRoster, kiln_roster_unref)

G_END_DECLS
