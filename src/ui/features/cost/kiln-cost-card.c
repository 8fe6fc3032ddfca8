#include "config.h"

#include "ui/features/cost/kiln-cost-card.h"

#include <glib/gi18n.h>

#include "ui/features/cost/kiln-cost-picture.h"

#define WIDTH_CHARS 36

GtkWidget *
kiln_cost_append_text (GtkBox *box, const char *text, const char *style)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                    PANGO_WRAP_WORD_CHAR, "max-width-chars", WIDTH_CHARS, NULL);

  if (style != NULL)
    gtk_widget_add_css_class (label, style);
  gtk_box_append (box, label);
  return label;
}

static const char *
get_legend (KilnCostKind kind)
{
  switch (kind)
    {
    case KILN_COST_SECTORS:
      return _ ("Each sector below is filled as far as it is used.");
    case KILN_COST_BANKS:
      return _ ("Each of the 32 banks below serves one word at a time.");
    default:
      return _ ("The rows run one after another.");
    }
}

static void
append_spot (GtkBox *card, const KilnGroupCost *group, const KilnCostSpot *spot)
{
  g_autofree char *title = kiln_cost_spot_dup_title (spot);
  g_autofree char *cost = kiln_cost_spot_describe (spot);
  g_autofree char *heading = g_strdup_printf ("%s: %s", title, cost);
  g_autofree char *caption = kiln_cost_spot_dup_caption (spot, group);
  g_autofree char *legend = g_strconcat (caption, ". ", get_legend (spot->kind), NULL);

  gtk_widget_add_css_class (kiln_cost_append_text (card, heading, "heading"), "spot");
  gtk_box_append (card, kiln_cost_picture_new (spot, caption));
  if (spot->advice != NULL)
    kiln_cost_append_text (card, spot->advice, NULL);
  gtk_widget_add_css_class (kiln_cost_append_text (card, legend, "caption"), "dim-label");
}

static int
compare_spots (gconstpointer a, gconstpointer b)
{
  return (int) kiln_cost_spot_grade (*(KilnCostSpot *const *) b) -
         (int) kiln_cost_spot_grade (*(KilnCostSpot *const *) a);
}

GtkWidget *
kiln_cost_card_new (const KilnGroupCost *group,
                    const KilnLineCost *line,
                    guint number,
                    guint max_spots)
{
  GtkBox *card = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));
  g_autoptr (GPtrArray) spots = kiln_line_cost_list_spots (line, TRUE);
  g_autofree char *runs =
      g_strdup_printf (ngettext ("Line %u runs %'.0f time in this work-group.",
                                 "Line %u runs %'.0f times in this work-group.", line->executions),
                       number, (double) line->executions);

  gtk_widget_add_css_class (GTK_WIDGET (card), "cost-card");
  kiln_cost_append_text (card, runs, NULL);
  g_ptr_array_sort (spots, compare_spots);
  for (guint i = 0; i < MIN (spots->len, max_spots); i++)
    append_spot (card, group, spots->pdata[i]);
  return GTK_WIDGET (card);
}
