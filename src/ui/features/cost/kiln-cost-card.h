#pragma once

#include <gtk/gtk.h>

#include "core/cost/kiln-group-cost.h"

G_BEGIN_DECLS

/* Appends a label of plain text that wraps, with a CSS class if @style is not NULL. */
GtkWidget *kiln_cost_append_text (GtkBox *box, const char *text, const char *style);

/* Returns a widget that tells of a @line, which now has that @number: how often it runs, and then
 * its worst spots, each with its picture and its advice. It borrows nothing. */
GtkWidget *kiln_cost_card_new (const KilnGroupCost *group,
                               const KilnLineCost *line,
                               guint number,
                               guint max_spots);

G_END_DECLS
