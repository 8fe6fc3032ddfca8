#include "helpers/worker/kiln-stock.h"

#include <xxhash.h>

/* Such memory cannot be swapped out, and each worker of a sweep has its own. */
#define MAX_SIZE ((size_t) 256 << 20)

typedef struct
{
  KilnGenerator generator;
  size_t size;
  cl_mem memory;
  guint8 *bytes;
  guint64 sum;
  gboolean is_used;
} Input;

/* Returns NULL if the driver has no such memory to give. */
static guint8 *
map_host_memory (cl_command_queue queue, size_t size, cl_mem *memory)
{
  cl_context context = NULL;
  guint8 *bytes;

  clGetCommandQueueInfo (queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
  if ((*memory = clCreateBuffer (context, CL_MEM_ALLOC_HOST_PTR, size, NULL, NULL)) == NULL)
    return NULL;

  bytes = clEnqueueMapBuffer (queue, *memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, NULL,
                              NULL, NULL);
  if (bytes == NULL)
    g_clear_pointer (memory, clReleaseMemObject);
  return bytes;
}

static Input *
find_input (const KilnStock *self, const KilnGenerator *generator, size_t size)
{
  for (guint i = 0; self->inputs != NULL && i < self->inputs->len; i++)
    {
      Input *input = self->inputs->pdata[i];
      const KilnGenerator *its = &input->generator;

      if (input->size == size && its->kind == generator->kind && its->seed == generator->seed &&
          kiln_element_type_equal (its->type, generator->type) &&
          g_bytes_equal (its->pattern, generator->pattern))
        return input;
    }
  return NULL;
}

static void
generate (Input *input)
{
  kiln_generator_make (&input->generator, 0, input->bytes, input->size);
  input->sum = XXH3_64bits (input->bytes, input->size);
}

static Input *
add_input (KilnStock *self, cl_command_queue queue, const KilnGenerator *generator, size_t size)
{
  Input input = { *generator, size };

  if (size > MAX_SIZE - self->size ||
      (input.bytes = map_host_memory (queue, size, &input.memory)) == NULL)
    return NULL;

  g_bytes_ref (input.generator.pattern);
  generate (&input);
  if (self->inputs == NULL)
    self->inputs = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (self->inputs, g_memdup2 (&input, sizeof input));
  self->size += size;
  return self->inputs->pdata[self->inputs->len - 1];
}

const guint8 *
kiln_stock_get_input (KilnStock *self,
                      cl_command_queue queue,
                      const KilnGenerator *generator,
                      size_t size)
{
  Input *input = find_input (self, generator, size);

  /* One variant's write far outside its buffers must not make the next ones wrong. */
  if (input != NULL && XXH3_64bits (input->bytes, size) != input->sum)
    generate (input);
  if (input == NULL && (input = add_input (self, queue, generator, size)) == NULL)
    return NULL;

  input->is_used = TRUE;
  return input->bytes;
}

guint8 *
kiln_stock_get_chunk (KilnStock *self, cl_command_queue queue)
{
  if (self->chunk == NULL)
    self->chunk = map_host_memory (queue, KILN_CHUNK_SIZE, &self->chunk_memory);
  return self->chunk;
}

void
kiln_stock_drop_unused (KilnStock *self, cl_command_queue queue)
{
  for (guint i = self->inputs != NULL ? self->inputs->len : 0; i-- > 0;)
    {
      Input *input = self->inputs->pdata[i];

      if (input->is_used)
        {
          input->is_used = FALSE;
          continue;
        }

      clEnqueueUnmapMemObject (queue, input->memory, input->bytes, 0, NULL, NULL);
      clFinish (queue);
      clReleaseMemObject (input->memory);
      g_bytes_unref (input->generator.pattern);
      self->size -= input->size;
      g_ptr_array_remove_index_fast (self->inputs, i);
    }
}
