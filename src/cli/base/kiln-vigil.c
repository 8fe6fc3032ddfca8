#include "cli/base/kiln-vigil.h"

#include <glib-unix.h>

#include "cli/base/kiln-console.h"

#define PROGRESS_INTERVAL_MS 200

struct _KilnVigil
{
  gpointer work;
  KilnVigilDescribeFunc describe;
  KilnVigilStopFunc stop;
  guint sources[3];
};

static gboolean
show_progress (gpointer data)
{
  KilnVigil *self = data;
  g_autofree char *progress = self->describe (self->work);

  if (progress != NULL)
    kiln_console_show_progress ("%s", progress);
  return G_SOURCE_CONTINUE;
}

static gboolean
on_signal (gpointer data)
{
  KilnVigil *self = data;

  self->stop (self->work);
  return G_SOURCE_CONTINUE;
}

KilnVigil *
kiln_vigil_new (gpointer work, KilnVigilDescribeFunc describe, KilnVigilStopFunc stop)
{
  KilnVigil *self = g_new (KilnVigil, 1);

  *self = (KilnVigil){ work, describe, stop };
  self->sources[0] = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  if (stop != NULL)
    {
      self->sources[1] = g_unix_signal_add (SIGINT, on_signal, self);
      self->sources[2] = g_unix_signal_add (SIGTERM, on_signal, self);
    }
  return self;
}

void
kiln_vigil_free (KilnVigil *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->sources); i++)
    g_clear_handle_id (&self->sources[i], g_source_remove);
  kiln_console_clear_progress ();
  g_free (self);
}
