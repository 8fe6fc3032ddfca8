#pragma once

#include "helpers/worker/kiln-compiler.h"

G_BEGIN_DECLS

/* A KilnLaunch is a kernel of the compiler's program with its arguments, from its first launch to
 * its last. */
typedef struct _KilnLaunch KilnLaunch;

/* @request is a KILN_WIRE_LAUNCH. */
KilnLaunch *kiln_launch_start (KilnCompiler *compiler, GVariant *request, KilnRefusal *failure);
void kiln_launch_free (KilnLaunch *self);

/* These return the floating body of their answer, or return NULL and set the failure. */

/* Waits for the first launch to end. On Oclgrind it waits only for a moment. */
GVariant *kiln_launch_await (KilnLaunch *self, KilnRefusal *failure);
GVariant *kiln_launch_repeat (KilnLaunch *self, guint count, KilnRefusal *failure);

G_END_DECLS
