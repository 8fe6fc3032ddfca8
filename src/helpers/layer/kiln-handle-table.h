#pragma once

#include <pthread.h>

#include "helpers/layer/kiln-layer.h"

/* A KilnEntry starts each struct in a table. It stands for the addresses from @start to @last,
 * which are the same for a handle. */
typedef struct
{
  uintptr_t start;
  uintptr_t last;
} KilnEntry;

#define KILN_ENTRY(handle) ((KilnEntry){ (uintptr_t) (handle), (uintptr_t) (handle) })

/* A KilnHandleTable holds what the layer knows of one kind of handle. */
typedef struct
{
  void (*free_entry) (void *entry);
  pthread_mutex_t lock;
  void *root;
} KilnHandleTable;

#define KILN_TABLE_INIT(free_entry)                                                                \
  {                                                                                                \
    free_entry, PTHREAD_MUTEX_INITIALIZER                                                          \
  }

/* Takes @entry. Drivers reuse their handles, so it replaces any entry that has its addresses. */
void kiln_handle_table_put (KilnHandleTable *self, KilnEntry *entry);

/* Locks the table, even if it returns NULL. No driver may be called until it is unlocked, since a
 * driver may hold a lock of its own while it calls back. */
void *kiln_handle_table_lock (KilnHandleTable *self, const void *handle);
void kiln_handle_table_unlock (KilnHandleTable *self);

/* Frees an entry of a locked table. */
void kiln_handle_table_remove (KilnHandleTable *self, KilnEntry *entry);

/* Returns an entry that only the caller's thread can be using, or NULL. */
void *kiln_handle_table_find (KilnHandleTable *self, const void *handle);
