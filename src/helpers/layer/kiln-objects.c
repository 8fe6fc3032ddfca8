#include "helpers/layer/kiln-objects.h"

#include "helpers/layer/kiln-handle-table.h"
#include "helpers/layer/kiln-journal.h"
#include "helpers/layer/kiln-waiting.h"

typedef struct
{
  KilnEntry entry;
  unsigned n_references;
  bool is_hold;
  KilnObject object;
} Record;

static void
free_record (void *entry)
{
  Record *record = entry;

  if (record->is_hold)
    kiln_waiting_release ();
  free (record);
}

static KilnHandleTable handles = KILN_TABLE_INIT (free_record);
static KilnHandleTable allocations = KILN_TABLE_INIT (free_record);

static bool
find (KilnHandleTable *table, const void *handle, KilnObject *object)
{
  const Record *record = kiln_handle_table_lock (table, handle);

  if (record != NULL)
    *object = record->object;
  kiln_handle_table_unlock (table);
  return record != NULL;
}

bool
kiln_object_find (const void *handle, KilnObject *object)
{
  return find (&handles, handle, object);
}

bool
kiln_object_find_svm (const void *pointer, KilnObject *object)
{
  return find (&allocations, pointer, object);
}

static Record *
record_new (void *handle, KilnObjectKind kind)
{
  Record *self = handle != NULL ? malloc (sizeof *self) : NULL;

  if (self != NULL)
    {
      uint64_t serial = KILN_TALLY_NEXT (objects);

      *self = (Record){ KILN_ENTRY (handle), 1, false, { kind, serial, handle, serial } };
    }
  return self;
}

static void
count_reference (KilnHandleTable *table, const void *handle, int change)
{
  Record *record = kiln_handle_table_lock (table, handle);

  if (record != NULL && (record->n_references += change) == 0)
    kiln_handle_table_remove (table, &record->entry);
  kiln_handle_table_unlock (table);
}

static size_t
get_extent (cl_mem image, cl_image_info query)
{
  size_t extent;

  return KILN_QUERY (clGetImageInfo, extent, image, query) && extent > 0 ? extent : 1;
}

/* Drivers disagree on the extents that an image does not have, so those are not asked for. */
static bool
describe_image (KilnObject *self, cl_mem image, cl_mem_object_type type)
{
  bool is_array = type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  bool has_depth = type == CL_MEM_OBJECT_IMAGE3D;
  bool has_rows = has_depth || type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;

  self->image.type = type;
  self->image.pixel = get_extent (image, CL_IMAGE_ELEMENT_SIZE);
  self->image.width = get_extent (image, CL_IMAGE_WIDTH);
  self->image.height = has_rows ? get_extent (image, CL_IMAGE_HEIGHT) : 1;
  self->image.depth = has_depth ? get_extent (image, CL_IMAGE_DEPTH) : 1;
  self->image.layers = is_array ? get_extent (image, CL_IMAGE_ARRAY_SIZE) : 1;
  self->size = self->image.pixel * self->image.width * self->image.height * self->image.depth *
               self->image.layers;
  return KILN_QUERY (clGetImageInfo, self->image.format, image, CL_IMAGE_FORMAT);
}

static Record *
describe_memory (cl_mem memory)
{
  Record *record = record_new (memory, KILN_OBJECT_OPAQUE);
  KilnObject *self = record != NULL ? &record->object : NULL;
  cl_mem_object_type type;
  cl_mem_flags flags;

  if (self == NULL || !KILN_QUERY (clGetMemObjectInfo, type, memory, CL_MEM_TYPE) ||
      !KILN_QUERY (clGetMemObjectInfo, flags, memory, CL_MEM_FLAGS) || type == CL_MEM_OBJECT_PIPE)
    return record;

  self->is_writable = (flags & CL_MEM_READ_ONLY) == 0;
  self->is_hidden = (flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY)) != 0;
  self->is_host_data = (flags & CL_MEM_USE_HOST_PTR) != 0;
  if (type != CL_MEM_OBJECT_BUFFER && describe_image (self, memory, type))
    self->kind = KILN_OBJECT_IMAGE;
  else if (type == CL_MEM_OBJECT_BUFFER &&
           KILN_QUERY (clGetMemObjectInfo, self->size, memory, CL_MEM_SIZE))
    self->kind = KILN_OBJECT_BUFFER;
  return record;
}

