#pragma once

#include "helpers/worker/kiln-compiler.h"

G_BEGIN_DECLS

/* A kernel of the compiler's program with its arguments, from its first launch to its last. */
typedef struct _KilnLaunch KilnLaunch;

/* @request is a KILN_WIRE_LAUNCH. */
KilnLaunch *kiln_launch_start (KilnCompiler *compiler, GVariant *request, KilnRefusal *failure);
void kiln_launch_free (KilnLaunch *self);

/* These give the floating body of their answer, or NULL and a failure. */

/* Waits for the first launch to end; on Oclgrind, only for a moment. */
GVariant *kiln_launch_await (KilnLaunch *self, KilnRefusal *failure);
GVariant *kiln_launch_repeat (KilnLaunch *self, guint count, KilnRefusal *failure);

G_END_DECLS
