#include "config.h"

#include "ui/arrays/kiln-table-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/arrays/kiln-chart.h"
#include "ui/arrays/kiln-palette.h"
#include "ui/arrays/kiln-table-cell.h"

struct _KilnTableView
{
  KilnDataView parent_instance;

  gsize n_columns;
  gsize n_rows;
  gsize least_digits;
  GArray *parts;     /* of each cell */
  double cell_width; /* the headers are as high as a cell */
  double cell_height;
  double header_width;
};

G_DEFINE_FINAL_TYPE (KilnTableView, kiln_table_view, KILN_TYPE_DATA_VIEW)

/* A struct has a row to itself, whatever the array's shape. */
static gboolean
has_rows (const KilnDigest *digest)
{
  const KilnArray *array = digest->subject.array;

  return array->length > array->shape.x && !kiln_digest_shows_fields (digest);
}

static const KilnCellPart *
get_part (KilnTableView *self, guint index)
{
  return &g_array_index (self->parts, KilnCellPart, index);
}

static void
measure_cell (KilnTableView *self, const KilnDigest *digest)
{
  const KilnArray *array = digest->subject.array;
  gsize n_heading_digits = (has_rows (digest) ? (gsize) log10 (array->shape.x) + 1 : 2) +
                           (digest->n_components > 1 ? strlen (".s0") : 0);
  const KilnCellPart *last;
  double digit, line;

  kiln_chart_measure_digit (self, &digit, &line);
  g_clear_pointer (&self->parts, g_array_unref);
  self->parts = kiln_table_cell_lay_out (digest, digit, MAX (n_heading_digits, self->least_digits));
  last = get_part (self, self->parts->len - 1);
  self->cell_width = last->x + last->width;
  self->cell_height = line + KILN_CELL_MARGIN;
  self->header_width = ceil (digit * floor (log10 (array->length) + 1)) + 2 * KILN_CELL_MARGIN;
}

static void
kiln_table_view_lay_out (KilnDataView *view, double *width, double *height)
{
  KilnTableView *self = KILN_TABLE_VIEW (view);
  const KilnDigest *digest = kiln_data_view_get_digest (view);
  const KilnArray *array = digest->subject.array;

  measure_cell (self, digest);

  /* A power of two lines work-groups up. */
  self->n_columns = has_rows (digest) ? array->shape.x : 1;
  while (!has_rows (digest) && digest->n_components == 1 && !kiln_digest_shows_fields (digest) &&
         self->n_columns < array->length &&
         self->header_width + 2 * self->n_columns * self->cell_width <= *width)
    self->n_columns *= 2;
  self->n_columns = MIN (self->n_columns, array->length);
  self->n_rows = (array->length + self->n_columns - 1) / self->n_columns;

  *width = self->header_width + self->n_columns * self->cell_width;
  *height = (self->n_rows + 1) * self->cell_height;
}

static KilnArea
get_cell (KilnTableView *self, gsize row, gsize column)
{
  KilnArea sight = kiln_data_view_get_sight (KILN_DATA_VIEW (self));

  return (KilnArea){ self->header_width + column * self->cell_width - sight.x,
                     (row + 1) * self->cell_height - sight.y, self->cell_width, self->cell_height };
}

static KilnArea
locate_part (KilnArea cell, const KilnCellPart *part)
{
  return (KilnArea){ cell.x + part->x, cell.y, part->width, cell.height };
}

/* A struct or a vector may be wider than the view. This narrows its @cell to the value that
 * differs. If none does, a table of one column need not scroll sideways. */
static KilnArea
focus_on_part (KilnTableView *self, KilnArea cell, gsize element)
{
  guint component =
      kiln_digest_find_difference (kiln_data_view_get_digest (KILN_DATA_VIEW (self)), element);

  for (guint i = component; i < self->parts->len; i++)
    if (get_part (self, i)->component == component)
      return locate_part (cell, get_part (self, i));
  return self->n_columns > 1 ? cell : (KilnArea){ self->header_width, cell.y, 0, cell.height };
}

