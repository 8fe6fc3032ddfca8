#pragma once

#include "core/log/kiln-log-entry.h"
#include "core/run/kiln-unwritten-wire.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_SYMPTOM_UNWRITTEN, /* from Kiln's plug-in: see kiln-unwritten-wire.h */
  KILN_SYMPTOM_STRAY,     /* an access outside all memory */
  KILN_SYMPTOM_INDEX,     /* an index outside an array whose size the compiler knows */
  KILN_SYMPTOM_RACE,
  KILN_SYMPTOM_DIVERGENCE,
  KILN_SYMPTOM_UNALIGNED,
  KILN_SYMPTOM_OTHER,
} KilnSymptom;

/* What one work-item did. */
typedef struct
{
  guint64 item[3];
  guint64 group[3];
  gboolean writes;
  guint alignment; /* 0 if it is not told */
  KilnLogPosition position;
  guint cooked_line; /* for the reader to fill in */
} KilnAccess;

/* One of the reports that Oclgrind prints during a launch. */
typedef struct
{
  KilnSymptom kind;
  char *headline;
  guint64 count; /* how many there were like it */

  /* In a race of a read and a write, the read comes first. */
  KilnAccess accesses[2];
  guint n_accesses;

  const char *variable; /* the unwritten one, within the headline; empty if it has no name */
  KilnUse use;

  gboolean is_global; /* the address space; constant memory counts as global */
  guint64 address;
  guint64 size; /* of the access; of the array for an index; of the group for divergence */
  gint64 index; /* for divergence, how many work-items got there */
} KilnOclgrindReport;

/* NULL if @text is no report on a kernel. */
KilnOclgrindReport *kiln_oclgrind_report_parse (const char *text, guint64 count);
void kiln_oclgrind_report_free (KilnOclgrindReport *self);

G_END_DECLS
