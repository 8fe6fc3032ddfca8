#pragma once

#include "kiln-launch-wire.h"
#include "kiln-refusal.h"

G_BEGIN_DECLS

/* One argument of a launch, on the device. */
typedef struct
{
  KilnWireKind kind;
  cl_uint index;
  GVariant *bytes;
  gboolean is_writable;

  cl_mem memory; /* what the kernel gets */
  cl_mem whole;  /* a buffer with its margins */
  size_t margin;
  size_t region[3];
  cl_sampler sampler;
} KilnOperand;

/* Makes what @wire describes, and sets it as an argument of @kernel. @self has its index and is
 * otherwise zeros. It must be cleared even if this fails. */
gboolean kiln_operand_bind (KilnOperand *self,
                            GVariant *wire,
                            cl_context context,
                            cl_kernel kernel,
                            KilnRefusal *failure);
void kiln_operand_clear (KilnOperand *self);

/* Writes the inputs, and the pattern in the margins. */
gboolean kiln_operand_fill (KilnOperand *self, cl_command_queue queue, KilnRefusal *failure);

/* Its floating entry in the "results" of KILN_WIRE_PROGRESS. */
GVariant *kiln_operand_read (KilnOperand *self, cl_command_queue queue, KilnRefusal *failure);

G_END_DECLS
