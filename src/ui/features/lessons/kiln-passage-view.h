#pragma once

#include <gtk/gtk.h>

#include "workbench/lessons/kiln-lesson-text.h"

G_BEGIN_DECLS

/* Returns a widget that shows @passage as its role asks: as running text, on a card, or folded. */
GtkWidget *kiln_passage_view_new (const KilnPassage *passage);

G_END_DECLS
