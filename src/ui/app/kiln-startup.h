#pragma once

#include "ui/app/kiln-application.h"

G_BEGIN_DECLS

/* Opens a window for @arguments, which it takes, and brings back the windows of earlier runs.
 * Each window's session is then kept for the next start. */
KilnWindow *kiln_start (KilnApplication *application, KilnArguments *arguments);

G_END_DECLS
