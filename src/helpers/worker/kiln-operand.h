#pragma once

#include "helpers/worker/kiln-refusal.h"
#include "protocol/kiln-launch-wire.h"

G_BEGIN_DECLS

/* A KilnOperand is one argument of a launch, on the device. */
typedef struct
{
  KilnWireKind kind;
  cl_uint index;
  GVariant *bytes;
  gboolean is_writable;

  cl_mem memory; /* The kernel gets @memory. */
  cl_mem whole;  /* @whole is a buffer with its margins. */
  size_t margin;
  guint pattern; /* The margins hold this pattern. */

  /* @first_result is the content after the first launch, if the operand is writable. */
  GVariant *first_result;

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

/* Undoes what a launch may have written, and puts another @pattern into the margins. */
gboolean kiln_operand_refill (KilnOperand *self,
                              guint pattern,
                              cl_command_queue queue,
                              KilnRefusal *failure);

/* Returns whether the margins were written, and then the @offset of the nearest such byte. */
gboolean kiln_operand_find_stray (KilnOperand *self,
                                  cl_command_queue queue,
                                  gint64 *offset,
                                  KilnRefusal *failure);

/* Sets @offset to the first byte that is not as after the first launch, or to -1. */
gboolean kiln_operand_find_change (KilnOperand *self,
                                   cl_command_queue queue,
                                   gssize *offset,
                                   KilnRefusal *failure);

/* Returns the operand's floating entry for the "results" of KILN_WIRE_PROGRESS, after the first
 * launch. */
GVariant *kiln_operand_read (KilnOperand *self, cl_command_queue queue, KilnRefusal *failure);

G_END_DECLS
