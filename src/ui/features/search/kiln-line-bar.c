#include "config.h"

#include "ui/features/search/kiln-line-bar.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"
#include "ui/editor/kiln-cursor.h"

struct _KilnLineBar
{
  AdwBin parent_instance;

  GtkEditable *entry;
  GtkLabel *range;
  GtkLabel *error;

  GtkTextView *view; /* weak */
};

G_DEFINE_FINAL_TYPE (KilnLineBar, kiln_line_bar, ADW_TYPE_BIN)

static gboolean
parse_number (char *text, guint *number)
{
  guint64 value;

  if (text == NULL ||
      !g_ascii_string_to_unsigned (g_strstrip (text), 10, 1, G_MAXINT, &value, NULL))
    return FALSE;
  *number = value;
  return TRUE;
}

static void
hide_bar (KilnLineBar *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static gboolean
return_to_text (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  KilnLineBar *self = KILN_LINE_BAR (widget);

  if (self->view != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->view));
  hide_bar (self);
  return TRUE;
}

static void
clear_error (KilnLineBar *self)
{
  kiln_entry_show_error (GTK_WIDGET (self->entry), self->error, NULL);
}

static void
go (KilnLineBar *self)
{
  g_auto (GStrv) parts = g_strsplit (gtk_editable_get_text (self->entry), ":", 2);
  guint line, column = 1;

  if (!parse_number (parts[0], &line) || (parts[1] != NULL && !parse_number (parts[1], &column)))
    {
      kiln_entry_show_error (GTK_WIDGET (self->entry), self->error,
                             _ ("Type a line, such as 12, or a line and a column, such as 12:5"));
      return;
    }

  if (self->view != NULL)
    {
      line = MIN (line,
                  (guint) gtk_text_buffer_get_line_count (gtk_text_view_get_buffer (self->view)));
      kiln_cursor_go_to (self->view, (KilnPosition){ line, column });
    }
  return_to_text (GTK_WIDGET (self), NULL, NULL);
}

static void
kiln_line_bar_dispose (GObject *object)
{
  g_clear_weak_pointer (&KILN_LINE_BAR (object)->view);

  G_OBJECT_CLASS (kiln_line_bar_parent_class)->dispose (object);
}

static void
kiln_line_bar_class_init (KilnLineBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_line_bar_dispose;

  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, return_to_text, NULL);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/search/kiln-line-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnLineBar, entry);
  gtk_widget_class_bind_template_child (widget_class, KilnLineBar, range);
  gtk_widget_class_bind_template_child (widget_class, KilnLineBar, error);
  gtk_widget_class_bind_template_callback (widget_class, clear_error);
  gtk_widget_class_bind_template_callback (widget_class, go);
  gtk_widget_class_bind_template_callback (widget_class, hide_bar);
}

static void
kiln_line_bar_init (KilnLineBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_line_bar_open (KilnLineBar *self, GtkTextView *view)
{
  g_autofree char *line = g_strdup_printf ("%u", kiln_cursor_get_position (view).line);
  g_autofree char *range = g_strdup_printf (
      /* Translators: it follows the number of a line, as in “12 of 340”. */
      _ ("of %d"), gtk_text_buffer_get_line_count (gtk_text_view_get_buffer (view)));

  g_set_weak_pointer (&self->view, view);
  gtk_label_set_text (self->range, range);
  gtk_editable_set_text (self->entry, line);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}
