#pragma once

#include "core/trace/kiln-trace-memory.h"

G_BEGIN_DECLS

/* A KilnTraceValue is a variable, a part of one or some memory, at a time. It owns nothing, and is
 * read only when it is asked for. */
typedef struct
{
  const KilnTraceType *type;
  KilnTraceAddress address;
  guint time;

  /* The result of arithmetic, and what lies out of bounds, has no address but these. */
  gboolean is_detached;
  KilnContent content;
  guint8 bytes[8];
} KilnTraceValue;

KilnTraceValue kiln_trace_region_get_value (const KilnTraceRegion *region, guint time);

/* Returns text such as "1.5", "(1, 0, 2, 1)", "{id=3, mass=2}", "{1, 2, …}" or "out[12]". What has
 * not been written is "?", and what is not known is "??". The text is the same in any locale. */
char *kiln_trace_value_format (const KilnTrace *trace, const KilnTraceValue *self);

/* The *parts* of a value are its components, elements or members, or what it points to. */
guint64 kiln_trace_value_count_parts (const KilnTraceValue *self);

/* Returns a part. @suffix may be NULL, and else gets ".x", "[3]" or ".mass" appended, or "[0]" for
 * a pointer. Any @index will do for an array or a pointer. */
KilnTraceValue kiln_trace_value_get_part (const KilnTrace *trace,
                                          const KilnTraceValue *self,
                                          gint64 index,
                                          GString *suffix);

/* Returns FALSE unless @type is a number, a bool or a pointer, and else the @scalar of its bytes.
 */
gboolean kiln_trace_type_get_scalar (const KilnTraceType *type, KilnScalar *scalar);

/* Reads a value whose type has a scalar. */
KilnContent
kiln_trace_value_read (const KilnTrace *trace, const KilnTraceValue *self, guint8 bytes[8]);

/* Names the @size bytes at @address as "sum", "tile[3][7]" or "p.v.w", and stores the smallest
 * @value that holds them. Returns NULL if they are in no variable and no buffer at @time. */
char *kiln_trace_name_address (const KilnTrace *trace,
                               const KilnTraceAddress *address,
                               gsize size,
                               guint time,
                               KilnTraceValue *value);

/* Returns the first @max_size bytes of a region at @time, as an array of its innermost elements,
 * with zeros where they are not known. Structs come as bytes. Unless @contents is NULL, it gets the
 * KilnContent of each byte. */
KilnArray *kiln_trace_region_dup_array (const KilnTrace *trace,
                                        const KilnTraceRegion *region,
                                        guint time,
                                        gsize max_size,
                                        guint8 **contents);

G_END_DECLS
