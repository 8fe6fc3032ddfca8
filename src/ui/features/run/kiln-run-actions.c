#include "ui/features/run/kiln-run-actions.h"

#include "ui/base/kiln-widgets.h"
#include "ui/editor/kiln-cursor.h"

#define CURSOR_DELAY_MS 250

struct _KilnRunActions
{
  GObject parent_instance;

  GActionMap *map; /* the owner */
  KilnLauncher *launcher;
  GtkTextBuffer *buffer; /* weak */
  guint cursor_source;
};

G_DEFINE_FINAL_TYPE (KilnRunActions, kiln_run_actions, G_TYPE_OBJECT)

static void
look_at_cursor (gpointer user_data)
{
  KilnRunActions *self = user_data;
  g_autofree char *name = self->buffer != NULL ? kiln_cursor_dup_function (self->buffer) : NULL;

  g_clear_handle_id (&self->cursor_source, g_source_remove);
  kiln_setup_form_set_nearby_function (kiln_launcher_get_form (self->launcher), name);
}

/* Reading the whole text is worth it only while the form is on show, and once the cursor rests. */
static void
look_at_cursor_soon (KilnRunActions *self)
{
  g_clear_handle_id (&self->cursor_source, g_source_remove);
  if (kiln_launcher_get_watched (self->launcher))
    self->cursor_source = g_timeout_add_once (CURSOR_DELAY_MS, look_at_cursor, self);
}

static void
run (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  KilnRunActions *self = user_data;

  look_at_cursor (self);
  kiln_launcher_run (self->launcher);
}

static void
run_here (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  KilnRunActions *self = user_data;
  g_autofree char *name = self->buffer != NULL ? kiln_cursor_dup_function (self->buffer) : NULL;

  kiln_launcher_run_kernel (self->launcher, name);
}

static void
check (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  KilnRunActions *self = user_data;

  look_at_cursor (self);
  kiln_launcher_check (self->launcher);
}

static void
cancel_run (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  kiln_launcher_cancel (KILN_RUN_ACTIONS (user_data)->launcher);
}

static void
update_enabled (KilnRunActions *self)
{
  gboolean has_program =
      kiln_setup_form_get_program (kiln_launcher_get_form (self->launcher)) != NULL;

  kiln_action_map_enable (self->map, "run", has_program);
  kiln_action_map_enable (self->map, "run-here", has_program);
  kiln_action_map_enable (self->map, "check", has_program);
}

static void
kiln_run_actions_dispose (GObject *object)
{
  KilnRunActions *self = KILN_RUN_ACTIONS (object);

  g_clear_handle_id (&self->cursor_source, g_source_remove);
  g_clear_weak_pointer (&self->buffer);
  g_clear_object (&self->launcher);

  G_OBJECT_CLASS (kiln_run_actions_parent_class)->dispose (object);
}

static void
kiln_run_actions_class_init (KilnRunActionsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = kiln_run_actions_dispose;
}

static void
kiln_run_actions_init (KilnRunActions *self)
{
}

static void
on_map_gone (gpointer self, GObject *map)
{
  g_object_unref (self);
}

KilnRunActions *
kiln_run_actions_install (GActionMap *map, KilnLauncher *launcher)
{
  static const GActionEntry entries[] = {
    { "run", run },
    { "run-here", run_here },
    { "check", check },
    { "cancel-run", cancel_run },
  };
  KilnRunActions *self = g_object_new (KILN_TYPE_RUN_ACTIONS, NULL);

  self->map = map;
  self->launcher = g_object_ref (launcher);
  g_object_weak_ref (G_OBJECT (map), on_map_gone, self);

  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), self);
  g_object_bind_property (launcher, "busy", g_action_map_lookup_action (map, "cancel-run"),
                          "enabled", G_BINDING_SYNC_CREATE);
  g_signal_connect_object (kiln_launcher_get_form (launcher), "switched",
                           G_CALLBACK (update_enabled), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (launcher, "notify::watched", G_CALLBACK (look_at_cursor_soon), self,
                           G_CONNECT_SWAPPED);
  update_enabled (self);
  return self;
}

void
kiln_run_actions_note_cursor (KilnRunActions *self, GtkTextBuffer *buffer)
{
  g_set_weak_pointer (&self->buffer, buffer);
  look_at_cursor_soon (self);
}
