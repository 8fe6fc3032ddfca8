#include "ui/arrays/kiln-tiles.h"

#define GAP 4

/* This is room for a caption, a heading and two rows. */
#define USEFUL_HEIGHT 80

struct _KilnTiles
{
  GtkWidget parent_instance;

  int wanted_width;
};

G_DEFINE_FINAL_TYPE (KilnTiles, kiln_tiles, GTK_TYPE_WIDGET)

/* It asks for the room of one child, so that more of them never push the editor aside. */
static void
kiln_tiles_measure (GtkWidget *widget,
                    GtkOrientation orientation,
                    int for_size,
                    int *minimum,
                    int *natural,
                    int *minimum_baseline,
                    int *natural_baseline)
{
  *minimum = 0;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      int least;

      gtk_widget_measure (child, orientation, -1, &least, NULL, NULL, NULL);
      *minimum = MAX (*minimum, least);
    }
  *natural = *minimum;
}

static int
divide (int length, int n_tiles)
{
  return (length + GAP) / MAX (n_tiles, 1) - GAP;
}

static void
kiln_tiles_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GtkOrientation along = GTK_ORIENTATION_HORIZONTAL;
  int n_tiles = 0, start = 0, least, length;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    n_tiles += gtk_widget_get_visible (child);

  if (width < height || (divide (width, n_tiles) < KILN_TILES (widget)->wanted_width &&
                         divide (height, n_tiles) >= USEFUL_HEIGHT))
    along = GTK_ORIENTATION_VERTICAL;

  kiln_tiles_measure (widget, along, -1, &least, &length, NULL, NULL);
  length = MAX (divide (along == GTK_ORIENTATION_HORIZONTAL ? width : height, n_tiles), least);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_visible (child))
      {
        GtkAllocation column = { start, 0, length, height }, row = { 0, start, width, length };

        gtk_widget_size_allocate (child, along == GTK_ORIENTATION_HORIZONTAL ? &column : &row, -1);
        start += length + GAP;
      }
}

static void
kiln_tiles_dispose (GObject *object)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL)
    gtk_widget_unparent (child);

  G_OBJECT_CLASS (kiln_tiles_parent_class)->dispose (object);
}

static void
kiln_tiles_class_init (KilnTilesClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = kiln_tiles_dispose;
  GTK_WIDGET_CLASS (klass)->measure = kiln_tiles_measure;
  GTK_WIDGET_CLASS (klass)->size_allocate = kiln_tiles_size_allocate;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "tiles");
}

static void
kiln_tiles_init (KilnTiles *self)
{
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}

void
kiln_tiles_set_wanted_width (KilnTiles *self, int width)
{
  if (self->wanted_width == width)
    return;

  self->wanted_width = width;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}
