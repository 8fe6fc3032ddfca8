#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnPtxasReport is what NVIDIA's assembler tells of a kernel when it is verbose. It gives
 * memory in bytes, and what it does not tell is -1. */
typedef struct
{
  int architecture; /* This is 90 for "sm_90a". */
  int registers;
  int local_memory; /* NVIDIA calls this shared memory. */
  int spill_stores;
  int spill_loads;
} KilnPtxasReport;

/* Returns whether @log tells of the @kernel. The spills are those of @function, which is the kernel
 * itself or one that it calls. */
gboolean kiln_ptxas_report_read (KilnPtxasReport *self,
                                 const char *log,
                                 const char *kernel,
                                 const char *function);

G_END_DECLS
