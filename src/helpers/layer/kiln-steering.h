#pragma once

#include "helpers/layer/kiln-layer.h"

/* This is what the environment asks of the layer. */
typedef struct
{
  char *folder;
  char *kernels; /* Each pattern ends with a zero byte, and an empty one ends them all. */
  uint64_t budget;
  uint64_t first;
  uint64_t last;
  uint64_t max_launches;
  bool no_data;
  bool refuse_binaries;
} KilnSteering;

extern KilnSteering kiln_steering;

/* Returns whether anything is to be recorded. */
bool kiln_steering_read (void);

bool kiln_steering_chooses (uint64_t launch, const char *kernel);
