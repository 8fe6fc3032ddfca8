#include "config.h"

#include "engine/run/kiln-variation.h"

#include <glib/gi18n.h>

/* Two runs seldom show the whole spread of a sum whose order changes. */
#define SPREAD_FACTOR 8

static gboolean
varies (const KilnRunBuffer *buffer, const KilnRunBuffer *other, KilnDifference *difference)
{
  if (g_bytes_equal (buffer->array->bytes, other->array->bytes))
    return FALSE;
  if (!kiln_array_compare (other->array, buffer->array, buffer->tolerance, difference))
    return TRUE;
  if (kiln_array_compare (other->array, buffer->array, (KilnTolerance){ 0 }, difference))
    return FALSE;
  return (buffer->mismatch == NULL) != (other->mismatch == NULL) ||
         (buffer->largest_error > 0 &&
          buffer->largest_error <= SPREAD_FACTOR * difference->largest);
}

static char *
describe (const KilnRunBuffer *buffer, const KilnRunBuffer *other, gsize index)
{
  g_autofree char *place = kiln_array_format_place (buffer->array, buffer->name, index);
  char one[KILN_SCALAR_TEXT_SIZE], another[KILN_SCALAR_TEXT_SIZE];

  return g_strdup_printf (
      /* Translators: an element such as out[3], and two values */
      _ ("%s is %s in one run and %s in another, on the same inputs"), place,
      kiln_array_format_value (buffer->array, index, one),
      kiln_array_format_value (other->array, index, another));
}

char *
kiln_run_describe_variation (const KilnRun *self, const KilnRun *again)
{
  for (guint i = 0; i < MIN (self->buffers->len, again->buffers->len); i++)
    {
      const KilnRunBuffer *buffer = self->buffers->pdata[i], *other = again->buffers->pdata[i];
      KilnDifference difference;

      if (buffer->array->n_values == other->array->n_values && varies (buffer, other, &difference))
        return describe (buffer, other, difference.first);
    }
  return NULL;
}
