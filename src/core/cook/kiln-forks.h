#pragma once

#include "core/cook/kiln-expander.h"

G_BEGIN_DECLS

/* A name with several meanings is a fork in an expansion. A KilnForks leads one run after another
 * through each combination of the meanings that they meet. */
typedef struct _KilnForks KilnForks;

KilnForks *kiln_forks_new (const KilnSite *site);
void kiln_forks_free (KilnForks *self);

/* Returns what the name @token means in this run. The choice and its condition are noted in
 * @expansion. */
KilnChoice kiln_forks_choose (KilnForks *self,
                              const KilnToken *token,
                              KilnExpandMode mode,
                              KilnExpansion *expansion);

/* Moves on to the next run, like an odometer. Returns FALSE after the last. */
gboolean kiln_forks_turn (KilnForks *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnForks, kiln_forks_free)

G_END_DECLS
