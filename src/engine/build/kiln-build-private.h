#pragma once

#include "engine/build/kiln-build.h"

G_BEGIN_DECLS

/* Creates a successful build with nothing to say, to be filled in before it is handed out. */
KilnBuild *kiln_build_new (KilnCooked *cooked, KilnDevice *device);

void kiln_build_add_error (KilnBuild *self, const char *message);

/* Ends the build with @status and @error, unless @error is only a cancellation. */
void kiln_build_fail (KilnBuild *self, KilnBuildStatus status, const GError *error);

/* Adds the diagnostics of the build's log. */
void kiln_build_read_log (KilnBuild *self);

/* Adds Kiln's own warnings to a build that has succeeded, unless its options ask for none. */
void kiln_build_add_warnings (KilnBuild *self);

/* Takes the build's log, diagnostics and status from the answer to a KILN_MESSAGE_BUILD. */
void kiln_build_read_verdict (KilnBuild *self, GVariant *verdict);

/* Returns the status that @error stands for, which is a crash, a time-out, or else an unavailable
 * device. */
KilnBuildStatus kiln_build_status_from_worker_error (const GError *error);

/* Returns the body of a KILN_MESSAGE_BUILD. */
GVariant *kiln_build_request_new (KilnDevice *device, GBytes *text, const char *options);

G_END_DECLS
