#pragma once

#include "core/run/kiln-generator.h"
#include "helpers/worker/kiln-refusal.h"

G_BEGIN_DECLS

/* A memory is filled, compared and searched in chunks of this size, so that the worker needs no
 * copy of a large one. */
#define KILN_CHUNK_SIZE ((gsize) 1 << 20)

/* A KilnStock holds what a sweep's worker keeps from one run for the next. It lies in host memory
 * from the driver, which a GPU reaches several times as fast as any other. It starts as zeros, and
 * its calls take any queue of the worker's context. */
typedef struct
{
  GPtrArray *inputs;
  size_t size; /* The @inputs have so many bytes. */
  cl_mem chunk_memory;
  guint8 *chunk;
} KilnStock;

/* Returns the first @size bytes that @generator makes, or NULL if there is no room for them. */
const guint8 *kiln_stock_get_input (KilnStock *self,
                                    cl_command_queue queue,
                                    const KilnGenerator *generator,
                                    size_t size);

/* Returns room for one chunk, or NULL. */
guint8 *kiln_stock_get_chunk (KilnStock *self, cl_command_queue queue);

/* Frees the inputs that nobody has asked for since the last call. */
void kiln_stock_drop_unused (KilnStock *self, cl_command_queue queue);

G_END_DECLS
