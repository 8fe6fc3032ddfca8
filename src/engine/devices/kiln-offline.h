#pragma once

#include "engine/devices/kiln-driver.h"

G_BEGIN_DECLS

/* An *offline* device is a compiler for a GPU that need not be there. It builds and does not run.
 * Its ID is this prefix and the name of its *target*, and no other pattern means it. */
#define KILN_OFFLINE_PREFIX "offline:"

/* Returns the target that @pattern names, or NULL if it names none. @pattern may be
 * NULL. */
const char *kiln_offline_get_target (const char *pattern);

/* Returns a KilnDriver for each kind of target, whether or not its compiler is installed. */
GPtrArray *kiln_offline_list_drivers (void);

/* Returns whether @pattern may mean a target of the offline driver that is called @name. */
gboolean kiln_offline_may_match (const char *name, const char *pattern);

/* Returns a sentence on what to install for an offline @driver that has no device. */
const char *kiln_offline_get_advice (const KilnDriver *driver);

G_END_DECLS
