#include "helpers/worker/kiln-storage.h"

#include <string.h>

#include "helpers/worker/kiln-images.h"

static const size_t origin[3];

static gboolean
create_guarded_buffer (KilnStorage *self)
{
  const cl_buffer_region region = { self->margin, self->size };

  self->whole =
      clCreateBuffer (self->context, CL_MEM_READ_WRITE, self->size + 2 * self->margin, NULL, NULL);
  if (self->whole != NULL)
    self->memory = clCreateSubBuffer (self->whole, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION,
                                      &region, NULL);
  if (self->memory == NULL)
    g_clear_pointer (&self->whole, clReleaseMemObject);
  return self->memory != NULL;
}

static gboolean
create_buffer (KilnStorage *self, KilnRefusal *failure)
{
  cl_int code;

  if (self->margin > 0 && create_guarded_buffer (self))
    return TRUE;

  self->margin = 0;
  self->memory = clCreateBuffer (self->context, CL_MEM_READ_WRITE, self->size, NULL, &code);
  return kiln_refusal_check (failure, "clCreateBuffer", code);
}

gboolean
kiln_storage_create (KilnStorage *self, GVariant *wire, KilnRefusal *failure)
{
  guint64 size = 0, margin = 0;

  g_variant_lookup (wire, "kind", "u", &self->kind);
  g_variant_lookup (wire, "size", "t", &size);
  g_variant_lookup (wire, "margin", "t", &margin);
  g_variant_lookup (wire, "can-fill", "b", &self->can_fill);
  self->size = size;
  self->margin = margin;

  if (self->kind == KILN_WIRE_BUFFER)
    return create_buffer (self, failure);
  if (self->kind == KILN_WIRE_IMAGE)
    return kiln_image_create (self, wire, failure);

  self->shared = clSVMAlloc (self->context, CL_MEM_READ_WRITE, size + 2 * margin, 0);
  return kiln_refusal_check (failure, "clSVMAlloc",
                             self->shared != NULL ? CL_SUCCESS : CL_MEM_OBJECT_ALLOCATION_FAILURE);
}

void
kiln_storage_clear (KilnStorage *self)
{
  g_clear_pointer (&self->parts, g_hash_table_unref);
  g_clear_pointer (&self->memory, clReleaseMemObject);
  g_clear_pointer (&self->whole, clReleaseMemObject);
  g_clear_pointer (&self->pixels, g_free);
  if (self->shared != NULL)
    clSVMFree (self->context, g_steal_pointer (&self->shared));
}

static cl_mem
get_outer_buffer (const KilnStorage *self)
{
  return self->margin > 0 ? self->whole : self->memory;
}

static gboolean
make_pixels (KilnStorage *self, KilnRefusal *failure)
{
  if (self->pixels == NULL)
    self->pixels = g_try_malloc0 (self->size);
  return kiln_refusal_check (failure, "malloc",
                             self->pixels != NULL ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY);
}

static gboolean
write_image (KilnStorage *self, size_t offset, size_t size, const void *bytes, KilnRefusal *failure)
{
  g_autofree guint8 *pixels = NULL;

  if (!make_pixels (self, failure))
    return FALSE;
  memcpy (self->pixels + offset, bytes, size);
  if (offset + size < self->size)
    return TRUE;

  pixels = g_steal_pointer (&self->pixels);
  return kiln_refusal_check (failure, "clEnqueueWriteImage",
                             clEnqueueWriteImage (self->queue, self->memory, CL_TRUE, origin,
                                                  self->region, 0, 0, pixels, 0, NULL, NULL));
}

static gboolean
read_image (KilnStorage *self, size_t offset, size_t size, void *bytes, KilnRefusal *failure)
{
  if ((offset == 0 || self->pixels == NULL) &&
      !(make_pixels (self, failure) &&
        kiln_refusal_check (failure, "clEnqueueReadImage",
                            clEnqueueReadImage (self->queue, self->memory, CL_TRUE, origin,
                                                self->region, 0, 0, self->pixels, 0, NULL, NULL))))
    return FALSE;

  memcpy (bytes, self->pixels + offset, size);
  if (offset + size == self->size)
    g_clear_pointer (&self->pixels, g_free);
  return TRUE;
}

static gboolean
copy_shared (KilnStorage *self, void *to, const void *from, size_t size, KilnRefusal *failure)
{
  return kiln_refusal_check (
      failure, "clEnqueueSVMMemcpy",
      clEnqueueSVMMemcpy (self->queue, CL_TRUE, to, from, size, 0, NULL, NULL));
}

