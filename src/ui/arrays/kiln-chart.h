#pragma once

#include "ui/arrays/kiln-data-view.h"

G_BEGIN_DECLS

/* These functions do the drawing that the views do alike. */

/* Returns the colour of text, with that @alpha. */
GdkRGBA kiln_chart_get_ink (double alpha);
GdkRGBA kiln_chart_get_accent (void);

void kiln_chart_fill (GtkSnapshot *snapshot, GdkRGBA color, KilnArea area);

/* Draws a frame just outside @area. */
void kiln_chart_outline (GtkSnapshot *snapshot, GdkRGBA color, KilnArea area, double width);

/* Writes one line, centred on @y. @xalign tells which part of it is at @x: 0 its start, 1 its
 * end. */
void kiln_chart_write (GtkSnapshot *snapshot,
                       PangoLayout *layout,
                       const char *text,
                       GdkRGBA color,
                       double x,
                       double y,
                       double xalign);

/* Measures the size of a digit, in the view's fixed-width font. */
void kiln_chart_measure_digit (gpointer view, double *width, double *height);

typedef struct
{
  double from;
  double to;
  gboolean is_whole; /* Only whole numbers are marked. */
} KilnAxis;

/* Returns where @value lies, which is 0 at the start of the axis and 1 at its end. */
double kiln_axis_locate (KilnAxis self, double value);

/* Returns the part of a view that is inside the labels of its axes. */
KilnArea kiln_chart_get_frame (gpointer view);
void kiln_chart_draw_axes (gpointer view, GtkSnapshot *snapshot, KilnAxis x, KilnAxis y);

G_END_DECLS
