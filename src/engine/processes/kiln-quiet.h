#pragma once

#include <gio/gio.h>

#include "protocol/kiln-message.h"

G_BEGIN_DECLS

/* While one thread has *quiet*, the calls that other threads make to any helper wait, so that they
 * cannot spoil a time. These functions block, and fail only if they are cancelled. */

typedef enum
{
  KILN_QUIET_LAUNCHES, /* Only the calls that keep a device busy wait. */
  KILN_QUIET_ALL,
} KilnQuiet;

/* Waits until the calls in question have ended, and no other thread has quiet. */
gboolean kiln_quiet_begin (KilnQuiet quiet, GCancellable *cancellable, GError **error);
void kiln_quiet_end (void);

/* These go around each call of that @kind. */
gboolean kiln_quiet_enter_call (KilnMessageKind kind, GCancellable *cancellable, GError **error);
void kiln_quiet_leave_call (KilnMessageKind kind);

G_END_DECLS
