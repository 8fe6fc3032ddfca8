#include "config.h"

#include "ui/features/debug/kiln-condition-popover.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "ui/documents/kiln-document.h"

#define KEY "kiln-condition-popover"

struct _KilnConditionPopover
{
  GtkPopover parent_instance;

  GtkLabel *title;
  GtkEditable *entry;

  KilnBreakpoints *breakpoints;
  char *path;
  KilnPosition position;
};

G_DEFINE_FINAL_TYPE (KilnConditionPopover, kiln_condition_popover, GTK_TYPE_POPOVER)

/* A breakpoint holds on to the line's code, so that Enter in its indentation takes it along. */
static GtkTextIter
find_code (GtkTextBuffer *buffer, guint line)
{
  GtkTextIter iter;

  kiln_position_to_iter ((KilnPosition){ line, 1 }, buffer, &iter);
  while (!gtk_text_iter_ends_line (&iter) && g_unichar_isspace (gtk_text_iter_get_char (&iter)))
    gtk_text_iter_forward_char (&iter);
  return iter;
}

void
kiln_toggle_breakpoint (KilnBreakpoints *breakpoints, GtkTextBuffer *document, guint line)
{
  const char *path = kiln_document_get_path (KILN_DOCUMENT (document));
  GtkTextIter code = find_code (document, line);

  if (kiln_breakpoints_find (breakpoints, path, line) != NULL)
    kiln_breakpoints_remove (breakpoints, path, line);
  else
    kiln_breakpoints_set (breakpoints, path, kiln_position_from_iter (&code), NULL);
}

static void
on_entered (KilnConditionPopover *self)
{
  kiln_breakpoints_set (self->breakpoints, self->path, self->position,
                        gtk_editable_get_text (self->entry));
  gtk_popover_popdown (GTK_POPOVER (self));
}

static void
kiln_condition_popover_finalize (GObject *object)
{
  g_object_unref (KILN_CONDITION_POPOVER (object)->breakpoints);
  g_free (KILN_CONDITION_POPOVER (object)->path);

  G_OBJECT_CLASS (kiln_condition_popover_parent_class)->finalize (object);
}

static void
kiln_condition_popover_class_init (KilnConditionPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_condition_popover_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/debug/kiln-condition-popover.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnConditionPopover, title);
  gtk_widget_class_bind_template_child (widget_class, KilnConditionPopover, entry);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
}

static void
kiln_condition_popover_init (KilnConditionPopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
remove_from_view (GtkWidget *view)
{
  g_object_set_data (G_OBJECT (view), KEY, NULL);
}

/* A view keeps its popover, since GTK 4.8 goes on pointing into one that has gone. The view itself
 * is not the parent, or it would get the keys that the entry does not take. */
static KilnConditionPopover *
ensure_popover (KilnBreakpoints *breakpoints, GtkTextView *view)
{
  KilnConditionPopover *self = g_object_get_data (G_OBJECT (view), KEY);

  if (self != NULL)
    return self;

  self = g_object_new (KILN_TYPE_CONDITION_POPOVER, NULL);
  self->breakpoints = g_object_ref (breakpoints);
  gtk_widget_set_parent (GTK_WIDGET (self), gtk_widget_get_parent (GTK_WIDGET (view)));
  g_object_set_data_full (G_OBJECT (view), KEY, self, (GDestroyNotify) gtk_widget_unparent);
  g_signal_connect (view, "unrealize", G_CALLBACK (remove_from_view), NULL);
  g_signal_connect_object (self, "hide", G_CALLBACK (gtk_widget_grab_focus), view,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return self;
}

void
kiln_condition_popover_open (KilnBreakpoints *breakpoints, GtkTextView *view, guint line)
{
  KilnConditionPopover *self = ensure_popover (breakpoints, view);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  g_autofree char *title = g_strdup_printf (_ ("Stop at Line %u If"), line);
  GtkTextIter code = find_code (buffer, line);
  const KilnUserBreakpoint *old;
  GdkRectangle place;

  kiln_take_string (&self->path, g_strdup (kiln_document_get_path (KILN_DOCUMENT (buffer))));
  self->position = kiln_position_from_iter (&code);
  old = kiln_breakpoints_find (breakpoints, self->path, line);
  gtk_label_set_text (self->title, title);
  gtk_editable_set_text (self->entry, old != NULL && old->condition != NULL ? old->condition : "");

  gtk_text_view_get_iter_location (view, &code, &place);
  gtk_text_view_buffer_to_window_coords (view, GTK_TEXT_WINDOW_WIDGET, place.x, place.y, &place.x,
                                         &place.y);
  place.y = CLAMP (place.y, 0, MAX (gtk_widget_get_height (GTK_WIDGET (view)) - place.height, 0));
  place.x = MAX (place.x, 0);
  place.width = MIN (gtk_widget_get_width (GTK_WIDGET (view)) - place.x, 300);

  gtk_popover_set_pointing_to (GTK_POPOVER (self), &place);
  gtk_popover_popup (GTK_POPOVER (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}
