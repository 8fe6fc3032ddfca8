#include "config.h"

#include "ui/features/debug/kiln-group-view.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "ui/arrays/kiln-array-viewer.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/debug/kiln-place-lists.h"
#include "workbench/debugging/kiln-debug-arrays.h"
#include "workbench/files/kiln-cancellable.h"

#define MAX_CROWDS 4U

struct _KilnGroupView
{
  AdwBin parent_instance;

  GtkEditable *entry;
  GtkToggleButton *heat_button;
  GtkStack *stack;
  GtkLabel *message;
  KilnArrayViewer *viewer;
  GtkListBox *crowds;

  KilnDebugger *debugger;
  char *chosen; /* This is the user's expression, or NULL. */
  KilnDebugArray *shown;
  GCancellable *surveying;

  /* The crowds on show are those of this record at the end of a phase. */
  KilnTrace *trace;
  guint phase_end;
  GArray *standings;
};

G_DEFINE_FINAL_TYPE (KilnGroupView, kiln_group_view, ADW_TYPE_BIN)

static void
show_message (KilnGroupView *self, const char *message)
{
  gtk_label_set_text (self->message, message);
  gtk_stack_set_visible_child_name (self->stack, "message");
}

/* Takes @values. */
static void
show_values (KilnGroupView *self, KilnDebugArray *values)
{
  /* Translators: as in “group[5] = 21”, for a member of the work-group */
  KilnArraySubject subject = { _ ("group"), values->array, KILN_ALL_COMPONENTS,
                               .gaps = values->gaps };

  g_clear_pointer (&self->shown, kiln_debug_array_free);
  self->shown = values;
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->entry), values->name);
  kiln_array_viewer_show (self->viewer, &subject);
}

static void
on_surveyed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnDebugArray) values = kiln_debug_array_finish (result, &error);
  KilnGroupView *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (values == NULL)
    {
      show_message (self, error->message);
      return;
    }

  if (!kiln_debug_array_equal (values, self->shown))
    show_values (self, g_steal_pointer (&values));
  kiln_array_viewer_set_cursor (self->viewer, kiln_debugger_get_step (self->debugger)->item);
  gtk_stack_set_visible_child_name (self->stack, "array");
}

/* If all simply run to their end, there is nothing to tell. */
static void
update_crowds (KilnGroupView *self, guint time)
{
  guint n_rows;

  self->phase_end = kiln_trace_find_phase_end (self->trace, time);
  g_clear_pointer (&self->standings, g_array_unref);
  self->standings = kiln_list_crowds (self->trace, time);
  n_rows = MIN (self->standings->len, MAX_CROWDS);
  if (n_rows == 1 &&
      g_array_index (self->standings, KilnCrowd, 0).standing.status == KILN_ITEM_ENDED)
    n_rows = 0;

  kiln_list_box_remove_from (self->crowds, n_rows);
  for (guint i = 0; i < n_rows; i++)
    kiln_place_list_set_row (self->crowds, i,
                             g_array_index (self->standings, KilnCrowd, i).description, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->crowds), n_rows > 0);
  kiln_widget_set_style (self->crowds, "warning", n_rows > 1);
}

static void
update (KilnGroupView *self)
{
  KilnTrace *trace = kiln_debugger_get_trace (self->debugger);
  const KilnTraceStep *frame = kiln_debugger_get_frame (self->debugger);
  guint time = frame != NULL ? kiln_debugger_get_step (self->debugger)->time : 0;

  kiln_cancellable_clear (&self->surveying);
  if (trace != self->trace)
    {
      g_clear_pointer (&self->trace, kiln_trace_unref);
      self->trace = trace != NULL ? kiln_trace_ref (trace) : NULL;
      self->phase_end = KILN_TRACE_NONE;
    }
  if (frame == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (self->phase_end != kiln_trace_find_phase_end (trace, time))
    update_crowds (self, time);
  kiln_debug_array_survey_async (trace, frame, self->chosen,
                                 kiln_cancellable_renew (&self->surveying), on_surveyed, self);
}

static void
on_entered (KilnGroupView *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->entry)));

  kiln_take_string (&self->chosen, *text != '\0' ? g_steal_pointer (&text) : NULL);
  update (self);
}

static void
on_view_chosen (KilnGroupView *self)
{
  kiln_array_viewer_set_view (self->viewer,
                              gtk_toggle_button_get_active (self->heat_button) ? "image" : "table");
}

static void
on_item_chosen (KilnGroupView *self)
{
  gsize item = kiln_array_viewer_get_cursor (self->viewer);

  if (self->trace != NULL && item < self->trace->n_items)
    kiln_debugger_switch_item (self->debugger, item);
}

static void
on_crowd_activated (KilnGroupView *self, GtkListBoxRow *row)
{
  const KilnTraceStep *step =
      g_array_index (self->standings, KilnCrowd, gtk_list_box_row_get_index (row)).step;

  if (step != NULL)
    kiln_debugger_go_to_step (self->debugger, step);
}

static void
kiln_group_view_dispose (GObject *object)
{
  KilnGroupView *self = KILN_GROUP_VIEW (object);

  kiln_cancellable_clear (&self->surveying);
  g_clear_pointer (&self->standings, g_array_unref);
  g_clear_pointer (&self->trace, kiln_trace_unref);
  g_clear_pointer (&self->chosen, g_free);
  g_clear_pointer (&self->shown, kiln_debug_array_free);
  g_clear_object (&self->debugger);

  G_OBJECT_CLASS (kiln_group_view_parent_class)->dispose (object);
}

static void
kiln_group_view_class_init (KilnGroupViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_group_view_dispose;

  g_type_ensure (KILN_TYPE_ARRAY_VIEWER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/debug/kiln-group-view.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnGroupView, entry);
  gtk_widget_class_bind_template_child (widget_class, KilnGroupView, heat_button);
  gtk_widget_class_bind_template_child (widget_class, KilnGroupView, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnGroupView, message);
  gtk_widget_class_bind_template_child (widget_class, KilnGroupView, viewer);
  gtk_widget_class_bind_template_child (widget_class, KilnGroupView, crowds);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_view_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_item_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_crowd_activated);
}

static void
kiln_group_view_init (KilnGroupView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_array_viewer_stretch (self->viewer);
}

void
kiln_group_view_bind (KilnGroupView *self, KilnDebugger *debugger)
{
  self->debugger = g_object_ref (debugger);
  g_signal_connect_object (debugger, "moved", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

void
kiln_group_view_show (KilnGroupView *self, const char *expression)
{
  gtk_editable_set_text (self->entry, expression);
  on_entered (self);
}
