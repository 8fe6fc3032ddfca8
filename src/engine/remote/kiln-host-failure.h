#pragma once

#include "engine/remote/kiln-relay-reader.h"

G_BEGIN_DECLS

/* Says why the relay on @host is gone without a word on its worker. @wait_status is that of the
 * command that reached it, and @remarks are what that printed. */
char *kiln_host_explain_failure (const char *host,
                                 const KilnRelayReader *relay,
                                 int wait_status,
                                 const GString *remarks);

G_END_DECLS
