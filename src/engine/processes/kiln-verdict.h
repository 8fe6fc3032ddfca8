#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These return the parts of a KILN_MESSAGE_VERDICT, which are the OpenCL error (0 if the program
 * built) and the log as UTF-8. */
int kiln_verdict_get_code (GVariant *verdict);
char *kiln_verdict_dup_log (GVariant *verdict);

G_END_DECLS
