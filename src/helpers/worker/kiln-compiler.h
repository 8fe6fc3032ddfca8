#pragma once

#include "helpers/worker/kiln-stock.h"

G_BEGIN_DECLS

/* A KilnCompiler holds a context on one device, and the program that was built last. */
typedef struct
{
  cl_device_id device;
  cl_context context;
  cl_program program;
  GHashTable *kept; /* @kept holds the programs for launches, by their numbers. */
  KilnStock stock;
} KilnCompiler;

/* Each of these returns the floating body of its answer, or returns NULL and sets the failure. */
GVariant *kiln_compiler_build (KilnCompiler *self,
                               cl_device_id device,
                               const char *source,
                               const char *options,
                               KilnRefusal *failure);
GVariant *kiln_compiler_list_kernels (KilnCompiler *self, KilnRefusal *failure);
GVariant *kiln_compiler_get_binary (KilnCompiler *self, KilnRefusal *failure);

/* Keeps the program that was built last as @number, in place of any other. */
GVariant *kiln_compiler_keep (KilnCompiler *self, guint number, KilnRefusal *failure);

/* Returns the program that is kept as @number, or NULL. */
cl_program kiln_compiler_get_kept (KilnCompiler *self, guint number);

G_END_DECLS
