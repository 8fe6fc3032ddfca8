#pragma once

#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

void kiln_reduce_actions_install (KilnWindow *window);

G_END_DECLS
