#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Cancels what is in @slot, if anything, and empties it. */
static inline void
kiln_cancellable_clear (GCancellable **slot)
{
  g_cancellable_cancel (*slot);
  g_clear_object (slot);
}

/* Does the same, but puts a new one there and returns it without a reference. */
static inline GCancellable *
kiln_cancellable_renew (GCancellable **slot)
{
  kiln_cancellable_clear (slot);
  *slot = g_cancellable_new ();
  return *slot;
}

G_END_DECLS
