#include "helpers/layer/kiln-handle-table.h"

#include <search.h>

static int
compare (const void *a, const void *b)
{
  const KilnEntry *left = a, *right = b;

  return left->last < right->start ? -1 : left->start > right->last;
}

static KilnEntry *
find_overlap (KilnHandleTable *self, const KilnEntry *key)
{
  KilnEntry **node = tfind (key, &self->root, compare);

  return node != NULL ? *node : NULL;
}

void
kiln_handle_table_remove (KilnHandleTable *self, KilnEntry *entry)
{
  tdelete (entry, &self->root, compare);
  self->free_entry (entry);
}

void
kiln_handle_table_put (KilnHandleTable *self, KilnEntry *entry)
{
  KilnEntry *old;

  pthread_mutex_lock (&self->lock);
  while ((old = find_overlap (self, entry)) != NULL)
    kiln_handle_table_remove (self, old);
  if (tsearch (entry, &self->root, compare) == NULL)
    self->free_entry (entry);
  pthread_mutex_unlock (&self->lock);
}

void *
kiln_handle_table_lock (KilnHandleTable *self, const void *handle)
{
  pthread_mutex_lock (&self->lock);
  return find_overlap (self, &KILN_ENTRY (handle));
}

void
kiln_handle_table_unlock (KilnHandleTable *self)
{
  pthread_mutex_unlock (&self->lock);
}

void *
kiln_handle_table_find (KilnHandleTable *self, const void *handle)
{
  void *entry = kiln_handle_table_lock (self, handle);

  kiln_handle_table_unlock (self);
  return entry;
}