static cl_mem
add_memory (cl_mem memory)
{
  Record *record = describe_memory (memory);

  if (record != NULL)
    kiln_handle_table_put (&handles, &record->entry);
  return memory;
}

static cl_mem
create_sub_buffer (cl_mem parent,
                   cl_mem_flags flags,
                   cl_buffer_create_type type,
                   const void *region,
                   cl_int *error)
{
  cl_mem memory = kiln_next.clCreateSubBuffer (parent, flags, type, region, error);
  Record *record = describe_memory (memory);
  KilnObject whole;

  if (record == NULL)
    return memory;

  if (type == CL_BUFFER_CREATE_TYPE_REGION && kiln_object_find (parent, &whole))
    {
      record->object.storage = parent;
      record->object.storage_serial = whole.serial;
      record->object.start = ((const cl_buffer_region *) region)->origin;
      record->object.is_hidden = whole.is_hidden;
      record->object.is_host_data = whole.is_host_data;
    }
  kiln_handle_table_put (&handles, &record->entry);
  return memory;
}

static cl_sampler
add_sampler (cl_sampler sampler)
{
  Record *record = record_new (sampler, KILN_OBJECT_SAMPLER);
  KilnObject *self = record != NULL ? &record->object : NULL;

  if (self == NULL)
    return sampler;

  if (!KILN_QUERY (clGetSamplerInfo, self->sampler.normalized, sampler,
                   CL_SAMPLER_NORMALIZED_COORDS) ||
      !KILN_QUERY (clGetSamplerInfo, self->sampler.addressing, sampler,
                   CL_SAMPLER_ADDRESSING_MODE) ||
      !KILN_QUERY (clGetSamplerInfo, self->sampler.filter, sampler, CL_SAMPLER_FILTER_MODE))
    self->kind = KILN_OBJECT_OPAQUE;
  kiln_handle_table_put (&handles, &record->entry);
  return sampler;
}

static void *
allocate_svm (cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
  void *pointer = kiln_next.clSVMAlloc (context, flags, size, alignment);
  Record *record = record_new (pointer, KILN_OBJECT_SVM);

  if (record == NULL)
    return pointer;

  record->entry.last += size - 1;
  record->object.size = size;
  record->object.is_writable = (flags & CL_MEM_READ_ONLY) == 0;
  record->object.is_host_data = true;

  /* A kernel may run until the host writes to this. */
  record->is_hold = (flags & CL_MEM_SVM_ATOMICS) != 0;
  if (record->is_hold)
    kiln_waiting_hold ();
  kiln_handle_table_put (&allocations, &record->entry);
  return pointer;
}

static void
free_svm (cl_context context, void *pointer)
{
  count_reference (&allocations, pointer, -1);
  kiln_next.clSVMFree (context, pointer);
}

static cl_int
enqueue_free_svm (cl_command_queue queue,
                  cl_uint n_pointers,
                  void **pointers,
                  void (*free_func) (cl_command_queue, cl_uint, void **, void *),
                  void *data,
                  cl_uint n_awaited,
                  const cl_event *awaited,
                  cl_event *event)
{
  /* A function of the application's own calls clSVMFree() if it frees them. */
  for (cl_uint i = 0; pointers != NULL && free_func == NULL && i < n_pointers; i++)
    count_reference (&allocations, pointers[i], -1);
  return kiln_next.clEnqueueSVMFree (queue, n_pointers, pointers, free_func, data, n_awaited,
                                     awaited, event);
}

/* Each row of these has a function's name, its parameters and its arguments. The formatter takes
 * their pointers for products. */
