#include "config.h"

#include "ui/arrays/kiln-table-cell.h"

#include <glib/gi18n.h>
#include <math.h>

#define N_SAMPLES 200
#define N_FIELD_SAMPLES 4000
#define MIN_DIGITS 3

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
gsize
kiln_table_cell_guess_digits (const KilnDigest *digest)
{
  gsize length = digest->subject.array->length;
  gsize most = MIN_DIGITS;
  char text[KILN_SCALAR_TEXT_SIZE];
  guint64 extreme;

  for (int i = 0; i < 2; i++)
    {
      KilnScalar scalar = kiln_array_get_scalar (digest->subject.array, digest->first_component);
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

/* Returns the room that each of the struct's leaves needs for its headings and its values. */
static guint *
guess_leaf_digits (const KilnArray *array)
{
  const KilnRecord *record = array->record;
  guint *digits = g_new0 (guint, record->n_leaves);
  guint *last_values = g_new0 (guint, record->n_leaves);
  char text[KILN_SCALAR_TEXT_SIZE];

  g_assert (record->n_values > 0);

  /* A leaf's last value has the longest indices in its name. */
  for (guint i = 0; i < record->n_values; i++)
    last_values[record->slots[i].leaf] = i;
  for (guint leaf = 0; leaf < record->n_leaves; leaf++)
    {
      g_autofree char *name = kiln_array_dup_component_name (array, last_values[leaf]);

      digits[leaf] = MAX (g_utf8_strlen (name, -1), MIN_DIGITS);
    }
  g_free (last_values);

  for (gsize i = 0; i < 2 * MIN (array->n_values, N_FIELD_SAMPLES); i++)
    {
      gsize step = i / 2, skipped = step * (array->length / N_FIELD_SAMPLES) * record->n_values;
      gsize index = i % 2 == 0 ? step : array->n_values - 1 - (skipped + step) % array->n_values;
      guint *most = &digits[record->slots[index % record->n_values].leaf];
      guint length = strlen (kiln_array_format_value (array, index, text));

      *most = MAX (*most, length);
    }
  return digits;
}

const char *
kiln_table_cell_get_padding_title (void)
{
  /* Translators: the heading of the unused bytes between the fields of a struct */
  return _ ("padding");
}

static void
add_part (GArray *parts, double digit, KilnCellPart part)
{
  const KilnCellPart *last =
      parts->len > 0 ? &g_array_index (parts, KilnCellPart, parts->len - 1) : NULL;

  part.x = last != NULL ? last->x + last->width : 0;
  part.width = ceil (digit * part.n_characters) + 2 * KILN_CELL_MARGIN;
  g_array_append_val (parts, part);
}

static void
add_fields (GArray *parts, double digit, const KilnArray *array)
{
  g_autofree guint *digits = guess_leaf_digits (array);
  guint title_length = g_utf8_strlen (kiln_table_cell_get_padding_title (), -1);

  for (guint i = 0; i < array->record->n_values; i++)
    {
      guint padding = kiln_record_get_padding_after (array->record, i);

      add_part (
          parts, digit,
          (KilnCellPart){ .component = i, .n_characters = digits[array->record->slots[i].leaf] });
      if (padding > 0)
        add_part (
            parts, digit,
            (KilnCellPart){ .component = i, .n_characters = title_length, .padding = padding });
    }
}

GArray *
kiln_table_cell_lay_out (const KilnDigest *digest, double digit, guint least)
{
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (KilnCellPart));
  guint n_digits;

  if (kiln_digest_shows_fields (digest))
    {
      add_fields (parts, digit, digest->subject.array);
      return parts;
    }

  n_digits = kiln_table_cell_guess_digits (digest);
  for (guint i = 0; i < digest->n_components; i++)
    add_part (parts, digit,
              (KilnCellPart){ .component = i, .n_characters = MAX (n_digits, least) });
  return parts;
}

guint
kiln_table_cell_find_part (GArray *parts, double x)
{
  guint low = 0;

  for (guint high = parts->len; high - low > 1;)
    {
      guint middle = (low + high) / 2;

      *(g_array_index (parts, KilnCellPart, middle).x <= x ? &low : &high) = middle;
    }
  return low;
}
