#pragma once

#include "helpers/worker/kiln-compiler.h"

G_BEGIN_DECLS

/* A KilnLaunch is a run in the worker, from its plan to its last pass. */
typedef struct _KilnLaunch KilnLaunch;

/* @plan is a KILN_WIRE_PLAN. */
KilnLaunch *kiln_launch_new (KilnCompiler *compiler, GVariant *plan, KilnRefusal *failure);
void kiln_launch_free (KilnLaunch *self);

/* Waits for the beats of the last LAUNCH. */
void kiln_launch_join (KilnLaunch *self);

/* These take the body of the request of their name. They return the floating body of its answer, or
 * return NULL and set the failure. */
GVariant *kiln_launch_upload (KilnLaunch *self, GVariant *request, KilnRefusal *failure);
GVariant *kiln_launch_start (KilnLaunch *self, GVariant *request, KilnRefusal *failure);
GVariant *kiln_launch_await (KilnLaunch *self, GVariant *request, KilnRefusal *failure);
GVariant *kiln_launch_read (KilnLaunch *self, GVariant *request, KilnRefusal *failure);
GVariant *kiln_launch_repeat (KilnLaunch *self, GVariant *request, KilnRefusal *failure);

G_END_DECLS
