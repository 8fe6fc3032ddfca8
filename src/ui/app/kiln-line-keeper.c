#include "ui/app/kiln-line-keeper.h"

#include "ui/base/kiln-settings.h"
#include "ui/editor/kiln-cursor.h"

#define MARGIN 0.2
#define N_FRAMES 4

#define KILN_TYPE_LINE_KEEPER (kiln_line_keeper_get_type ())
G_DECLARE_FINAL_TYPE (KilnLineKeeper, kiln_line_keeper, KILN, LINE_KEEPER, GObject)

struct _KilnLineKeeper
{
  GObject parent_instance;

  KilnTabs *tabs; /* owns the keeper */
  KilnProblemList *problems;
  gboolean awaits_mark;
  int n_frames_left;
};

G_DEFINE_FINAL_TYPE (KilnLineKeeper, kiln_line_keeper, G_TYPE_OBJECT)

static KilnProblem *
dup_awaited_error (KilnLineKeeper *self)
{
  KilnDocument *document = kiln_tabs_get_document (self->tabs);

  if (!self->awaits_mark || document == NULL)
    return NULL;

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->problems)); i++)
    {
      g_autoptr (KilnProblem) problem = g_list_model_get_item (G_LIST_MODEL (self->problems), i);

      if (kiln_problem_get_severity (problem) == KILN_SEVERITY_ERROR &&
          g_strcmp0 (kiln_problem_get_path (problem), kiln_document_get_path (document)) == 0)
        return g_steal_pointer (&problem);
    }
  return NULL;
}

/* The cursor stays where it is, so that typing goes on in the same place. */
static gboolean
scroll_to_error (GtkWidget *tabs, GdkFrameClock *clock, gpointer user_data)
{
  KilnLineKeeper *self = user_data;
  g_autoptr (KilnProblem) problem = dup_awaited_error (self);
  GtkTextView *view = kiln_tabs_get_view (self->tabs);
  GtkTextBuffer *buffer;
  GtkTextMark *mark;
  GtkTextIter iter;

  if (problem == NULL)
    return G_SOURCE_REMOVE;

  buffer = gtk_text_view_get_buffer (view);
  kiln_position_to_iter (kiln_problem_get_position (problem), buffer, &iter);
  gtk_text_iter_set_line_offset (&iter, 0);
  mark = gtk_text_buffer_create_mark (buffer, NULL, &iter, TRUE);
  gtk_text_view_scroll_to_mark (view, mark, MARGIN, FALSE, 0, 0);
  gtk_text_buffer_delete_mark (buffer, mark);
  return --self->n_frames_left > 0;
}

/* The editor takes some frames to get its new size and to measure its lines. */
static gboolean
show_error (KilnLineKeeper *self)
{
  g_autoptr (KilnProblem) problem = dup_awaited_error (self);

  if (problem == NULL)
    return FALSE;

  self->n_frames_left = N_FRAMES;
  gtk_widget_add_tick_callback (GTK_WIDGET (self->tabs), scroll_to_error, g_object_ref (self),
                                g_object_unref);
  return TRUE;
}

static void
on_problems_changed (KilnLineKeeper *self)
{
  show_error (self);
}

static void
on_room_changed (KilnLineKeeper *self)
{
  GtkTextView *view = kiln_tabs_get_view (self->tabs);

  if (!show_error (self) && view != NULL && kiln_cursor_is_in_view (view))
    kiln_cursor_reveal (view);
}

static void
await_mark (KilnLineKeeper *self)
{
  self->awaits_mark = TRUE;
}

/* A user who has gone back to the text must not have it scrolled away. */
static void
stop_awaiting (KilnLineKeeper *self)
{
  self->awaits_mark = FALSE;
}

static void
kiln_line_keeper_finalize (GObject *object)
{
  g_object_unref (KILN_LINE_KEEPER (object)->problems);

  G_OBJECT_CLASS (kiln_line_keeper_parent_class)->finalize (object);
}

static void
kiln_line_keeper_class_init (KilnLineKeeperClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_line_keeper_finalize;
}

static void
kiln_line_keeper_init (KilnLineKeeper *self)
{
}

static void
follow (KilnLineKeeper *self,
        gpointer object,
        const char *signal,
        void (*handler) (KilnLineKeeper *))
{
  g_signal_connect_object (object, signal, G_CALLBACK (handler), self, G_CONNECT_SWAPPED);
}

void
kiln_line_keeper_install (KilnTabs *tabs, KilnProblemList *problems, GActionMap *actions)
{
  static const char *const requests[] = { "build", "run", "run-here", "check" };
  KilnLineKeeper *self = g_object_new (KILN_TYPE_LINE_KEEPER, NULL);

  self->tabs = tabs;
  self->problems = g_object_ref (problems);
  g_signal_connect_swapped (tabs, "destroy", G_CALLBACK (g_object_unref), self);

  for (gsize i = 0; i < G_N_ELEMENTS (requests); i++)
    follow (self, g_action_map_lookup_action (actions, requests[i]), "activate", await_mark);
  follow (self, kiln_tabs_get_front (tabs), "cursor-moved", stop_awaiting);
  follow (self, problems, "changed", on_problems_changed);
  follow (self, g_action_map_lookup_action (actions, "show-results"), "notify::state",
          on_room_changed);
  follow (self, g_action_map_lookup_action (actions, "results-beside"), "notify::state",
          on_room_changed);
  follow (self, kiln_settings_get_default (), "notify::zoom", on_room_changed);
}
