#pragma once

#include "core/trace/kiln-trace.h"

G_BEGIN_DECLS

typedef struct
{
  KilnSpace space;
  guint item; /* Private memory is that of this work-item. */
  guint block;
  gint64 offset;

  /* Private memory is used again and again, so only the stores from this time on count. */
  guint since;
} KilnTraceAddress;

/* A later one of these is worse. */
typedef enum
{
  KILN_CONTENT_KNOWN,
  KILN_CONTENT_UNSET,   /* Nothing has written this private or local memory. */
  KILN_CONTENT_UNKNOWN, /* The record has no such memory, or has left it out. */
} KilnContent;

/* Reads @size @bytes as they are at @time, with zeros for those that are not known. Returns the
 * worst KilnContent among them, and stores each one's in @contents unless that is NULL. */
KilnContent kiln_trace_read (const KilnTrace *self,
                             const KilnTraceAddress *address,
                             gsize size,
                             guint time,
                             guint8 *bytes,
                             guint8 *contents);

/* Returns the time of the last store before @time to any of @size bytes, or none. */
guint kiln_trace_find_store (const KilnTrace *self,
                             const KilnTraceAddress *address,
                             gsize size,
                             guint time);

/* Returns where the load or the store at @time goes. */
KilnTraceAddress kiln_trace_locate_event (const KilnTrace *self, guint time);

/* Returns where a @pointer into @space leads, for the work-item @item. */
KilnTraceAddress
kiln_trace_locate_pointer (const KilnTrace *self, KilnSpace space, guint item, guint64 pointer);

G_END_DECLS
