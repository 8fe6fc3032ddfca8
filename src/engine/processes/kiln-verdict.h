#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The parts of a KILN_MESSAGE_VERDICT: the OpenCL error, 0 if it built, and the log as UTF-8. */
int kiln_verdict_get_code (GVariant *verdict);
char *kiln_verdict_dup_log (GVariant *verdict);

G_END_DECLS
