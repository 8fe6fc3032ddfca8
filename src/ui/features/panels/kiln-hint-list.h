#pragma once

#include <adwaita.h>

#include "workbench/builds/kiln-scheduler.h"

G_BEGIN_DECLS

/* A KilnHintList shows the hints of all chosen devices, each once. It hides while there are
 * none. */
#define KILN_TYPE_HINT_LIST (kiln_hint_list_get_type ())
G_DECLARE_FINAL_TYPE (KilnHintList, kiln_hint_list, KILN, HINT_LIST, AdwBin)

void kiln_hint_list_bind (KilnHintList *self, KilnScheduler *scheduler, KilnEngine *engine);

G_END_DECLS
