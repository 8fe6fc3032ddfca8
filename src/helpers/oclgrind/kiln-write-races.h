#pragma once

#include "helpers/oclgrind/kiln-report-text.h"

G_BEGIN_DECLS

/* A KilnWriteRaces finds the plain writes of a launch that race with each other, and tells whether
 * all their values are the same. Oclgrind reports the races of reads and of atomic functions. */
typedef struct _KilnWriteRaces KilnWriteRaces;

/* A KilnGroupWrites takes the writes of one work-group. Each may be used on a thread of its own. */
typedef struct _KilnGroupWrites KilnGroupWrites;

typedef struct
{
  KilnItem item;
  const KilnInstruction *instruction;
  KilnMemoryRange range; /* @range lies within a block of local or global memory. */
  gsize address;
  const guint8 *bytes;
  const KilnVariable *variable; /* @variable may be NULL. */
} KilnWrite;

/* Only the sizes and the offset of the @launch count. */
KilnWriteRaces *
kiln_write_races_new (const KilnGroupFacts *launch, KilnReportFunc report, gconstpointer user_data);
void kiln_write_races_free (KilnWriteRaces *self);

KilnGroupWrites *kiln_group_writes_new (KilnWriteRaces *races);
void kiln_group_writes_free (KilnGroupWrites *self);

void kiln_group_writes_add (KilnGroupWrites *self, const KilnWrite *write);

/* Notes a barrier, after which the group's earlier writes to @space race with none of its own. */
void kiln_group_writes_fence (KilnGroupWrites *self, KilnSpace space);

G_END_DECLS
