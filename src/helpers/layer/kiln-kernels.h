#pragma once

#include "helpers/layer/kiln-handle-table.h"
#include "helpers/layer/kiln-lines.h"

typedef enum
{
  KILN_ARGUMENT_UNSET,
  KILN_ARGUMENT_VALUE,
  KILN_ARGUMENT_EMPTY,
  KILN_ARGUMENT_OBJECT,
  KILN_ARGUMENT_SVM,
} KilnArgumentKind;

typedef struct
{
  KilnArgumentKind kind;
  size_t size;
  void *bytes;
  const void *pointer; /* @pointer is an object's handle, or points to shared memory. */
  uint64_t serial;
} KilnSetArgument;

typedef struct
{
  KilnEntry entry;
  cl_program program;
  char *name;
  bool is_indirect;
  cl_uint n_arguments;
  KilnSetArgument arguments[];
} KilnLiveKernel;

/* These hooks keep the arguments of each kernel. */
void kiln_kernels_install (cl_icd_dispatch *hooks);

/* OpenCL forbids changing a kernel while another thread uses it, so the result needs no lock. */
const KilnLiveKernel *kiln_kernel_find (cl_kernel handle);

/* The first time that it is called for a kernel of @build, this adds the parameter lines and
 * returns true. */
bool kiln_kernel_introduce (const KilnLiveKernel *self, uint64_t build, KilnLines *lines);
