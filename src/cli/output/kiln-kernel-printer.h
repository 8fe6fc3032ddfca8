#pragma once

#include "cli/output/kiln-json.h"
#include "engine/build/kiln-kernel.h"

G_BEGIN_DECLS

void kiln_kernel_print (const KilnKernel *self);

/* Adds an element to the open array. */
void kiln_kernel_add_to_json (const KilnKernel *self, JsonBuilder *json);

G_END_DECLS
