#pragma once

#include "helpers/oclgrind/kiln-code.h"

G_BEGIN_DECLS

/* A KilnRecorder turns what one work-group does into KilnEvents, and keeps them within a limit. */
typedef struct _KilnRecorder KilnRecorder;

typedef enum
{
  KILN_ITEM_GOES_ON,
  KILN_ITEM_WAITS,
  KILN_ITEM_HAS_ENDED,
} KilnItemState;

/* Of the @facts, only those about the whole launch count. */
KilnRecorder *kiln_recorder_new (const KilnTaskOrder *order, const KilnGroupFacts *facts);

/* Frees @self, and stores each of the KILN_N_PARTS @parts. */
void kiln_recorder_finish (KilnRecorder *self, GBytes **parts);

/* Returns the ID of the next group to run, or NULL. The last one is to be recorded. */
const guint64 *kiln_recorder_choose_group (KilnRecorder *self);

void kiln_recorder_begin (KilnRecorder *self, const KilnGroupFacts *facts);

/* @variable may be NULL, and the flags of @start are KilnRegionFlags. */
void kiln_recorder_add_region (KilnRecorder *self,
                               const KilnVariable *variable,
                               guint argument,
                               const KilnTouch *start);

/* These tell what happens during an instruction or at a barrier. */
void kiln_recorder_touch (KilnRecorder *self, const KilnTouch *touch);
void kiln_recorder_report (KilnRecorder *self);

/* A struct that is passed by value @is_filled without any store. */
void kiln_recorder_declare (KilnRecorder *self,
                            guint index,
                            const KilnInstruction *instruction,
                            const KilnVariable *variable,
                            const KilnTouch *place,
                            gboolean is_filled);

/* Call this after each instruction of the work-item at @index. Returns FALSE if the work-item is to
 * go no further, and then no barrier may be released any more. */
gboolean kiln_recorder_step (KilnRecorder *self,
                             guint index,
                             const KilnInstruction *instruction,
                             KilnItemState state);

void kiln_recorder_release (KilnRecorder *self, const KilnInstruction *barrier);

G_END_DECLS
