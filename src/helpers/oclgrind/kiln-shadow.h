#pragma once

#include "helpers/oclgrind/kiln-code.h"

G_BEGIN_DECLS

/* A KilnCause is where an undefined value comes from. Unless it has a @breach, it is a read of
 * memory that had never been written. */
typedef struct
{
  const KilnInstruction *instruction;
  const KilnVariable *variable; /* @variable is NULL if the memory has no name. */
  gsize offset;
  gsize size;
  gsize item[3];
  gsize breach;        /* This KilnBreach is so wide that the struct has no padding. */
  const char *details; /* These are further lines for the report of a breach. */
} KilnCause;

/* Each byte of a register, and of private and local memory, has a taint: NULL if its value is
 * sound, and else the origin that the value stems from. */
typedef const KilnCause *KilnTaint;

/* A KilnShadow holds the taints of one work-group's local memory, or of one work-item's private
 * memory. */
typedef struct _KilnShadow KilnShadow;

KilnShadow *kiln_shadow_new (void);
void kiln_shadow_free (KilnShadow *self);

/* Starts a block in which nothing is written. @variable may be NULL. */
void kiln_shadow_allocate (KilnShadow *self, gsize block, gsize size, const KilnVariable *variable);

/* Makes @variable live in the block. Unless it @keeps_content, nothing of it is written yet. */
void kiln_shadow_declare (KilnShadow *self,
                          gsize block,
                          const KilnVariable *variable,
                          gboolean keeps_content);

/* Returns the taints of @extent, to be read or changed. Returns NULL if it lies in no block. */
KilnTaint *kiln_shadow_find (KilnShadow *self, const KilnMemoryRange *extent);

/* Returns NULL if the block has no name. */
const KilnVariable *kiln_shadow_get_variable (KilnShadow *self, gsize block);

/* In memory, a taint may also say that nothing has been written there yet. */
gboolean kiln_taint_is_unwritten (KilnTaint taint);
gboolean kiln_taint_is_unwritten_member (KilnTaint taint);

/* Returns what the byte at @offset of @variable, which may be NULL, has before it is written. */
KilnTaint kiln_taint_get_initial (const KilnVariable *variable, gsize offset);

/* Returns the first of @count @taints that is set. @taints may be NULL. */
KilnTaint kiln_taints_merge (const KilnTaint *taints, gsize count);

G_END_DECLS
