#pragma once

#include "core/export/kiln-script-writer.h"

G_BEGIN_DECLS

/* A KilnHostWalk goes through a host program's plan, and has a language spell what it finds. This
 * header joins the files that do so. */
typedef struct
{
  const KilnHostProgram *program;
  KilnScript *script;
  const KilnScriptWriter *writer;

  guint8 *uses; /* This has the KilnMemoryUse flags of each memory, in the run and its reference. */
  guint8 *reference_uses;

  /* These map what has been declared, by a text that describes it, to its variable. */
  GHashTable *declared;
  GPtrArray *kernels;
  GPtrArray *shared; /* These are the names of the memories in SVM. */
} KilnHostWalk;

/* A KilnHostPass is the run, or its reference. Each has its own copy of what kernels write. */
typedef struct
{
  KilnHostWalk *walk;
  const KilnPlan *plan;
  gboolean is_reference;
  KilnScriptSection section;
  const KilnScriptMemory **memories; /* @memories has those that have been created so far. */
} KilnHostPass;

/* These are in kiln-host-program.c. Each declares what it returns when it is first asked for. */
const char *kiln_host_pass_get_kernel (const KilnHostPass *self, guint step);
const KilnScriptMemory *kiln_host_pass_get_memory (const KilnHostPass *self, guint index);

/* Returns a single memory for all the @indices, whose content moves on to the next in each round.
 */
const KilnScriptMemory *
kiln_host_pass_get_changing_memory (const KilnHostPass *self, const guint *indices, guint count);

/* This is in kiln-host-program-launches.c. */
void kiln_host_pass_launch_all (const KilnHostPass *self);

/* This is in kiln-host-program-checks.c. It reads the results, and compares or shows them.
 * @reference may be NULL. */
gboolean
kiln_host_pass_check (const KilnHostPass *self, const KilnHostPass *reference, GError **error);

G_END_DECLS