gboolean
kiln_storage_write (KilnStorage *self,
                    gint64 offset,
                    size_t size,
                    const void *bytes,
                    KilnRefusal *failure)
{
  size_t place = self->margin + offset;

  if (self->kind == KILN_WIRE_IMAGE)
    return write_image (self, place, size, bytes, failure);
  if (self->shared != NULL)
    return copy_shared (self, self->shared + place, bytes, size, failure);
  return kiln_refusal_check (failure, "clEnqueueWriteBuffer",
                             clEnqueueWriteBuffer (self->queue, get_outer_buffer (self), CL_TRUE,
                                                   place, size, bytes, 0, NULL, NULL));
}

gboolean
kiln_storage_read (KilnStorage *self, gint64 offset, size_t size, void *bytes, KilnRefusal *failure)
{
  size_t place = self->margin + offset;

  if (self->kind == KILN_WIRE_IMAGE)
    return read_image (self, place, size, bytes, failure);
  if (self->shared != NULL)
    return copy_shared (self, bytes, self->shared + place, size, failure);
  return kiln_refusal_check (failure, "clEnqueueReadBuffer",
                             clEnqueueReadBuffer (self->queue, get_outer_buffer (self), CL_TRUE,
                                                  place, size, bytes, 0, NULL, NULL));
}

gboolean
kiln_storage_try_zeroing (KilnStorage *self)
{
  static const cl_uint4 zeros;
  size_t each = MIN (self->size & -self->size, sizeof zeros);

  return self->kind == KILN_WIRE_BUFFER && self->can_fill &&
         clEnqueueFillBuffer (self->queue, get_outer_buffer (self), &zeros, each, self->margin,
                              self->size, 0, NULL, NULL) == CL_SUCCESS &&
         clFinish (self->queue) == CL_SUCCESS;
}

static void
release_part (gpointer memory)
{
  clReleaseMemObject (memory);
}

static cl_buffer_region
place_part (const KilnStorage *self, const cl_buffer_region *part)
{
  return (cl_buffer_region){ self->margin + part->origin,
                             part->size > 0 ? part->size : self->size - part->origin };
}

static cl_mem
get_part (KilnStorage *self, const cl_buffer_region *part, KilnRefusal *failure)
{
  const cl_buffer_region region = place_part (self, part);
  g_autoptr (GBytes) key = g_bytes_new (&region, sizeof region);
  cl_mem memory;
  cl_int code;

  if (self->parts == NULL)
    self->parts = g_hash_table_new_full (g_bytes_hash, g_bytes_equal,
                                         (GDestroyNotify) g_bytes_unref, release_part);
  if ((memory = g_hash_table_lookup (self->parts, key)) != NULL)
    return memory;

  memory = clCreateSubBuffer (get_outer_buffer (self), CL_MEM_READ_WRITE,
                              CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
  if (!kiln_refusal_check (failure, "clCreateSubBuffer", code))
    return NULL;
  g_hash_table_insert (self->parts, g_steal_pointer (&key), memory);
  return memory;
}

gboolean
kiln_storage_bind (KilnStorage *self,
                   const cl_buffer_region *part,
                   cl_kernel kernel,
                   cl_uint index,
                   KilnRefusal *failure)
{
  cl_mem memory = self->memory;

  if (self->shared != NULL)
    return kiln_refusal_check (
        failure, "clSetKernelArgSVMPointer",
        clSetKernelArgSVMPointer (kernel, index,
                                  self->shared + self->margin + (part != NULL ? part->origin : 0)));
  if (part != NULL && (memory = get_part (self, part, failure)) == NULL)
    return FALSE;
  return kiln_refusal_check (failure, "clSetKernelArg",
                             clSetKernelArg (kernel, index, sizeof (cl_mem), &memory));
}

gboolean
kiln_storage_lend (KilnStorage *self,
                   const cl_buffer_region *part,
                   cl_kernel kernel,
                   cl_uint index,
                   cl_mem *copy,
                   KilnRefusal *failure)
{
  const cl_buffer_region region = place_part (self, part);
  cl_int code;

  *copy = clCreateBuffer (self->context, CL_MEM_READ_WRITE, region.size, NULL, &code);
  return kiln_refusal_check (failure, "clCreateBuffer", code) &&
         kiln_refusal_check (failure, "clEnqueueCopyBuffer",
                             clEnqueueCopyBuffer (self->queue, get_outer_buffer (self), *copy,
                                                  region.origin, 0, region.size, 0, NULL, NULL)) &&
         kiln_refusal_check (failure, "clSetKernelArg",
                             clSetKernelArg (kernel, index, sizeof (cl_mem), copy));
}

void
kiln_storage_take_back (KilnStorage *self,
                        const cl_buffer_region *part,
                        cl_mem copy,
                        KilnRefusal *failure)
{
  const cl_buffer_region region = place_part (self, part);

  kiln_refusal_check (failure, "clEnqueueCopyBuffer",
                      clEnqueueCopyBuffer (self->queue, copy, get_outer_buffer (self), 0,
                                           region.origin, region.size, 0, NULL, NULL));
  clReleaseMemObject (copy);
}
