#include "ui/app/kiln-line-keeper.h"

#include "ui/base/kiln-settings.h"
#include "ui/editor/kiln-cursor.h"

#define MARGIN 0.2
#define STEADY_FRAMES 4
#define MAX_FRAMES 120
#define SEEN_KEY "kiln-line-keeper-seen"

#define KILN_TYPE_LINE_KEEPER (kiln_line_keeper_get_type ())
G_DECLARE_FINAL_TYPE (KilnLineKeeper, kiln_line_keeper, KILN, LINE_KEEPER, GObject)

struct _KilnLineKeeper
{
  GObject parent_instance;

  KilnTabs *tabs; /* owns the keeper */
  KilnProblemList *problems;
  gboolean awaits_mark;
  gboolean is_unasked; /* The file has just been opened, and the user has asked for nothing. */
  guint n_frames;
  guint n_steady_frames;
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

/* A line that has not been measured has no height. */
static gboolean
shows_line (GtkTextView *view, const GtkTextIter *iter)
{
  GdkRectangle visible;
  int top, height;

  gtk_text_view_get_line_yrange (view, iter, &top, &height);
  gtk_text_view_get_visible_rect (view, &visible);
  return height > 0 && top >= visible.y && top < visible.y + visible.height;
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

  self->n_steady_frames = shows_line (view, &iter) ? self->n_steady_frames + 1 : 0;
  if (self->n_steady_frames < STEADY_FRAMES && ++self->n_frames < MAX_FRAMES)
    return G_SOURCE_CONTINUE;
  self->awaits_mark = !self->is_unasked;
  return G_SOURCE_REMOVE;
}

static gboolean
is_at_top (GtkTextView *view)
{
  KilnPosition cursor = kiln_cursor_get_position (view);
  GdkRectangle visible;

  gtk_text_view_get_visible_rect (view, &visible);
  return cursor.line == 1 && cursor.character == 1 && visible.y <= 0;
}

/* The editor takes some frames to get its new size and to measure its lines. */
static gboolean
show_error (KilnLineKeeper *self)
{
  g_autoptr (KilnProblem) problem = dup_awaited_error (self);

  if (problem == NULL || (self->is_unasked && !is_at_top (kiln_tabs_get_view (self->tabs))))
    return FALSE;

  self->n_frames = self->n_steady_frames = 0;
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
  self->is_unasked = FALSE;
}

/* A file that is seen for the first time shows its error, unless the user has a place in it. */
static void
on_view_changed (KilnLineKeeper *self)
{
  GObject *view = G_OBJECT (kiln_tabs_get_view (self->tabs));

  if (view == NULL || g_object_get_data (view, SEEN_KEY) != NULL)
    return;

  g_object_set_data (view, SEEN_KEY, self);
  self->awaits_mark = self->is_unasked = TRUE;
  show_error (self);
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
  follow (self, kiln_tabs_get_front (tabs), "notify::view", on_view_changed);
  follow (self, problems, "changed", on_problems_changed);
  follow (self, g_action_map_lookup_action (actions, "show-results"), "notify::state",
          on_room_changed);
  follow (self, g_action_map_lookup_action (actions, "results-beside"), "notify::state",
          on_room_changed);
  follow (self, kiln_settings_get_default (), "notify::zoom", on_room_changed);
}