/* The headers cover a part of the sight. */
static KilnArea
kiln_table_view_locate (KilnDataView *view, gsize item)
{
  KilnTableView *self = KILN_TABLE_VIEW (view);
  KilnArea cell = get_cell (self, item / self->n_columns, item % self->n_columns);

  if (kiln_digest_shows_fields (kiln_data_view_get_digest (view)) ||
      self->header_width + cell.width > kiln_data_view_get_sight (view).width)
    cell = focus_on_part (self, cell, item);
  return (KilnArea){ cell.x - self->header_width, cell.y - cell.height,
                     cell.width + self->header_width, 2 * cell.height };
}

static gsize
kiln_table_view_pick (KilnDataView *view, double x, double y)
{
  KilnTableView *self = KILN_TABLE_VIEW (view);
  KilnArea first = get_cell (self, 0, 0);
  gsize column;

  if (self->n_columns == 0 || x < self->header_width || y < self->cell_height)
    return KILN_NO_ITEM;

  column = (gsize) ((x - first.x) / first.width);
  if (column >= self->n_columns)
    return KILN_NO_ITEM;
  return (gsize) ((y - first.y) / first.height) * self->n_columns + column;
}

static gsize
kiln_table_view_get_row_length (KilnDataView *view)
{
  return KILN_TABLE_VIEW (view)->n_columns;
}

static void
write_in (GtkSnapshot *snapshot, PangoLayout *layout, const char *text, double alpha, KilnArea cell)
{
  kiln_chart_write (snapshot, layout, text, kiln_chart_get_ink (alpha),
                    cell.x + cell.width - KILN_CELL_MARGIN, cell.y + cell.height / 2, 1);
}

/* Finds the parts of @cell that are in sight, and returns the index after the last. */
static guint
find_parts_in_sight (KilnTableView *self, KilnArea cell, guint *first)
{
  *first = kiln_table_cell_find_part (self->parts, -cell.x);
  return kiln_table_cell_find_part (self->parts,
                                    gtk_widget_get_width (GTK_WIDGET (self)) - cell.x) +
         1;
}

static char *
dup_heading (KilnTableView *self, gsize column, const KilnCellPart *part)
{
  const KilnDigest *digest = kiln_data_view_get_digest (KILN_DATA_VIEW (self));
  g_autofree char *name = kiln_array_dup_component_name (digest->subject.array, part->component);
  GString *text = g_string_new (NULL);

  if (self->n_columns > 1)
    g_string_printf (text, has_rows (digest) ? "%zu" : "+%zu", column);
  if (kiln_digest_shows_fields (digest))
    g_string_append (text, part->padding > 0 ? kiln_table_cell_get_padding_title () : name);
  else if (digest->n_components > 1)
    g_string_append_printf (text, ".%s", name);
  return g_string_free (text, FALSE);
}

static void
draw_heading (KilnTableView *self, GtkSnapshot *snapshot, PangoLayout *layout, gsize column)
{
  KilnArea cell = get_cell (self, 0, column);

  cell.y = 0;
  for (guint i, end = find_parts_in_sight (self, cell, &i); i < end; i++)
    {
      g_autofree char *text = dup_heading (self, column, get_part (self, i));

      write_in (snapshot, layout, text, 0.6, locate_part (cell, get_part (self, i)));
    }
}

static void
draw_padding (GtkSnapshot *snapshot, PangoLayout *layout, guint size, KilnArea area)
{
  /* Translators: a number of bytes, in a narrow column */
  g_autofree char *text = g_strdup_printf (_ ("%u B"), size);

  kiln_chart_fill (snapshot, kiln_chart_get_ink (0.05), area);
  write_in (snapshot, layout, text, 0.45, area);
}

static void
draw_cell (KilnTableView *self, GtkSnapshot *snapshot, PangoLayout *layout, gsize element)
{
  const KilnDigest *digest = kiln_data_view_get_digest (KILN_DATA_VIEW (self));
  KilnArea cell = get_cell (self, element / self->n_columns, element % self->n_columns);

  for (guint i, end = find_parts_in_sight (self, cell, &i); i < end; i++)
    {
      const KilnCellPart *part = get_part (self, i);
      KilnOddity oddity = kiln_digest_get_oddity (digest, element, part->component);
      KilnArea area = locate_part (cell, part);
      char text[KILN_SCALAR_TEXT_SIZE];

      if (part->padding > 0)
        {
          draw_padding (snapshot, layout, part->padding, area);
          continue;
        }

      /* One more character fits the margin. */
      if (strlen (kiln_digest_format (digest, element, part->component, text)) >
          part->n_characters + 1)
        g_strlcpy (text + part->n_characters, "…", sizeof text - part->n_characters);

      if (oddity != KILN_ODDITY_NONE)
        kiln_chart_fill (snapshot, kiln_palette_fade (kiln_palette_get_oddity (oddity), 0.4), area);
      write_in (snapshot, layout, text, 0.85, area);
    }

  if (element == kiln_data_view_get_cursor (KILN_DATA_VIEW (self)))
    kiln_chart_outline (snapshot, kiln_chart_get_accent (),
                        (KilnArea){ cell.x + 2, cell.y + 2, cell.width - 4, cell.height - 4 }, 2);
}

