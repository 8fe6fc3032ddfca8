#pragma once

#include "core/trace/kiln-trace-value.h"

G_BEGIN_DECLS

/* A KilnWholeTrace is a trace with the indexes that only this folder uses. */
typedef struct
{
  KilnTrace trace;
  GBytes *parts[KILN_N_PARTS];

  GStringChunk *texts;
  GPtrArray *types;
  GArray *loops;  /* This has the parent of each loop. */
  GArray *pieces; /* These KilnTracePieces are sorted. */

  /* For a store, this has where its bytes start in KILN_PART_STORED. For a declaration, it has the
   * time at which its function returns, or none. */
  guint *event_details;

  GHashTable *histories;
  GArray *releases;     /* These are the times of the RELEASE events. */
  GPtrArray *barriers;  /* This has a GArray for each work-item, with the times of its BARRIERs. */
  GPtrArray *residents; /* This has a GArray for each scope, with the indices of its variables. */
} KilnWholeTrace;

typedef struct
{
  guint block;
  guint64 offset;
  guint64 size;
  const guint8 *bytes;
} KilnTracePiece;

static inline const KilnWholeTrace *
kiln_trace_get_whole (const KilnTrace *self)
{
  return (const KilnWholeTrace *) self;
}

/* These fill in a new trace, in this order. Those that return FALSE have found it malformed. */
gboolean kiln_trace_read_tables (KilnWholeTrace *whole, const KilnTraceSetting *setting);
gboolean kiln_trace_read_events (KilnWholeTrace *whole);
void kiln_trace_add_caveats (KilnWholeTrace *whole, const KilnPlannedLaunch *launch);

/* These are in kiln-trace-memory.c. */

GHashTable *kiln_histories_new (void);

/* Indexes the store or the declaration at @time, which must come after all the others. */
void kiln_histories_add (GHashTable *self, const KilnEvent *event, guint time);

/* These return the time of the declaration that holds at @time, or none. */
guint kiln_trace_find_declaration (const KilnTrace *self, guint item, guint variable, guint time);
guint kiln_trace_find_tenant (const KilnTrace *self, const KilnTraceAddress *address, guint time);

/* This is in kiln-trace-variables.c. It returns the variable of a @declaration as it is at @time.
 */
KilnTraceValue kiln_trace_get_declared (const KilnTrace *self, guint declaration, guint time);

/* Returns how many of the sorted @times lie before @time. */
guint kiln_times_count_before (const GArray *times, guint time);

G_END_DECLS
