#include "config.h"

#include "ui/features/debug/kiln-debug-editor.h"

#include <adwaita.h>

#include "core/trace/kiln-trace-expression.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/editor/kiln-source-view.h"
#include "ui/features/debug/kiln-breakpoint-gutter.h"
#include "workbench/debugging/kiln-line-values.h"

#define ATTACHED_KEY "kiln-debug-editor"

/* A Note is what stands beside one line. */
typedef struct
{
  const KilnTraceStep *step;
  char *text;
  gboolean is_known; /* The @text has been made, which happens once the line is in sight. */
} Note;

struct _KilnDebugEditor
{
  GObject parent_instance;

  KilnDebugger *debugger;
  KilnFrontEditor *front;
  KilnOpener *opener;
  GArray *notes; /* The first is the frame's own. */
};

G_DEFINE_FINAL_TYPE (KilnDebugEditor, kiln_debug_editor, G_TYPE_OBJECT)

static void
clear_note (gpointer data)
{
  g_free (((Note *) data)->text);
}

static char *
dup_present_values (KilnDebugEditor *self, const KilnTraceStep *frame)
{
  const KilnTrace *trace = kiln_debugger_get_trace (self->debugger);
  const KilnTraceStep *step = kiln_debugger_get_step (self->debugger);
  g_autofree char *read = kiln_line_values_dup_read (trace, frame, step);
  g_autofree char *written = frame == step ? kiln_line_values_dup_written (trace, step) : NULL;

  if (written == NULL)
    return g_steal_pointer (&read);
  return g_strdup_printf ("%s%s→ %s", read != NULL ? read : "", read != NULL ? "  " : "", written);
}

static const char *
get_text (KilnDebugEditor *self, Note *note)
{
  if (!note->is_known)
    note->text =
        note->step == kiln_debugger_get_frame (self->debugger)
            ? dup_present_values (self, note->step)
            : kiln_line_values_dup_written (kiln_debugger_get_trace (self->debugger), note->step);
  note->is_known = TRUE;
  return note->text;
}

static guint
get_line_in (KilnDebugEditor *self, const Note *note, const char *path)
{
  KilnPlace place = kiln_debugger_locate (self->debugger, note->step);

  return g_strcmp0 (place.path, path) == 0 ? place.line : 0;
}

/* Returns the values beside a @line of the file at @path, or NULL. */
static char *
dup_values (KilnDebugEditor *self, const char *path, guint line)
{
  for (guint i = 0; i < self->notes->len; i++)
    if (get_line_in (self, &g_array_index (self->notes, Note, i), path) == line)
      return g_strdup (get_text (self, &g_array_index (self->notes, Note, i)));
  return NULL;
}

static const char *
get_path (GtkTextView *view)
{
  return kiln_document_get_path (KILN_DOCUMENT (gtk_text_view_get_buffer (view)));
}

static GdkRGBA
choose_color (KilnDebugEditor *self, gboolean is_present)
{
  static const GdkRGBA colors[2][2] = {
    { { 0.37F, 0.37F, 0.41F, 1 }, { 0.09F, 0.35F, 0.69F, 1 } },
    { { 0.68F, 0.68F, 0.68F, 1 }, { 0.6F, 0.78F, 1, 1 } },
  };
  GdkRGBA color = colors[adw_style_manager_get_dark (adw_style_manager_get_default ())][is_present];

  color.alpha = kiln_debugger_is_stale (self->debugger) ? 0.45F : 1;
  return color;
}

static void
paint_present_line (KilnDebugEditor *self, GtkSnapshot *snapshot, GtkTextView *view, guint line)
{
  gboolean is_caller =
      kiln_debugger_get_frame (self->debugger) != kiln_debugger_get_step (self->debugger);
  GdkRGBA color = is_caller ? (GdkRGBA){ 0.2F, 0.82F, 0.48F } : (GdkRGBA){ 0.96F, 0.76F, 0.07F };
  GdkRectangle visible, text;
  GtkTextIter iter;

  color.alpha = adw_style_manager_get_dark (adw_style_manager_get_default ()) ? 0.16F : 0.24F;
  kiln_position_to_iter ((KilnPosition){ line, 1 }, gtk_text_view_get_buffer (view), &iter);
  gtk_text_view_get_iter_location (view, &iter, &text);
  gtk_text_view_get_visible_rect (view, &visible);
  gtk_snapshot_append_color (
      snapshot, &color,
      &GRAPHENE_RECT_INIT (visible.x, text.y - 1, visible.width, text.height + 2));
}

