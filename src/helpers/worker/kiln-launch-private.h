#pragma once

#include "helpers/worker/kiln-launch.h"
#include "helpers/worker/kiln-player.h"
#include "helpers/worker/kiln-printf-capture.h"

G_BEGIN_DECLS

struct _KilnLaunch
{
  KilnPlayer player;
  guint64 *addresses;

  GArray *beats;   /* @beats has those of the first pass so far. */
  guint n_earlier; /* So many of them came before the last LAUNCH. */
  gboolean is_last;
  guint64 nanoseconds; /* The first pass has taken this long. */

  /* The beats of a LAUNCH have a thread, so that requests are answered meanwhile. */
  KilnPrintfCapture *capture;
  GThread *thread;
  GAsyncQueue *ended;
  KilnRefusal failure;
};

/* Notes what the memories hold as the result, and tells of that in @answer. */
void kiln_launch_add_contents (KilnLaunch *self, GVariantDict *answer, KilnRefusal *failure);

G_END_DECLS
