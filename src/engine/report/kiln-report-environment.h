#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns the NAME=VALUE items of @environment that can change a verdict on @platform, sorted. They
 * are to be published, so those of other drivers and any that look like a secret are left out. */
GStrv kiln_report_environment_select (const char *const *environment, const char *platform);

G_END_DECLS