/* clang-format off */
#define FOR_EACH_MEMORY_MAKER(X) \
  X (clCreateBuffer, \
     (cl_context c, cl_mem_flags f, size_t size, void *host, cl_int *e), \
     (c, f, size, host, e)) \
  X (clCreateBufferWithProperties, \
     (cl_context c, const cl_mem_properties *p, cl_mem_flags f, size_t size, void *host, \
      cl_int *e), \
     (c, p, f, size, host, e)) \
  X (clCreateImage, \
     (cl_context c, cl_mem_flags f, const cl_image_format *format, const cl_image_desc *shape, \
      void *host, cl_int *e), \
     (c, f, format, shape, host, e)) \
  X (clCreateImageWithProperties, \
     (cl_context c, const cl_mem_properties *p, cl_mem_flags f, const cl_image_format *format, \
      const cl_image_desc *shape, void *host, cl_int *e), \
     (c, p, f, format, shape, host, e)) \
  X (clCreateImage2D, \
     (cl_context c, cl_mem_flags f, const cl_image_format *format, size_t w, size_t h, \
      size_t row, void *host, cl_int *e), \
     (c, f, format, w, h, row, host, e)) \
  X (clCreateImage3D, \
     (cl_context c, cl_mem_flags f, const cl_image_format *format, size_t w, size_t h, size_t d, \
      size_t row, size_t slice, void *host, cl_int *e), \
     (c, f, format, w, h, d, row, slice, host, e)) \
  X (clCreatePipe, \
     (cl_context c, cl_mem_flags f, cl_uint size, cl_uint count, const cl_pipe_properties *p, \
      cl_int *e), \
     (c, f, size, count, p, e)) \
  X (clCreateFromGLBuffer, \
     (cl_context c, cl_mem_flags f, cl_GLuint name, cl_int *e), \
     (c, f, name, e)) \
  X (clCreateFromGLRenderbuffer, \
     (cl_context c, cl_mem_flags f, cl_GLuint name, cl_int *e), \
     (c, f, name, e)) \
  X (clCreateFromGLTexture, \
     (cl_context c, cl_mem_flags f, cl_GLenum target, cl_GLint level, cl_GLuint name, cl_int *e), \
     (c, f, target, level, name, e)) \
  X (clCreateFromGLTexture2D, \
     (cl_context c, cl_mem_flags f, cl_GLenum target, cl_GLint level, cl_GLuint name, cl_int *e), \
     (c, f, target, level, name, e)) \
  X (clCreateFromGLTexture3D, \
     (cl_context c, cl_mem_flags f, cl_GLenum target, cl_GLint level, cl_GLuint name, cl_int *e), \
     (c, f, target, level, name, e))

#define FOR_EACH_SAMPLER_MAKER(X) \
  X (clCreateSampler, \
     (cl_context c, cl_bool normalized, cl_addressing_mode addressing, cl_filter_mode filter, \
      cl_int *e), \
     (c, normalized, addressing, filter, e)) \
  X (clCreateSamplerWithProperties, \
     (cl_context c, const cl_sampler_properties *p, cl_int *e), \
     (c, p, e))

/* Each row has a function's name, the type of its handle, and the change in references. */
#define FOR_EACH_COUNTER(X) \
  X (clRetainMemObject, cl_mem, 1) \
  X (clReleaseMemObject, cl_mem, -1) \
  X (clRetainSampler, cl_sampler, 1) \
  X (clReleaseSampler, cl_sampler, -1)
/* clang-format on */

#define DEFINE_MEMORY_MAKER(name, parameters, arguments)                                           \
  static cl_mem hook_##name parameters                                                             \
  {                                                                                                \
    return add_memory (kiln_next.name arguments);                                                  \
  }

#define DEFINE_SAMPLER_MAKER(name, parameters, arguments)                                          \
  static cl_sampler hook_##name parameters                                                         \
  {                                                                                                \
    return add_sampler (kiln_next.name arguments);                                                 \
  }

#define DEFINE_COUNTER(name, Type, change)                                                         \
  static cl_int hook_##name (Type handle)                                                          \
  {                                                                                                \
    count_reference (&handles, handle, change);                                                    \
    return kiln_next.name (handle);                                                                \
  }

FOR_EACH_MEMORY_MAKER (DEFINE_MEMORY_MAKER)
FOR_EACH_SAMPLER_MAKER (DEFINE_SAMPLER_MAKER)
FOR_EACH_COUNTER (DEFINE_COUNTER)

void
kiln_objects_install (cl_icd_dispatch *hooks)
{
  FOR_EACH_MEMORY_MAKER (KILN_INSTALL_HOOK);
  FOR_EACH_SAMPLER_MAKER (KILN_INSTALL_HOOK);
  FOR_EACH_COUNTER (KILN_INSTALL_HOOK);
  hooks->clCreateSubBuffer = create_sub_buffer;
  hooks->clSVMAlloc = allocate_svm;
  hooks->clSVMFree = free_svm;
  hooks->clEnqueueSVMFree = enqueue_free_svm;
}
