#include "helpers/oclgrind/kiln-shadow.h"

#include "helpers/oclgrind/kiln-variable.h"

typedef struct
{
  const KilnVariable *variable;
  gsize size;
  KilnTaint taints[];
} Block;

struct _KilnShadow
{
  GPtrArray *blocks; /* @blocks are indexed by number, with NULL for those that are not watched. */
};

/* Only the addresses of these two matter. */
static const KilnCause unwritten, unwritten_member;

KilnShadow *
kiln_shadow_new (void)
{
  KilnShadow *self = g_new (KilnShadow, 1);

  self->blocks = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
kiln_shadow_free (KilnShadow *self)
{
  g_ptr_array_unref (self->blocks);
  g_free (self);
}

static Block *
get_block (KilnShadow *self, gsize number)
{
  return number < self->blocks->len ? self->blocks->pdata[number] : NULL;
}

KilnTaint
kiln_taint_get_initial (const KilnVariable *variable, gsize offset)
{
  static const KilnTaint by_role[] = {
    [KILN_BYTE_PLAIN] = &unwritten,
    [KILN_BYTE_MEMBER] = &unwritten_member,
    [KILN_BYTE_PADDING] = NULL,
  };

  return variable != NULL ? by_role[kiln_variable_get_role (variable, offset)] : &unwritten;
}

static void
erase (Block *block)
{
  for (gsize i = 0; i < block->size; i++)
    block->taints[i] = kiln_taint_get_initial (block->variable, i);
}

void
kiln_shadow_allocate (KilnShadow *self, gsize block, gsize size, const KilnVariable *variable)
{
  Block *fresh = g_malloc (sizeof (Block) + size * sizeof (KilnTaint));

  *fresh = (Block){ variable, size };
  erase (fresh);
  if (block >= self->blocks->len)
    g_ptr_array_set_size (self->blocks, (int) block + 1);
  g_free (self->blocks->pdata[block]);
  self->blocks->pdata[block] = fresh;
}

void
kiln_shadow_declare (KilnShadow *self,
                     gsize block,
                     const KilnVariable *variable,
                     gboolean keeps_content)
{
  Block *found = get_block (self, block);

  if (found == NULL)
    return;

  found->variable = variable;
  if (!keeps_content)
    erase (found);
}

KilnTaint *
kiln_shadow_find (KilnShadow *self, const KilnMemoryRange *extent)
{
  Block *block = get_block (self, extent->block);

  if (block == NULL || extent->offset > block->size || extent->size > block->size - extent->offset)
    return NULL;
  return block->taints + extent->offset;
}

const KilnVariable *
kiln_shadow_get_variable (KilnShadow *self, gsize block)
{
  const Block *found = get_block (self, block);

  return found != NULL ? found->variable : NULL;
}

gboolean
kiln_taint_is_unwritten (KilnTaint taint)
{
  return taint == &unwritten || taint == &unwritten_member;
}

gboolean
kiln_taint_is_unwritten_member (KilnTaint taint)
{
  return taint == &unwritten_member;
}

KilnTaint
kiln_taints_merge (const KilnTaint *taints, gsize count)
{
  for (gsize i = 0; taints != NULL && i < count; i++)
    if (taints[i] != NULL)
      return taints[i];
  return NULL;
}
