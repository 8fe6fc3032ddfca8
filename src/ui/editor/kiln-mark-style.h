#pragma once

#include "ui/documents/kiln-document.h"
#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* These functions say how marks look and read. The functions that take @n_marks are given the marks
 * of one line. */

GdkRGBA kiln_mark_get_color (const KilnMark *mark);

/* Finds the token at the mark, or the whole line if it has no column. The range is empty at the end
 * of a line. */
void kiln_mark_get_range (const KilnMark *mark,
                          GtkTextBuffer *buffer,
                          GtkTextIter *start,
                          GtkTextIter *end);

/* Returns how many of @marks are on the line of the first. */
guint kiln_marks_count_on_line (const KilnMark *marks, guint n_marks);

const KilnMark *kiln_marks_get_worst (const KilnMark *marks, guint n_marks);

/* The first returns one line to paint, and the second all that is known, for a tooltip. */
char *kiln_marks_dup_caption (const KilnMark *marks, guint n_marks);
char *kiln_marks_dup_details (const KilnMark *marks, guint n_marks);

G_END_DECLS
