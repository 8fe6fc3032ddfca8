#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns the @text of a project file with Kiln's own keys and groups in their usual letter case,
 * and with a number after the name of a set-up that has been used before.
 *
 * A key file passes over what it does not know, and a misspelt key would turn a test off. So this
 * also sets @flaw to a translated sentence on the first such line, or to NULL. */
char *kiln_project_respell (const char *text, char **flaw);

G_END_DECLS
