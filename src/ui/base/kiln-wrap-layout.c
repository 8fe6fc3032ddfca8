#include "ui/base/kiln-wrap-layout.h"

#define GAP 4
#define ROW_GAP 2

struct _KilnWrapLayout
{
  GtkLayoutManager parent_instance;
};

G_DEFINE_FINAL_TYPE (KilnWrapLayout, kiln_wrap_layout, GTK_TYPE_LAYOUT_MANAGER)

static int
measure (GtkWidget *child, GtkOrientation orientation, int for_size, int *least)
{
  int wanted;

  gtk_widget_measure (child, orientation, for_size, least, &wanted, NULL, NULL);
  return wanted;
}

static int
measure_row (GtkWidget *widget)
{
  int last = measure (gtk_widget_get_last_child (widget), GTK_ORIENTATION_HORIZONTAL, -1, NULL);

  return measure (gtk_widget_get_first_child (widget), GTK_ORIENTATION_HORIZONTAL, -1, NULL) +
         (last > 0 ? GAP + last : 0);
}

/* Places the two children in that @width, from left to right, and returns the height of both. */
static int
arrange (GtkWidget *widget, int width, GtkAllocation *start, GtkAllocation *end)
{
  GtkWidget *first = gtk_widget_get_first_child (widget),
            *last = gtk_widget_get_last_child (widget);
  int last_width = measure (last, GTK_ORIENTATION_HORIZONTAL, -1, NULL);
  int spare = width - measure_row (widget);
  gboolean wraps = spare < 0 && last_width > 0;

  *start = *end = (GtkAllocation){ .width = width };
  if (!wraps && last_width > 0)
    {
      end->width =
          last_width + (gtk_widget_compute_expand (last, GTK_ORIENTATION_HORIZONTAL) ? spare : 0);
      end->x = width - end->width;
      start->width = end->x - GAP;
    }
  else if (!wraps)
    end->width = 0;

  start->height = measure (first, GTK_ORIENTATION_VERTICAL, start->width, NULL);
  end->height = measure (last, GTK_ORIENTATION_VERTICAL, end->width, NULL);
  if (wraps)
    end->y = start->height + ROW_GAP;
  else
    start->height = end->height = MAX (start->height, end->height);
  return end->y + end->height;
}

static GtkSizeRequestMode
kiln_wrap_layout_get_request_mode (GtkLayoutManager *manager, GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
kiln_wrap_layout_measure (GtkLayoutManager *manager,
                          GtkWidget *widget,
                          GtkOrientation orientation,
                          int for_size,
                          int *minimum,
                          int *natural,
                          int *minimum_baseline,
                          int *natural_baseline)
{
  GtkAllocation start, end;
  int first, last;

  if (orientation == GTK_ORIENTATION_VERTICAL)
    {
      *minimum = *natural =
          arrange (widget, for_size >= 0 ? for_size : measure_row (widget), &start, &end);
      return;
    }

  measure (gtk_widget_get_first_child (widget), orientation, -1, &first);
  measure (gtk_widget_get_last_child (widget), orientation, -1, &last);
  *minimum = MAX (first, last);
  *natural = measure_row (widget);
}

static void
kiln_wrap_layout_allocate (GtkLayoutManager *manager,
                           GtkWidget *widget,
                           int width,
                           int height,
                           int baseline)
{
  GtkAllocation start, end;

  arrange (widget, width, &start, &end);
  if (end.y == 0)
    start.height = end.height = MAX (height, end.height);
  if (gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL)
    {
      start.x = width - start.width;
      end.x = 0;
    }
  gtk_widget_size_allocate (gtk_widget_get_first_child (widget), &start, -1);
  gtk_widget_size_allocate (gtk_widget_get_last_child (widget), &end, -1);
}

static void
kiln_wrap_layout_class_init (KilnWrapLayoutClass *klass)
{
  GtkLayoutManagerClass *manager_class = GTK_LAYOUT_MANAGER_CLASS (klass);

  manager_class->get_request_mode = kiln_wrap_layout_get_request_mode;
  manager_class->measure = kiln_wrap_layout_measure;
  manager_class->allocate = kiln_wrap_layout_allocate;
}

static void
kiln_wrap_layout_init (KilnWrapLayout *self)
{
}