static void
on_painting (KilnDebugEditor *self,
             GtkSnapshot *snapshot,
             guint first_line,
             guint last_line,
             GtkTextView *view)
{
  g_autoptr (GHashTable) taken = self->notes->len > 0 ? g_hash_table_new (NULL, NULL) : NULL;

  for (guint i = 0; i < self->notes->len; i++)
    {
      Note *note = &g_array_index (self->notes, Note, i);
      guint line = get_line_in (self, note, get_path (view));

      if (line < first_line || line > last_line ||
          !g_hash_table_add (taken, GUINT_TO_POINTER (line)))
        continue;
      if (i == 0)
        paint_present_line (self, snapshot, view, line);
      if (get_text (self, note) != NULL)
        kiln_source_view_paint_note (KILN_SOURCE_VIEW (view), snapshot, line, note->text,
                                     choose_color (self, i == 0));
    }
}

/* A name in another function may well be another variable. */
static gboolean
is_in_function (KilnDebugEditor *self, const KilnTraceStep *frame, const char *path, guint line)
{
  const KilnTrace *trace = kiln_debugger_get_trace (self->debugger);
  const char *function = kiln_trace_get_function (trace, frame);

  for (guint i = 0; i < trace->sites->len; i++)
    {
      const KilnTraceSite *site = kiln_trace_get_site (trace, i);

      if (site->line != NULL && site->line->place.line == line &&
          g_strcmp0 (site->line->place.path, path) == 0 &&
          g_strcmp0 (g_array_index (trace->scopes, KilnTraceScope, site->scope).function,
                     function) == 0)
        return TRUE;
    }
  return FALSE;
}

static char *
dup_value_at (KilnDebugEditor *self, GtkTextView *view, const GtkTextIter *iter)
{
  const KilnTrace *trace = kiln_debugger_get_trace (self->debugger);
  const KilnTraceStep *frame = kiln_debugger_get_frame (self->debugger);
  g_autofree char *line = NULL, *expression = NULL, *text = NULL;
  GtkTextIter start = *iter, end = *iter;
  KilnTraceValue value;

  gtk_text_iter_set_line_offset (&start, 0);
  gtk_text_iter_forward_to_line_end (&end);
  line = gtk_text_iter_get_slice (&start, &end);
  expression = kiln_line_values_dup_expression_at (line, gtk_text_iter_get_line_index (iter));
  if (expression == NULL || kiln_debugger_is_stale (self->debugger) ||
      !is_in_function (self, frame, get_path (view), gtk_text_iter_get_line (iter) + 1) ||
      !kiln_trace_evaluate (trace, frame, kiln_debugger_get_step (self->debugger)->time, expression,
                            &value, NULL))
    return NULL;

  text = kiln_trace_value_format (trace, &value);
  return g_strdup_printf ("%s = %s\n%s", expression, text, value.type->name);
}

