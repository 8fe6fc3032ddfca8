#pragma once

#include <glib.h>

G_BEGIN_DECLS

gboolean kiln_process_has_one_thread (void);

/* On a CPU device a kernel is native code in this process, so the process gives up what a kernel
 * must not have: the user's files, writes outside @scratch, the network, and other processes. It
 * can still read the system's programs, and what lies beside the driver's @libraries.
 *
 * Call it while there is one thread. If the system lacks a means, it applies the others and fails.
 */
gboolean kiln_confinement_enter (const char *scratch, const char *const *libraries, GError **error);

/* These are the two halves of kiln_confinement_enter(). They return 0 or an errno. */
int kiln_confinement_limit_files (const char *scratch, const char *const *libraries);
int kiln_confinement_limit_calls (void);

G_END_DECLS
