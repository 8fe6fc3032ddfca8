#include "ui/features/search/kiln-progress-label.h"

#define INTERVAL_MS 250

typedef struct
{
  GtkLabel *label;
  KilnScope *scope;
  guint source;
} Follower;

static gboolean
update (gpointer data)
{
  const Follower *self = data;
  g_autofree char *progress = kiln_scope_describe_progress (self->scope);

  if (progress != NULL)
    gtk_label_set_text (self->label, progress);
  return G_SOURCE_CONTINUE;
}

static void
follower_free (Follower *self)
{
  g_source_remove (self->source);
  kiln_scope_unref (self->scope);
  g_free (self);
}

void
kiln_label_follow_progress (GtkLabel *label, KilnScope *scope)
{
  Follower *self = scope != NULL ? g_new (Follower, 1) : NULL;

  if (self != NULL)
    *self = (Follower){ label, kiln_scope_ref (scope), g_timeout_add (INTERVAL_MS, update, self) };
  g_object_set_data_full (G_OBJECT (label), "kiln-progress", self, (GDestroyNotify) follower_free);
}
