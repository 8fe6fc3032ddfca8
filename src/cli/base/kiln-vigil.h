#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnVigil attends a long piece of work while the command waits for it. */
typedef struct _KilnVigil KilnVigil;

typedef char *(*KilnVigilDescribeFunc) (gpointer work);
typedef void (*KilnVigilStopFunc) (gpointer work);

/* Until the vigil is freed, it shows as the progress what @describe returns, unless that is NULL.
 * If there is a @stop, SIGINT and SIGTERM call that instead of ending the program. */
KilnVigil *kiln_vigil_new (gpointer work, KilnVigilDescribeFunc describe, KilnVigilStopFunc stop);
void kiln_vigil_free (KilnVigil *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnVigil, kiln_vigil_free)

G_END_DECLS
