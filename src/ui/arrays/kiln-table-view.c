#include "ui/arrays/kiln-table-view.h"

#include <math.h>

#include "ui/arrays/kiln-chart.h"
#include "ui/arrays/kiln-palette.h"

#define PADDING 7
#define N_SAMPLES 200
#define MIN_DIGITS 3

struct _KilnTableView
{
  KilnDataView parent_instance;

  gsize n_columns;
  gsize n_rows;
  gsize n_digits;    /* that each value of a cell has room for */
  double cell_width; /* the headers are as high as a cell */
  double cell_height;
  double header_width;
};

G_DEFINE_FINAL_TYPE (KilnTableView, kiln_table_view, KILN_TYPE_DATA_VIEW)

static gboolean
has_rows (const KilnArray *array)
{
  return array->length > array->shape.x;
}

static gsize
count_digits (const KilnDigest *digest, gsize element)
{
  char text[KILN_SCALAR_TEXT_SIZE];
  gsize most = 0;

  for (guint i = 0; i < digest->n_components; i++)
    {
      gsize length = strlen (kiln_digest_format (digest, element, i, text));

      most = MAX (most, length);
    }
  return most;
}

/* Formatting all values would take seconds. A longer one than these is cut, and the readout has it.
 */
static gsize
guess_digits (const KilnDigest *digest)
{
  gsize length = digest->subject.array->length;
  gsize most = MIN_DIGITS;
  char text[KILN_SCALAR_TEXT_SIZE];
  guint64 extreme;

  for (int i = 0; i < 2; i++)
    {
      KilnScalar scalar = digest->subject.array->type.scalar;
      gsize n_digits;

      kiln_scalar_from_double (scalar, i == 0 ? digest->statistics.min : digest->statistics.max,
                               &extreme);
      n_digits = strlen (kiln_scalar_format (scalar, &extreme, text));
      most = MAX (most, n_digits);
    }

  for (gsize i = 0; i < MIN (length, N_SAMPLES); i++)
    {
      gsize early = count_digits (digest, i);
      gsize spread = count_digits (digest, length - 1 - i * (length / N_SAMPLES));

      most = MAX (most, MAX (early, spread));
    }
  return most;
}

static void
kiln_table_view_lay_out (KilnDataView *view, double *width, double *height)
{
  KilnTableView *self = KILN_TABLE_VIEW (view);
  const KilnDigest *digest = kiln_data_view_get_digest (view);
  const KilnArray *array = digest->subject.array;
  gsize n_digits = guess_digits (digest);
  gsize n_heading_digits = (has_rows (array) ? (gsize) log10 (array->shape.x) + 1 : 2) +
                           (digest->n_components > 1 ? strlen (".s0") : 0);
  double digit, line;

  kiln_chart_measure_digit (self, &digit, &line);
  self->n_digits = MAX (n_digits, n_heading_digits);
  self->cell_width = (ceil (digit * self->n_digits) + 2 * PADDING) * digest->n_components;
  self->cell_height = line + PADDING;
  self->header_width = ceil (digit * floor (log10 (array->length) + 1)) + 2 * PADDING;

  /* A power of two lines work-groups up. */
  self->n_columns = has_rows (array) ? array->shape.x : 1;
  while (!has_rows (array) && digest->n_components == 1 && self->n_columns < array->length &&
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

/* The headers cover a part of the sight. */
static KilnArea
kiln_table_view_locate (KilnDataView *view, gsize item)
{
  KilnTableView *self = KILN_TABLE_VIEW (view);
  KilnArea cell = get_cell (self, item / self->n_columns, item % self->n_columns);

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
                    cell.x + cell.width - PADDING, cell.y + cell.height / 2, 1);
}

static KilnArea
get_part (const KilnDigest *digest, KilnArea cell, guint component)
{
  cell.width /= digest->n_components;
  cell.x += cell.width * component;
  return cell;
}

static void
draw_heading (KilnTableView *self, GtkSnapshot *snapshot, PangoLayout *layout, gsize column)
{
  const KilnDigest *digest = kiln_data_view_get_digest (KILN_DATA_VIEW (self));
  const KilnArray *array = digest->subject.array;
  KilnArea cell = get_cell (self, 0, column);

  cell.y = 0;
  for (guint i = 0; i < digest->n_components; i++)
    {
      char text[KILN_SCALAR_TEXT_SIZE] = "";

      if (self->n_columns > 1)
        g_snprintf (text, sizeof text, has_rows (array) ? "%zu" : "+%zu", column);
      if (digest->n_components > 1)
        {
          g_strlcat (text, ".", sizeof text);
          g_strlcat (text, kiln_element_type_get_component_name (array->type, i), sizeof text);
        }
      write_in (snapshot, layout, text, 0.6, get_part (digest, cell, i));
    }
}

static void
draw_cell (KilnTableView *self, GtkSnapshot *snapshot, PangoLayout *layout, gsize element)
{
  const KilnDigest *digest = kiln_data_view_get_digest (KILN_DATA_VIEW (self));
  KilnArea cell = get_cell (self, element / self->n_columns, element % self->n_columns);

  for (guint i = 0; i < digest->n_components; i++)
    {
      KilnOddity oddity = kiln_digest_get_oddity (digest, element, i);
      char text[KILN_SCALAR_TEXT_SIZE];

      /* One more character fits the padding. */
      if (strlen (kiln_digest_format (digest, element, i, text)) > self->n_digits + 1)
        g_strlcpy (text + self->n_digits, "…", sizeof text - self->n_digits);

      if (oddity != KILN_ODDITY_NONE)
        kiln_chart_fill (snapshot, kiln_palette_fade (kiln_palette_get_oddity (oddity), 0.4),
                         get_part (digest, cell, i));
      write_in (snapshot, layout, text, 0.85, get_part (digest, cell, i));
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
  const KilnArray *array = kiln_data_view_get_digest (view)->subject.array;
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
      g_snprintf (text, sizeof text, "%zu", has_rows (array) ? row : row * self->n_columns);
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
kiln_table_view_class_init (KilnTableViewClass *klass)
{
  KilnDataViewClass *view_class = KILN_DATA_VIEW_CLASS (klass);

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
