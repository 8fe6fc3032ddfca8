#include "helpers/layer/kiln-operands.h"

/* Finds the live object of @argument. For shared memory, that is the whole allocation. */
static bool
find_object (const KilnSetArgument *argument, KilnObject *object)
{
  if (argument->kind == KILN_ARGUMENT_SVM)
    return kiln_object_find_svm (argument->pointer, object);
  return argument->kind == KILN_ARGUMENT_OBJECT && kiln_object_find (argument->pointer, object) &&
         object->serial == argument->serial;
}

static bool
has_content (const KilnObject *object)
{
  return object->kind != KILN_OBJECT_SAMPLER && object->kind != KILN_OBJECT_OPAQUE;
}

static bool
overlaps (const KilnObject *a, const KilnObject *b)
{
  return a->storage_serial == b->storage_serial && a->start < b->start + b->size &&
         b->start < a->start + a->size;
}

/* @memory takes the place of all those that it overlaps, which it grows to cover. */
static void
add_memory (KilnOperands *self, KilnObject memory)
{
  size_t n_kept = 0;

  for (size_t i = 0; i < self->n_memories; i++)
    {
      const KilnObject *other = &self->memories[i];
      size_t end = memory.start + memory.size, other_end = other->start + other->size;

      if (overlaps (&memory, other))
        {
          memory.start = other->start < memory.start ? other->start : memory.start;
          memory.size = (other_end > end ? other_end : end) - memory.start;
          memory.is_writable |= other->is_writable;
        }
      else
        self->memories[n_kept++] = *other;
    }
  self->memories[n_kept] = memory;
  self->n_memories = n_kept + 1;
}

static void
describe_memory (const KilnObject *memory, KilnLines *lines)
{
  static const char *const kinds[] = {
    [KILN_OBJECT_BUFFER] = "buffer",
    [KILN_OBJECT_SVM] = "svm",
    [KILN_OBJECT_IMAGE] = "image",
  };

  kiln_lines_add_text (lines, "kind", kinds[memory->kind]);
  kiln_lines_add_number (lines, "object", memory->storage_serial);
  kiln_lines_add_number (lines, "start", memory->start);
  kiln_lines_add_number (lines, "size", memory->size);
  kiln_lines_add_number (lines, "writable", memory->is_writable);
  if (memory->kind != KILN_OBJECT_IMAGE)
    return;

  kiln_lines_add_number (lines, "type", memory->image.type);
  kiln_lines_add_number (lines, "order", memory->image.format.image_channel_order);
  kiln_lines_add_number (lines, "format", memory->image.format.image_channel_data_type);
  kiln_lines_add_number (lines, "pixel", memory->image.pixel);
  kiln_lines_add_number (lines, "width", memory->image.width);
  kiln_lines_add_number (lines, "height", memory->image.height);
  kiln_lines_add_number (lines, "depth", memory->image.depth);
  kiln_lines_add_number (lines, "layers", memory->image.layers);
}

static bool
describe_object (const KilnOperands *self, const KilnSetArgument *argument, KilnLines *lines)
{
  KilnObject object;
  size_t index = 0, skipped = 0;

  if (!find_object (argument, &object))
    return false;

  if (object.kind == KILN_OBJECT_SAMPLER)
    {
      kiln_lines_add_text (lines, "kind", "sampler");
      kiln_lines_add_number (lines, "normalized", object.sampler.normalized != CL_FALSE);
      kiln_lines_add_number (lines, "addressing", object.sampler.addressing);
      kiln_lines_add_number (lines, "filter", object.sampler.filter);
      return true;
    }

  while (index < self->n_memories && !overlaps (&object, &self->memories[index]))
    index++;
  if (index == self->n_memories)
    return false;

  if (object.kind == KILN_OBJECT_SVM)
    skipped = (const char *) argument->pointer - (const char *) object.storage;
  kiln_lines_add_text (lines, "kind", "memory");
  kiln_lines_add_number (lines, "memory", index);
  kiln_lines_add_number (lines, "offset", object.start - self->memories[index].start + skipped);
  kiln_lines_add_number (lines, "size", object.size - skipped);
  return true;
}

static void
describe_argument (const KilnOperands *self, const KilnSetArgument *argument, KilnLines *lines)
{
  if (argument->kind == KILN_ARGUMENT_UNSET)
    kiln_lines_add_text (lines, "kind", "unset");
  else if (argument->kind == KILN_ARGUMENT_VALUE)
    {
      kiln_lines_add_text (lines, "kind", "value");
      kiln_lines_add_bytes (lines, "bytes", argument->bytes, argument->size);
    }
  else if (argument->kind == KILN_ARGUMENT_EMPTY)
    {
      kiln_lines_add_text (lines, "kind", "empty");
      kiln_lines_add_number (lines, "size", argument->size);
    }
  else if (argument->pointer == NULL)
    kiln_lines_add_text (lines, "kind", "null");
  else if (!describe_object (self, argument, lines))
    kiln_lines_add_text (lines, "kind", "unknown");
}

/* A kernel that may write nothing writes all the same. hashcat clears its read-only buffers so. */
static void
distrust_flags (KilnOperands *self)
{
  for (size_t i = 0; i < self->n_memories; i++)
    if (self->memories[i].is_writable)
      return;

  for (size_t i = 0; i < self->n_memories; i++)
    self->memories[i].is_writable = self->memories[i].kind != KILN_OBJECT_IMAGE;
}

KilnOperands *
kiln_operands_find (const KilnLiveKernel *kernel)
{
  KilnOperands *self = malloc (sizeof *self + kernel->n_arguments * sizeof (KilnObject));
  KilnObject object;

  if (self == NULL)
    return NULL;

  *self = (KilnOperands){ kernel };
  for (cl_uint i = 0; i < kernel->n_arguments; i++)
    if (find_object (&kernel->arguments[i], &object) && has_content (&object))
      add_memory (self, object);
  distrust_flags (self);
  return self;
}

void
kiln_operands_describe (const KilnOperands *self, uint64_t launch, KilnLines *lines)
{
  for (size_t i = 0; i < self->n_memories; i++)
    {
      kiln_lines_start (lines, "memory");
      kiln_lines_add_number (lines, "launch", launch);
      kiln_lines_add_number (lines, "memory", i);
      describe_memory (&self->memories[i], lines);
    }

  for (cl_uint i = 0; i < self->kernel->n_arguments; i++)
    {
      kiln_lines_start (lines, "argument");
      kiln_lines_add_number (lines, "launch", launch);
      kiln_lines_add_number (lines, "index", i);
      describe_argument (self, &self->kernel->arguments[i], lines);
    }
}
