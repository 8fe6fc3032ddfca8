#include "config.h"

#include "ui/features/debug/kiln-memory-view.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "ui/arrays/kiln-array-viewer.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/run/kiln-controls.h"
#include "workbench/debugging/kiln-debug-arrays.h"
#include "workbench/files/kiln-cancellable.h"

struct _KilnMemoryView
{
  AdwBin parent_instance;

  GtkWidget *bar;
  GtkDropDown *regions;
  GtkLabel *kind;
  GtkToggleButton *image_button;
  GtkWidget *empty;
  KilnArrayViewer *viewer;

  KilnDebugger *debugger;
  char *chosen; /* This is the name that the user has chosen, or NULL to follow the lines. */
  guint index;  /* This is the region on show. */
  KilnDebugArray *shown;
  GCancellable *reading;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (KilnMemoryView, kiln_memory_view, ADW_TYPE_BIN)

static const KilnTraceRegion *
get_region (KilnMemoryView *self, guint index)
{
  return &g_array_index (kiln_debugger_get_trace (self->debugger)->regions, KilnTraceRegion, index);
}

static gint64
find_access (KilnMemoryView *self, guint index)
{
  return kiln_step_find_access (kiln_debugger_get_trace (self->debugger),
                                kiln_debugger_get_step (self->debugger), get_region (self, index));
}

static void
describe_region (KilnMemoryView *self, const KilnArray *array)
{
  const KilnTraceRegion *region = get_region (self, self->index);
  g_autofree char *shown =
      g_format_size_full (g_bytes_get_size (array->bytes), G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *text = g_strdup_printf ("%s %s",
                                           region->space == KILN_SPACE_LOCAL         ? "local"
                                           : region->flags & KILN_REGION_IS_IMAGE    ? "image"
                                           : region->flags & KILN_REGION_IS_CONSTANT ? "constant"
                                                                                     : "global",
                                           region->type->name);

  if (g_bytes_get_size (array->bytes) < region->type->size)
    /* Translators: a type, and a size such as “4.0 MiB” */
    kiln_take_string (&text, g_strdup_printf (_ ("%s, of which the first %s"), text, shown));
  gtk_label_set_text (self->kind, text);
}

/* Takes @content. */
static void
show_content (KilnMemoryView *self, KilnDebugArray *content)
{
  KilnArraySubject subject = { content->name, content->array, KILN_ALL_COMPONENTS,
                               .gaps = content->gaps };

  if (self->shown != NULL && !g_str_equal (self->shown->name, content->name))
    kiln_array_viewer_set_cursor (self->viewer, KILN_NO_ITEM);
  g_clear_pointer (&self->shown, kiln_debug_array_free);
  self->shown = content;
  describe_region (self, content->array);
  if (content->array->length > 0)
    kiln_array_viewer_show (self->viewer, &subject);
  else
    kiln_array_viewer_clear (self->viewer);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnDebugArray) content = kiln_debug_array_finish (result, NULL);
  KilnMemoryView *self = user_data;
  gint64 offset;

  if (content == NULL)
    return;

  if (!kiln_debug_array_equal (content, self->shown))
    show_content (self, g_steal_pointer (&content));
  if ((offset = find_access (self, self->index)) >= 0)
    kiln_array_viewer_set_cursor (
        self->viewer, (gsize) offset / kiln_array_get_element_size (self->shown->array));
}

/* Without a choice, the view stays with its region until a line touches only others. */
static guint
choose_region (KilnMemoryView *self, guint n_regions)
{
  for (guint i = 0; i < n_regions; i++)
    if (g_strcmp0 (get_region (self, i)->name, self->chosen) == 0)
      return i;
  for (guint i = 0; i < n_regions; i++)
    if (find_access (self, (self->index + i) % n_regions) >= 0)
      return (self->index + i) % n_regions;
  return self->index % n_regions;
}

static void
update (KilnMemoryView *self)
{
  KilnTrace *trace = kiln_debugger_get_trace (self->debugger);
  g_autofree const char **names = NULL;

  kiln_cancellable_clear (&self->reading);
  if (trace == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  gtk_widget_set_visible (self->empty, trace->regions->len == 0);
  gtk_widget_set_visible (self->bar, trace->regions->len > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->viewer), trace->regions->len > 0);
  if (trace->regions->len == 0)
    return;

  names = g_new0 (const char *, trace->regions->len + 1);
  for (guint i = 0; i < trace->regions->len; i++)
    names[i] = get_region (self, i)->name;
  self->index = choose_region (self, trace->regions->len);
  self->updating = TRUE;
  kiln_drop_down_show_choice (self->regions, names, names[self->index]);
  self->updating = FALSE;
  kiln_debug_array_read_async (trace, get_region (self, self->index),
                               kiln_debugger_get_step (self->debugger)->time,
                               kiln_cancellable_renew (&self->reading), on_read, self);
}

static void
on_region_selected (KilnMemoryView *self)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (self->regions);

  if (self->updating || item == NULL)
    return;
  kiln_take_string (&self->chosen, g_strdup (gtk_string_object_get_string (item)));
  update (self);
}

static void
on_view_chosen (KilnMemoryView *self)
{
  kiln_array_viewer_set_view (
      self->viewer, gtk_toggle_button_get_active (self->image_button) ? "image" : "table");
}

static void
go_to_store (KilnMemoryView *self)
{
  KilnTraceValue value = kiln_trace_region_get_value (get_region (self, self->index), 0);
  const KilnTraceType element = { .size = kiln_array_get_element_size (self->shown->array) };

  value.type = &element;
  value.address.offset += (gint64) (kiln_array_viewer_get_cursor (self->viewer) * element.size);
  kiln_debugger_go_to_store (self->debugger, &value);
}

static void
kiln_memory_view_dispose (GObject *object)
{
  KilnMemoryView *self = KILN_MEMORY_VIEW (object);

  self->updating = TRUE;
  kiln_cancellable_clear (&self->reading);
  g_clear_pointer (&self->chosen, g_free);
  g_clear_pointer (&self->shown, kiln_debug_array_free);
  g_clear_object (&self->debugger);

  G_OBJECT_CLASS (kiln_memory_view_parent_class)->dispose (object);
}

static void
kiln_memory_view_class_init (KilnMemoryViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_memory_view_dispose;

  g_type_ensure (KILN_TYPE_ARRAY_VIEWER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/debug/kiln-memory-view.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnMemoryView, bar);
  gtk_widget_class_bind_template_child (widget_class, KilnMemoryView, regions);
  gtk_widget_class_bind_template_child (widget_class, KilnMemoryView, kind);
  gtk_widget_class_bind_template_child (widget_class, KilnMemoryView, image_button);
  gtk_widget_class_bind_template_child (widget_class, KilnMemoryView, empty);
  gtk_widget_class_bind_template_child (widget_class, KilnMemoryView, viewer);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_region_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_view_chosen);
  gtk_widget_class_bind_template_callback (widget_class, go_to_store);
}

static void
kiln_memory_view_init (KilnMemoryView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_name_inner_buttons (self->regions, _ ("Buffer"));
  kiln_array_viewer_offer_writer (self->viewer);
  kiln_array_viewer_stretch (self->viewer);
}

void
kiln_memory_view_bind (KilnMemoryView *self, KilnDebugger *debugger)
{
  self->debugger = g_object_ref (debugger);
  g_signal_connect_object (debugger, "moved", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}
