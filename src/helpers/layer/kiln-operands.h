#pragma once

#include "helpers/layer/kiln-kernels.h"
#include "helpers/layer/kiln-objects.h"

/* KilnOperands has the memories that a kernel's arguments reach at the moment of a launch. */
typedef struct
{
  const KilnLiveKernel *kernel;
  size_t n_memories;
  KilnObject memories[];
} KilnOperands;

/* Returns a block to free(), or NULL. */
KilnOperands *kiln_operands_find (const KilnLiveKernel *kernel);

/* Adds the memory and argument lines of @launch. */
void kiln_operands_describe (const KilnOperands *self, uint64_t launch, KilnLines *lines);