static void
clip (GtkSnapshot *snapshot, double x, double y, KilnArea sight)
{
  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (x, y, sight.width, sight.height));
}

static void
kiln_table_view_draw (KilnDataView *view, GtkSnapshot *snapshot)
{
  KilnTableView *self = KILN_TABLE_VIEW (view);
  const KilnDigest *digest = kiln_data_view_get_digest (view);
  const KilnArray *array = digest->subject.array;
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  KilnArea sight = kiln_data_view_get_sight (view);
  gsize left = (gsize) (sight.x / self->cell_width);
  gsize top = (gsize) (sight.y / self->cell_height);
  gsize right = MIN ((gsize) ((sight.x + sight.width) / self->cell_width) + 1, self->n_columns);
  gsize bottom = MIN ((gsize) ((sight.y + sight.height) / self->cell_height) + 1, self->n_rows);
  GdkRGBA shade = kiln_chart_get_ink (0.05);
  char text[KILN_SCALAR_TEXT_SIZE];

  kiln_chart_fill (snapshot, shade, (KilnArea){ 0, 0, sight.width, self->cell_height });
  kiln_chart_fill (snapshot, shade,
                   (KilnArea){ 0, self->cell_height, self->header_width, sight.height });

  clip (snapshot, self->header_width, 0, sight);
  for (gsize column = left; column < right; column++)
    draw_heading (self, snapshot, layout, column);
  gtk_snapshot_pop (snapshot);

  clip (snapshot, 0, self->cell_height, sight);
  for (gsize row = top; row < bottom; row++)
    {
      g_snprintf (text, sizeof text, "%zu", has_rows (digest) ? row : row * self->n_columns);
      write_in (snapshot, layout, text, 0.6,
                (KilnArea){ 0, get_cell (self, row, 0).y, self->header_width, self->cell_height });
    }
  gtk_snapshot_pop (snapshot);

  clip (snapshot, self->header_width, self->cell_height, sight);
  for (gsize row = top; row < bottom; row++)
    for (gsize i = row * self->n_columns + left;
         i < MIN (row * self->n_columns + right, array->length); i++)
      draw_cell (self, snapshot, layout, i);
  gtk_snapshot_pop (snapshot);
}

static void
kiln_table_view_finalize (GObject *object)
{
  g_clear_pointer (&KILN_TABLE_VIEW (object)->parts, g_array_unref);

  G_OBJECT_CLASS (kiln_table_view_parent_class)->finalize (object);
}

static void
kiln_table_view_class_init (KilnTableViewClass *klass)
{
  KilnDataViewClass *view_class = KILN_DATA_VIEW_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_table_view_finalize;
  view_class->draw = kiln_table_view_draw;
  view_class->pick = kiln_table_view_pick;
  view_class->get_row_length = kiln_table_view_get_row_length;
  view_class->lay_out = kiln_table_view_lay_out;
  view_class->locate = kiln_table_view_locate;
}

static void
kiln_table_view_init (KilnTableView *self)
{
}

void
kiln_table_view_set_least_digits (KilnTableView *self, gsize n_digits)
{
  if (self->least_digits == n_digits)
    return;

  self->least_digits = n_digits;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

double
kiln_table_view_measure_element (KilnTableView *self)
{
  const KilnDigest *digest = kiln_data_view_get_digest (KILN_DATA_VIEW (self));

  if (digest == NULL || digest->subject.array->length == 0)
    return 0;

  measure_cell (self, digest);
  return self->header_width + self->cell_width;
}
