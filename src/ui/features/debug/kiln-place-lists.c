#include "config.h"

#include "ui/features/debug/kiln-place-lists.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"

#define MODEL_KEY "kiln-model"

static GtkWidget *
get_box (GtkListBox *list, guint index)
{
  return gtk_list_box_row_get_child (gtk_list_box_get_row_at_index (list, (int) index));
}

static void
add_row (GtkListBox *list)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 9));
  GtkWidget *detail = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "hexpand",
                                    TRUE, "xalign", 0.0, NULL);

  gtk_widget_add_css_class (detail, "dim-label");
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (box, detail);
  gtk_list_box_append (list, GTK_WIDGET (box));
}

void
kiln_place_list_set_row (GtkListBox *list, guint index, const char *text, const char *detail)
{
  g_autofree char *both = g_strjoin (" ", text, detail, NULL);
  GtkWidget *label;

  if (gtk_list_box_get_row_at_index (list, (int) index) == NULL)
    add_row (list);
  label = gtk_widget_get_first_child (get_box (list, index));
  gtk_label_set_text (GTK_LABEL (label), text);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (label)), detail);
  gtk_widget_set_tooltip_text (get_box (list, index), both);
  kiln_set_accessible_name (gtk_list_box_get_row_at_index (list, (int) index), both);
}

static gpointer
get_model (GtkListBox *list)
{
  return g_object_get_data (G_OBJECT (list), MODEL_KEY);
}

static char *
name_place (const char *path, guint line)
{
  g_autofree char *file = g_path_get_basename (path != NULL ? path : "?");

  return g_strdup_printf ("%s:%u", file, line);
}

static void
update_calls (GtkListBox *list)
{
  KilnDebugger *debugger = get_model (list);
  const KilnTrace *trace = kiln_debugger_get_trace (debugger);
  guint count = 0;

  if (!gtk_widget_get_mapped (GTK_WIDGET (list)))
    return;

  for (const KilnTraceStep *frame = kiln_debugger_get_step (debugger); frame != NULL;
       frame = kiln_trace_get_caller (trace, frame), count++)
    {
      KilnPlace place = kiln_debugger_locate (debugger, frame);
      g_autofree char *where = name_place (place.path, place.line);

      kiln_place_list_set_row (list, count, kiln_trace_get_function (trace, frame), where);
      if (frame == kiln_debugger_get_frame (debugger))
        gtk_list_box_select_row (list, gtk_list_box_get_row_at_index (list, (int) count));
    }
  kiln_list_box_remove_from (list, count);
}

static void
on_call_activated (GtkListBox *list, GtkListBoxRow *row)
{
  KilnDebugger *debugger = get_model (list);
  const KilnTraceStep *frame = kiln_debugger_get_step (debugger);

  for (int i = 0; i < gtk_list_box_row_get_index (row); i++)
    frame = kiln_trace_get_caller (kiln_debugger_get_trace (debugger), frame);
  kiln_debugger_choose_frame (debugger, frame);
}

void
kiln_place_list_show_calls (GtkListBox *list, KilnDebugger *debugger)
{
  g_object_set_data_full (G_OBJECT (list), MODEL_KEY, g_object_ref (debugger), g_object_unref);
  g_signal_connect (list, "map", G_CALLBACK (update_calls), NULL);
  g_signal_connect (list, "row-activated", G_CALLBACK (on_call_activated), NULL);
  g_signal_connect_object (debugger, "moved", G_CALLBACK (update_calls), list, G_CONNECT_SWAPPED);
}

static const KilnUserBreakpoint *
get_breakpoint (GtkListBox *list, gpointer row)
{
  return kiln_breakpoints_get (get_model (list), gtk_list_box_row_get_index (row));
}

static void
on_remove_clicked (GtkWidget *button, GtkListBox *list)
{
  const KilnUserBreakpoint *breakpoint =
      get_breakpoint (list, gtk_widget_get_ancestor (button, GTK_TYPE_LIST_BOX_ROW));

  kiln_breakpoints_remove (get_model (list), breakpoint->path, breakpoint->position.line);
}

static void
add_remove_button (GtkListBox *list, guint index)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-delete-symbolic", "has-frame", FALSE,
                    "tooltip-text", _ ("Remove the Breakpoint"), NULL);

  kiln_set_accessible_name (button, _ ("Remove the Breakpoint"));
  g_signal_connect (button, "clicked", G_CALLBACK (on_remove_clicked), list);
  gtk_box_append (GTK_BOX (get_box (list, index)), button);
}

static void
update_breakpoints (GtkListBox *list)
{
  guint length = kiln_breakpoints_get_length (get_model (list));

  kiln_list_box_remove_from (list, length);
  for (guint i = 0; i < length; i++)
    {
      const KilnUserBreakpoint *breakpoint = kiln_breakpoints_get (get_model (list), i);
      g_autofree char *where = name_place (breakpoint->path, breakpoint->position.line);
      g_autofree char *condition =
          breakpoint->condition != NULL ? g_strdup_printf ("if (%s)", breakpoint->condition) : NULL;

      kiln_place_list_set_row (list, i, where, condition);
      if (!GTK_IS_BUTTON (gtk_widget_get_last_child (get_box (list, i))))
        add_remove_button (list, i);
    }
}

static void
on_breakpoint_activated (GtkListBox *list, GtkListBoxRow *row, KilnOpener *opener)
{
  kiln_opener_show (opener, get_breakpoint (list, row)->path, get_breakpoint (list, row)->position);
}

void
kiln_place_list_show_breakpoints (GtkListBox *list,
                                  KilnBreakpoints *breakpoints,
                                  KilnOpener *opener)
{
  GtkWidget *hint = g_object_new (
      GTK_TYPE_LABEL, "label",
      _ ("Click a line’s number to stop there, or right-click it to give a condition."), "wrap",
      TRUE, "justify", GTK_JUSTIFY_CENTER, "css-classes",
      (const char *[]){ "dim-label", "empty", NULL }, NULL);

  gtk_list_box_set_placeholder (list, hint);
  g_object_set_data_full (G_OBJECT (list), MODEL_KEY, g_object_ref (breakpoints), g_object_unref);
  g_signal_connect_object (list, "row-activated", G_CALLBACK (on_breakpoint_activated), opener,
                           G_CONNECT_DEFAULT);
  g_signal_connect_object (breakpoints, "changed", G_CALLBACK (update_breakpoints), list,
                           G_CONNECT_SWAPPED);
  update_breakpoints (list);
}
