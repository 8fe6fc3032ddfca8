#include "ui/features/capture/kiln-capture-row.h"

#include "ui/base/kiln-widgets.h"
#include "workbench/captures/kiln-capture-item.h"

struct _KilnCaptureRow
{
  AdwBin parent_instance;

  GtkImage *icon;
  GtkLabel *number;
  GtkLabel *name;
  GtkLabel *detail;
  GtkLabel *state;
  GtkLabel *time;
  GtkLabel *note;

  KilnCaptureItem *item; /* The list keeps it while it is bound. */
};

G_DEFINE_FINAL_TYPE (KilnCaptureRow, kiln_capture_row, ADW_TYPE_BIN)

static const struct
{
  const char *icon;
  const char *style;
} looks[] = {
  [KILN_CAPTURE_TONE_PLAIN] = { NULL, NULL },
  [KILN_CAPTURE_TONE_GOOD] = { "object-select-symbolic", "success" },
  [KILN_CAPTURE_TONE_UNTRIED] = { "action-unavailable-symbolic", "dim-label" },
  [KILN_CAPTURE_TONE_DOUBTFUL] = { "dialog-warning-symbolic", "warning" },
  [KILN_CAPTURE_TONE_BAD] = { "dialog-error-symbolic", "error" },
  [KILN_CAPTURE_TONE_FATAL] = { "process-stop-symbolic", "error" },
};

static void
update (KilnCaptureRow *self)
{
  KilnCaptureTone tone = kiln_capture_item_get_tone (self->item);
  GtkWidget *list_row = gtk_widget_get_parent (GTK_WIDGET (self));
  const char *state = kiln_capture_item_get_state (self->item);
  g_autofree char *number = kiln_capture_item_dup_number (self->item);
  g_autofree char *detail = kiln_capture_item_dup_detail (self->item);
  g_autofree char *time = kiln_capture_item_dup_time (self->item);
  g_autofree char *note = kiln_capture_item_dup_note (self->item);
  g_autofree char *description = kiln_capture_item_describe (self->item);

  /* Where the icon or the note says as much, the name has more use for the room. */
  if (tone == KILN_CAPTURE_TONE_GOOD || (tone == KILN_CAPTURE_TONE_UNTRIED && note != NULL))
    state = NULL;

  kiln_image_show_icon (self->icon, looks[tone].icon, looks[tone].style);
  gtk_widget_set_css_classes (
      GTK_WIDGET (self),
      (const char *[]){ "call", tone == KILN_CAPTURE_TONE_FATAL ? "fatal" : NULL, NULL });
  gtk_label_set_text (self->number, number);
  gtk_label_set_text (self->name, kiln_capture_item_get_name (self->item));
  gtk_label_set_text (self->detail, state == NULL ? detail : NULL);
  gtk_label_set_text (self->time, time);
  kiln_label_show_text (self->state, state);
  kiln_label_show_text (self->note, note);

  /* A screen reader reads the list's own row, which has the focus. */
  if (list_row != NULL)
    kiln_set_accessible_name (list_row, description);
}

static gboolean
on_query_tooltip (KilnCaptureRow *self, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  g_autofree char *text = kiln_capture_item_describe (self->item);

  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
on_setup (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (KILN_TYPE_CAPTURE_ROW, NULL));
  kiln_list_item_activate_on_click (item);
}

static void
on_bind (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  KilnCaptureRow *self = KILN_CAPTURE_ROW (gtk_list_item_get_child (item));

  self->item = gtk_list_item_get_item (item);
  g_signal_connect_object (self->item, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

static void
on_unbind (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  g_signal_handlers_disconnect_by_data (gtk_list_item_get_item (item),
                                        gtk_list_item_get_child (item));
}

static void
kiln_capture_row_class_init (KilnCaptureRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/capture/kiln-capture-row.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureRow, icon);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureRow, number);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureRow, name);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureRow, detail);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureRow, state);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureRow, time);
  gtk_widget_class_bind_template_child (widget_class, KilnCaptureRow, note);
  gtk_widget_class_bind_template_callback (widget_class, on_query_tooltip);
}

static void
kiln_capture_row_init (KilnCaptureRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkListItemFactory *
kiln_capture_row_factory_new (void)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), NULL);
  return factory;
}
