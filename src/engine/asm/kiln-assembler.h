#pragma once

#include "core/asm/kiln-assembly.h"
#include "engine/kiln-engine.h"

G_BEGIN_DECLS

/* A KilnAsmTarget is a device, with one of the syntaxes that it gives. */
typedef struct
{
  KilnDevice *device;
  KilnAsmSyntax syntax;
} KilnAsmTarget;

/* Returns text such as "AMD gfx1030" or "NVIDIA · SASS". */
char *kiln_asm_target_dup_label (const KilnAsmTarget *self);

/* A KilnAsmResult is the outcome of a build for assembly. It is reference counted and read-only. */
typedef struct
{
  KilnBuild *build;
  KilnAsmSyntax syntax;

  /* These are NULL if there is a @failure, which is a sentence. */
  KilnAssembly *assembly;
  GPtrArray *kernels;
  char *compiler; /* @compiler is what made the instructions, such as "clang 15.0.6". */
  char *failure;
} KilnAsmResult;

KilnAsmResult *kiln_asm_result_ref (KilnAsmResult *self);
void kiln_asm_result_unref (KilnAsmResult *self);

/* Returns the kernel @name, or the only kernel if that is NULL, or else NULL. */
const KilnKernel *kiln_asm_result_find_kernel (const KilnAsmResult *self, const char *name);

/* Builds @cooked with line tables, and reads its assembly. See kiln_engine_build_async(). */
void kiln_engine_assemble_async (KilnEngine *self,
                                 const KilnAsmTarget *target,
                                 KilnCooked *cooked,
                                 const KilnOptions *options,
                                 KilnBuildFlags flags,
                                 double timeout,
                                 GCancellable *cancellable,
                                 GAsyncReadyCallback callback,
                                 gpointer user_data);

/* This returns NULL only if the call was cancelled. */
KilnAsmResult *kiln_engine_assemble_finish (KilnEngine *self, GAsyncResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnAsmResult, kiln_asm_result_unref)

G_END_DECLS
