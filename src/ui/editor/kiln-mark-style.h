#pragma once

#include "ui/documents/kiln-document.h"
#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* How marks look and read. The functions that take @n_marks are given the marks of one line. */

GdkRGBA kiln_mark_get_color (const KilnMark *mark);

/* The token at the mark, or the whole line if it has no column. Empty at the end of a line. */
void kiln_mark_get_range (const KilnMark *mark,
                          GtkTextBuffer *buffer,
                          GtkTextIter *start,
                          GtkTextIter *end);

/* How many of @marks are on the line of the first. */
guint kiln_marks_count_on_line (const KilnMark *marks, guint n_marks);

const KilnMark *kiln_marks_get_worst (const KilnMark *marks, guint n_marks);

/* One line to paint, and all that is known, for a tooltip. */
char *kiln_marks_dup_caption (const KilnMark *marks, guint n_marks);
char *kiln_marks_dup_details (const KilnMark *marks, guint n_marks);

G_END_DECLS
