#pragma once

#include "helpers/worker/kiln-refusal.h"

G_BEGIN_DECLS

/* A KilnCompiler holds a context on one device, and the program that was built last. */
typedef struct
{
  cl_device_id device;
  cl_context context;
  cl_program program;
} KilnCompiler;

/* Each of these returns the floating body of its answer, or returns NULL and sets the failure. */
GVariant *kiln_compiler_build (KilnCompiler *self,
                               cl_device_id device,
                               const char *source,
                               const char *options,
                               KilnRefusal *failure);
GVariant *kiln_compiler_list_kernels (KilnCompiler *self, KilnRefusal *failure);
GVariant *kiln_compiler_get_binary (KilnCompiler *self, KilnRefusal *failure);

G_END_DECLS
