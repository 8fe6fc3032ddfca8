#pragma once

#include "kiln-application.h"

G_BEGIN_DECLS

/* Opens a window for @arguments, which it takes, and brings back the sessions that were cut short.
 * Each window's session is then kept until it closes. */
KilnWindow *kiln_start (KilnApplication *application, KilnArguments *arguments);

G_END_DECLS
