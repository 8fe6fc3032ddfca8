#pragma once

#include "engine/devices/kiln-device-list.h"
#include "engine/pool/kiln-pool.h"

G_BEGIN_DECLS

/* Fills @list from the drivers of @hosts (names, NULL for here), all at once, and then returns a
 * boolean from @task. With @patterns (strings, NULL for the default device), it asks the other
 * drivers only if one stays unmatched, and never an SSH host that none can mean. It asks the
 * offline compilers that the patterns name, or all of them if there are neither hosts nor patterns.
 */
void kiln_discovery_run (GTask *task,
                         KilnDeviceList *list,
                         KilnPool *pool,
                         GPtrArray *hosts,
                         GPtrArray *patterns);

G_END_DECLS
