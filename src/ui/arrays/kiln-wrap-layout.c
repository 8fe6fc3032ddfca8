#include "ui/arrays/kiln-wrap-layout.h"

#define GAP 4

struct _KilnWrapLayout
{
  GtkLayoutManager parent_instance;
};

G_DEFINE_FINAL_TYPE (KilnWrapLayout, kiln_wrap_layout, GTK_TYPE_LAYOUT_MANAGER)

typedef struct
{
  GtkWidget *widget;
  GtkRequisition least;
  GtkRequisition wanted;
} Part;

static Part
measure_part (GtkWidget *widget)
{
  Part part = { widget };

  gtk_widget_get_preferred_size (widget, &part.least, &part.wanted);
  return part;
}

static int
join_widths (Part first, Part last)
{
  return first.wanted.width + (last.wanted.width > 0 ? GAP + last.wanted.width : 0);
}

static gboolean
wraps (Part first, Part last, int width)
{
  return width >= 0 && last.wanted.width > 0 && join_widths (first, last) > width;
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
  Part first = measure_part (gtk_widget_get_first_child (widget));
  Part last = measure_part (gtk_widget_get_last_child (widget));

  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    {
      *minimum = MAX (first.least.width, last.least.width);
      *natural = join_widths (first, last);
    }
  else
    *minimum = *natural = wraps (first, last, for_size)
                              ? first.wanted.height + last.wanted.height
                              : MAX (first.wanted.height, last.wanted.height);
}

static void
kiln_wrap_layout_allocate (GtkLayoutManager *manager,
                           GtkWidget *widget,
                           int width,
                           int height,
                           int baseline)
{
  Part first = measure_part (gtk_widget_get_first_child (widget));
  Part last = measure_part (gtk_widget_get_last_child (widget));
  int last_width = MIN (last.wanted.width, width);
  GtkAllocation start = { 0, 0, width, height },
                end = { width - last_width, 0, last_width, height };

  if (wraps (first, last, width))
    {
      start.height = end.y = first.wanted.height;
      end.height = last.wanted.height;
    }
  else
    start.width -= join_widths (first, last) - first.wanted.width;

  if (gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL)
    {
      start.x = width - start.width;
      end.x = 0;
    }
  gtk_widget_size_allocate (first.widget, &start, -1);
  gtk_widget_size_allocate (last.widget, &end, -1);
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
