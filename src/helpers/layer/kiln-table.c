#include "helpers/layer/kiln-table.h"

#include <search.h>

static int
compare (const void *a, const void *b)
{
  const KilnEntry *left = a, *right = b;

  return left->last < right->start ? -1 : left->start > right->last;
}

static KilnEntry *
find_overlap (KilnTable *self, const KilnEntry *key)
{
  KilnEntry **node = tfind (key, &self->root, compare);

  return node != NULL ? *node : NULL;
}

void
kiln_table_remove (KilnTable *self, KilnEntry *entry)
{
  tdelete (entry, &self->root, compare);
  self->free_entry (entry);
}

void
kiln_table_put (KilnTable *self, KilnEntry *entry)
{
  KilnEntry *old;

  pthread_mutex_lock (&self->lock);
  while ((old = find_overlap (self, entry)) != NULL)
    kiln_table_remove (self, old);
  if (tsearch (entry, &self->root, compare) == NULL)
    self->free_entry (entry);
  pthread_mutex_unlock (&self->lock);
}

void *
kiln_table_lock (KilnTable *self, const void *handle)
{
  pthread_mutex_lock (&self->lock);
  return find_overlap (self, &KILN_ENTRY (handle));
}

void
kiln_table_unlock (KilnTable *self)
{
  pthread_mutex_unlock (&self->lock);
}

void *
kiln_table_find (KilnTable *self, const void *handle)
{
  void *entry = kiln_table_lock (self, handle);

  kiln_table_unlock (self);
  return entry;
}
