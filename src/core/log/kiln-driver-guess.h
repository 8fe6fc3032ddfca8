#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns the driver that most likely wrote @log, or NULL. */
const char *kiln_guess_driver (const char *log);

G_END_DECLS
