#pragma once

#include "core/log/kiln-log-entry.h"
#include "core/run/kiln-check-wire.h"

G_BEGIN_DECLS

typedef enum
{
  /* These four come from Kiln's plug-in. See kiln-check-wire.h. */
  KILN_SYMPTOM_SAME_RACE,
  KILN_SYMPTOM_LATER_RACE,
  KILN_SYMPTOM_BREACH,
  KILN_SYMPTOM_UNWRITTEN,

  KILN_SYMPTOM_STRAY, /* An access lies outside all memory. */
  KILN_SYMPTOM_INDEX, /* An index lies outside an array whose size the compiler knows. */
  KILN_SYMPTOM_RACE,
  KILN_SYMPTOM_DIVERGENCE,
  KILN_SYMPTOM_UNALIGNED,
  KILN_SYMPTOM_OTHER,
} KilnSymptom;

/* A KilnAccess is what one work-item did. */
typedef struct
{
  guint64 item[3];
  guint64 group[3];
  gboolean writes;
  guint alignment; /* @alignment is 0 if the report does not tell it. */
  KilnLogPosition position;
  guint cooked_line; /* Whoever reads the report fills in @cooked_line. */
} KilnAccess;

/* A KilnOclgrindReport is one of the reports that Oclgrind prints during a launch. */
typedef struct
{
  KilnSymptom kind;
  char *headline;
  guint64 count; /* There were this many reports like this one. */

  /* In a race of a read and a write, the read comes first. */
  KilnAccess accesses[2];
  guint n_accesses;

  /* @variable names the unwritten variable within the headline. It is empty if there is no name. */
  const char *variable;

  KilnValueUse use;
  KilnBreach breach;
  char *subject; /* @subject and @extent may be NULL. */
  char *extent;

  gboolean is_global; /* Constant memory counts as global too. */
  guint64 address;

  /* @size is that of the access, of the array for an index, or of the group for a divergence. */
  guint64 size;

  gint64 index; /* For a divergence, @index is how many work-items got there. */
} KilnOclgrindReport;

/* Parses @text, or returns NULL if it is no report on a kernel. */
KilnOclgrindReport *kiln_oclgrind_report_parse (const char *text, guint64 count);
void kiln_oclgrind_report_free (KilnOclgrindReport *self);

static inline gboolean
kiln_oclgrind_report_is_race (const KilnOclgrindReport *self)
{
  return self->kind == KILN_SYMPTOM_RACE || self->kind <= KILN_SYMPTOM_LATER_RACE;
}

G_END_DECLS
