#pragma once

#include "helpers/layer/kiln-layer.h"

typedef enum
{
  KILN_OBJECT_BUFFER,
  KILN_OBJECT_SVM,
  KILN_OBJECT_IMAGE,
  KILN_OBJECT_SAMPLER,
  KILN_OBJECT_OPAQUE, /* This is a pipe. */
} KilnObjectKind;

/* A KilnObject is something that the application can hand to a kernel. */
typedef struct
{
  KilnObjectKind kind;
  uint64_t serial; /* This tells it from later objects with the same handle. */

  /* Its content is @size bytes from @start in the storage, which for a sub-buffer is the parent. */
  void *storage;
  uint64_t storage_serial;
  size_t start;
  size_t size;
  bool is_writable;
  bool is_hidden;    /* The host may not read the storage. */
  bool is_host_data; /* The application may free the storage while commands use it. */

  struct
  {
    cl_mem_object_type type;
    cl_image_format format;
    size_t pixel, width, height, depth, layers;
  } image;

  struct
  {
    cl_bool normalized;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
  } sampler;
} KilnObject;

/* These hooks keep a table of the live objects, which is the only way to tell them from numbers. */
void kiln_objects_install (cl_icd_dispatch *hooks);

bool kiln_object_find (const void *handle, KilnObject *object);

/* Finds the allocation of shared memory that @pointer points into. */
bool kiln_object_find_svm (const void *pointer, KilnObject *object);