/* Beyond the end of a line, the tooltip has all the values that had no room there. */
static gboolean
on_query_tooltip (KilnDebugEditor *self,
                  int x,
                  int y,
                  gboolean keyboard,
                  GtkTooltip *tooltip,
                  GtkTextView *view)
{
  g_autofree char *text = NULL;
  GtkTextIter iter;

  if (self->notes->len == 0 || GTK_IS_POPOVER (gtk_widget_get_focus_child (GTK_WIDGET (view))))
    return FALSE;

  if (kiln_text_view_get_iter_at_point (view, x, y, &iter) && !gtk_text_iter_ends_line (&iter))
    text = dup_value_at (self, view, &iter);
  else
    text = dup_values (self, get_path (view), gtk_text_iter_get_line (&iter) + 1);
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
redraw (KilnDebugEditor *self)
{
  if (kiln_front_editor_get_view (self->front) != NULL)
    gtk_widget_queue_draw (GTK_WIDGET (kiln_front_editor_get_view (self->front)));
}

/* Code assistance attaches at the same signal but later, so a value comes before its tooltip. */
static void
on_front_changed (KilnDebugEditor *self)
{
  gpointer view = kiln_front_editor_get_view (self->front);

  if (!KILN_IS_SOURCE_VIEW (view) || g_object_get_data (view, ATTACHED_KEY) != NULL)
    return;

  g_object_set_data (view, ATTACHED_KEY, self);
  g_signal_connect_object (view, "painting", G_CALLBACK (on_painting), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "query-tooltip", G_CALLBACK (on_query_tooltip), self,
                           G_CONNECT_SWAPPED);
  kiln_breakpoint_gutter_install (view, self->debugger);
}

static void
on_moved (KilnDebugEditor *self)
{
  const KilnTraceStep *frame = kiln_debugger_get_frame (self->debugger);
  g_autoptr (GPtrArray) steps = NULL;

  g_array_set_size (self->notes, 0);
  redraw (self);
  if (frame == NULL)
    return;

  steps = kiln_line_values_list_past (kiln_debugger_get_trace (self->debugger), frame,
                                      kiln_debugger_get_step (self->debugger));
  g_ptr_array_insert (steps, 0, (gpointer) frame);
  for (guint i = 0; i < steps->len; i++)
    g_array_append_vals (self->notes, &(Note){ steps->pdata[i] }, 1);
}

/* The focus stays where it is, so that the keys go on moving the slider or the work-item. */
static void
on_arrived (KilnDebugEditor *self)
{
  KilnPlace place = kiln_debugger_locate (self->debugger, kiln_debugger_get_frame (self->debugger));
  KilnDocument *document = kiln_front_editor_get_document (self->front);
  GtkTextView *view = kiln_front_editor_get_view (self->front);
  GtkRoot *root = view != NULL ? gtk_widget_get_root (GTK_WIDGET (view)) : NULL;
  g_autoptr (GtkWidget) focus = NULL;

  if (place.path == NULL)
    return;

  if (document != NULL && g_str_equal (kiln_document_get_path (document), place.path))
    kiln_cursor_go_to (view, (KilnPosition){ place.line, 1 });
  else
    {
      /* Showing another file rebuilds lists, one of whose rows may have the focus. */
      if (root != NULL && gtk_root_get_focus (root) != NULL)
        focus = g_object_ref (gtk_root_get_focus (root));
      kiln_opener_show (self->opener, place.path, (KilnPosition){ place.line, 1 });
      if (focus != NULL && gtk_widget_get_mapped (focus) && focus != GTK_WIDGET (view))
        gtk_root_set_focus (root, focus);
    }
}

static void
kiln_debug_editor_finalize (GObject *object)
{
  KilnDebugEditor *self = KILN_DEBUG_EDITOR (object);

  g_array_unref (self->notes);
  g_object_unref (self->debugger);
  g_object_unref (self->front);
  g_object_unref (self->opener);

  G_OBJECT_CLASS (kiln_debug_editor_parent_class)->finalize (object);
}

static void
kiln_debug_editor_class_init (KilnDebugEditorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_debug_editor_finalize;
}

static void
kiln_debug_editor_init (KilnDebugEditor *self)
{
  self->notes = g_array_new (FALSE, FALSE, sizeof (Note));
  g_array_set_clear_func (self->notes, clear_note);
}

KilnDebugEditor *
kiln_debug_editor_new (KilnDebugger *debugger, KilnFrontEditor *front, KilnOpener *opener)
{
  KilnDebugEditor *self = g_object_new (KILN_TYPE_DEBUG_EDITOR, NULL);

  self->debugger = g_object_ref (debugger);
  self->front = g_object_ref (front);
  self->opener = g_object_ref (opener);
  g_signal_connect_object (front, "cursor-moved", G_CALLBACK (on_front_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (debugger, "changed", G_CALLBACK (redraw), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (debugger, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (debugger, "arrived", G_CALLBACK (on_arrived), self, G_CONNECT_SWAPPED);
  on_front_changed (self);
  return self;
}
