#include "ui/features/lessons/kiln-passage-view.h"

#include "ui/base/kiln-widgets.h"

static GtkWidget *
create_label (const char *text, gboolean is_markup, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "use-markup", is_markup, "xalign",
                                   0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  gtk_widget_add_css_class (label, style);
  return label;
}

static gboolean
scroll_to_fold (GtkWidget *text, GdkFrameClock *clock, gpointer fold)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (fold, GTK_TYPE_VIEWPORT);
  GtkAdjustment *adjustment;
  graphene_rect_t bounds;
  double top;

  if (viewport == NULL || gtk_widget_get_height (text) == 0 ||
      !gtk_widget_compute_bounds (fold, viewport, &bounds))
    return G_SOURCE_CONTINUE;

  adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport));
  top = gtk_adjustment_get_value (adjustment) + (double) bounds.origin.y;
  gtk_adjustment_clamp_page (adjustment, top, top + (double) bounds.size.height);
  return G_SOURCE_REMOVE;
}

/* On a small screen it unfolds out of sight. It has a place only once a frame has been drawn. */
static void
on_unfolded (GtkWidget *text, GtkWidget *fold)
{
  gtk_widget_add_tick_callback (text, scroll_to_fold, fold, NULL);
}

static GtkWidget *
create_fold (const char *heading, GtkWidget *text)
{
  GtkWidget *fold = gtk_expander_new (NULL);

  gtk_expander_set_label_widget (GTK_EXPANDER (fold), create_label (heading, FALSE, "prose"));
  gtk_expander_set_child (GTK_EXPANDER (fold), text);
  kiln_set_accessible_name (fold, heading);
  gtk_label_set_selectable (GTK_LABEL (text), TRUE);
  gtk_widget_add_css_class (text, "folded");
  g_signal_connect (text, "map", G_CALLBACK (on_unfolded), fold);
  return fold;
}

GtkWidget *
kiln_passage_view_new (const KilnPassage *passage)
{
  GtkWidget *text = create_label (passage->markup, TRUE, "prose");
  GtkWidget *box;

  if (passage->heading == NULL)
    return text;
  if (passage->role == KILN_PASSAGE_FOLDED)
    return create_fold (passage->heading, text);

  box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  gtk_box_append (GTK_BOX (box), create_label (passage->heading, FALSE, "heading"));
  gtk_box_append (GTK_BOX (box), text);
  if (passage->role == KILN_PASSAGE_TASK)
    {
      gtk_widget_add_css_class (box, "card");
      gtk_widget_add_css_class (box, "task");
    }
  return box;
}
