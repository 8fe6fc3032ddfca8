#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The model is of a GPU that runs so many consecutive work-items in lockstep. Their places among
 * those are *lanes*. */
#define KILN_N_LANES 32
#define KILN_SECTOR_SIZE 32
#define KILN_N_BANKS 32
#define KILN_BANK_WIDTH 4

/* An address has the offset in so many low bits, and the number of its block above those. */
#define KILN_OFFSET_BITS 40

/* A KilnRequest is one access to memory, or one branch, by the lanes together. */
typedef struct
{
  guint first_item; /* This is the index of lane 0 in its work-group. */
  guint32 active;   /* This has a bit for each lane that takes part. */
  guint size;       /* Each lane accesses so many bytes. */
  gboolean is_atomic;

  /* These are the addresses. At a branch, the lanes that go the same way have the same one. */
  guint64 targets[KILN_N_LANES];
} KilnRequest;

/* A KilnCharge is what a request takes, and the least that would serve the same bytes. */
typedef struct
{
  guint64 taken;
  guint64 ideal;
} KilnCharge;

typedef struct
{
  guint64 start;
  guint64 end;
} KilnByteSpan;

static inline gboolean
kiln_request_has_lane (const KilnRequest *self, guint lane)
{
  return (self->active >> lane & 1) != 0;
}

/* Sorts the @spans, joins those that touch, and returns how many are left. */
guint kiln_byte_spans_join (KilnByteSpan *spans, guint count);

/* Fills @spans with the runs of bytes that the request touches, and returns their number. */
guint kiln_request_list_spans (const KilnRequest *self, KilnByteSpan spans[KILN_N_LANES]);

/* Counts the sectors of global memory that the request touches. */
KilnCharge kiln_request_count_sectors (const KilnRequest *self);

/* Counts the passes through local memory. A bank serves one word in each pass. */
KilnCharge kiln_request_count_passes (const KilnRequest *self);

/* Returns the part of a request to local memory that is served together with a @lane. */
KilnRequest kiln_request_dup_companions (const KilnRequest *self, guint lane);

/* Counts the lanes whose target is not that of the active lane before them. */
guint kiln_request_count_changes (const KilnRequest *self);

G_END_DECLS
