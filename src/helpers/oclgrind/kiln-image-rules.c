#include "helpers/oclgrind/kiln-image-rules.h"

#include <math.h>

/* These are the fields of a sampler_t. */
#define NORMALIZED 0x01
#define ADDRESSING 0x0e
#define ADDRESS_NONE 0x00
#define ADDRESS_REPEAT 0x06
#define ADDRESS_MIRRORED_REPEAT 0x08
#define LINEAR 0x20

static guint
find_coordinates (const KilnStep *step)
{
  return step->image->has_sampler ? 2 : 1;
}

static gboolean
has_float_coordinates (const KilnStep *step)
{
  return step->instruction->operands[find_coordinates (step)].is_float;
}

static double
read_coordinate (const KilnStep *step, guint axis)
{
  return has_float_coordinates (step)
             ? kiln_step_read_float (step, find_coordinates (step), axis)
             : (double) kiln_step_read_integer (step, find_coordinates (step), axis);
}

/* Every sampler clamps the number of a layer. */
static guint
count_axes (const KilnStep *step)
{
  return step->image->n_dimensions + (step->image->has_layers && !step->image->has_sampler);
}

/* Under a linear filter, the far edge still belongs to the image. */
static gboolean
is_inside (const KilnStep *step)
{
  const KilnImageUse *image = step->image;

  for (guint i = 0; i < count_axes (step); i++)
    {
      double end = (image->sampler & NORMALIZED) != 0 ? 1 : (double) image->sizes[i];
      double at = read_coordinate (step, i);

      if (!(at >= 0 && ((image->sampler & LINEAR) != 0 ? at <= end : at < end)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_finite (const KilnStep *step)
{
  for (guint i = 0; i < count_axes (step); i++)
    if (!isfinite (read_coordinate (step, i)))
      return FALSE;
  return TRUE;
}

KilnBreach
kiln_step_find_image_breach (const KilnStep *step)
{
  guint sampler = step->image->sampler, addressing = sampler & ADDRESSING;
  gboolean repeats = addressing == ADDRESS_REPEAT || addressing == ADDRESS_MIRRORED_REPEAT;

  if ((sampler & LINEAR) != 0 && !step->instruction->result.is_float)
    return KILN_BREACH_FILTERED_INTEGERS;
  if ((sampler & NORMALIZED) != 0 && !has_float_coordinates (step))
    return KILN_BREACH_NORMALIZED_PIXELS;
  if ((sampler & LINEAR) != 0 && !has_float_coordinates (step))
    return KILN_BREACH_FILTERED_PIXELS;
  if (repeats && (sampler & NORMALIZED) == 0)
    return KILN_BREACH_REPEATED_PIXELS;
  if (!is_finite (step))
    return KILN_BREACH_ENDLESS_COORDINATE;
  if (addressing == ADDRESS_NONE && !is_inside (step))
    return step->instruction->hazard == KILN_HAZARD_IMAGE_WRITE ? KILN_BREACH_WRITE_OUTSIDE
                                                                : KILN_BREACH_READ_OUTSIDE;
  return KILN_BREACH_NONE;
}

gboolean
kiln_step_mixes_samplers (const KilnStep *step, GHashTable *kinds)
{
  gpointer kind = GUINT_TO_POINTER (step->image->sampler & NORMALIZED), first;

  if (!step->image->has_sampler)
    return FALSE;
  if (g_hash_table_lookup_extended (kinds, step->image->key, NULL, &first))
    return kind != first;
  g_hash_table_insert (kinds, (gpointer) step->image->key, kind);
  return FALSE;
}

char *
kiln_step_describe_pixel (const KilnStep *step)
{
  GString *text = g_string_new ("\t" KILN_SUBJECT_LABEL "(");
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < count_axes (step); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "",
                            g_ascii_formatd (number, sizeof number,
                                             has_float_coordinates (step) ? "%g" : "%.0f",
                                             read_coordinate (step, i)));
  g_string_append (text, ")\n\t" KILN_EXTENT_LABEL);
  for (guint i = 0; i < count_axes (step); i++)
    g_string_append_printf (text, "%s%zu", i > 0 ? " × " : "", step->image->sizes[i]);
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}
