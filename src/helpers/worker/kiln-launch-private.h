#pragma once

#include "helpers/worker/kiln-capture.h"
#include "helpers/worker/kiln-launch.h"
#include "helpers/worker/kiln-operand.h"

G_BEGIN_DECLS

typedef struct
{
  guint64 nanoseconds;
  gboolean by_clock;
} KilnLaunchTime;

struct _KilnLaunch
{
  cl_command_queue queue;
  cl_kernel kernel;
  gboolean is_simulated;
  guint n_operands;
  KilnOperand *operands;
  guint64 *addresses;

  cl_uint n_dimensions;
  size_t global[3];
  size_t local[3];

  /* The first launch has a thread, so that requests are answered meanwhile. */
  KilnCapture *capture;
  GThread *thread;
  GAsyncQueue *ended;
  KilnRefusal failure;
  KilnLaunchTime time;
};

gboolean kiln_launch_once (KilnLaunch *self, KilnLaunchTime *time, KilnRefusal *failure);
void kiln_launch_end_first (KilnLaunch *self);

G_END_DECLS
