#include "config.h"

#include "core/run/kiln-breach-words.h"

#include <glib/gi18n-lib.h>

#include "core/log/kiln-hints.h"

#define DIVISOR_HINT                                                                               \
  "zero-divisor",                                                                                  \
      N_ ("An integer division by zero raises no error in OpenCL. It gives a number that differs " \
          "from device to device. Test the divisor first, as in “n != 0 ? sum / n : 0”.")

static const struct
{
  const char *id;
  const char *text;
} breach_hints[KILN_N_BREACHES] = {
  [KILN_BREACH_DIVISION] = { DIVISOR_HINT },
  [KILN_BREACH_REMAINDER] = { DIVISOR_HINT },
  [KILN_BREACH_FILTERED_INTEGERS] = { "filtered-integers",
                                      N_ ("read_imagei and read_imageui need a sampler with CLK_FILTER_NEAREST. To blend pixels, use "
                                          "read_imagef on an image of floats or of normalized integers.") },
  [KILN_BREACH_NORMALIZED_PIXELS] = { "normalized-pixels",
                                      N_ ("Integer coordinates count pixels, so they need a sampler with CLK_NORMALIZED_COORDS_FALSE. "
                                          "A normalized sampler takes floats from 0 to 1, such as (x + 0.5f) / width.") },
  [KILN_BREACH_FILTERED_PIXELS] = { "filtered-pixels",
                                    N_ ("Integer coordinates need a sampler with CLK_FILTER_NEAREST. To blend pixels, give float "
                                        "coordinates, in which the middle of pixel x is x + 0.5f.") },
  [KILN_BREACH_REPEATED_PIXELS] = { "repeated-pixels",
                                    N_ ("CLK_ADDRESS_REPEAT and CLK_ADDRESS_MIRRORED_REPEAT need CLK_NORMALIZED_COORDS_TRUE, and "
                                        "float coordinates in which the image goes from 0 to 1.") },
  [KILN_BREACH_MIXED_SAMPLERS] = { "mixed-samplers",
                                   N_ ("OpenCL asks that a kernel’s samplers for one image are all normalized, or that none is. "
                                       "Choose one kind, and scale the other coordinates by the image’s size.") },
  [KILN_BREACH_ENDLESS_COORDINATE] = { "endless-coordinate",
                                       N_ ("Such a coordinate often comes from dividing by zero, or from normalizing a vector of "
                                           "zeros. Test it with isfinite before the read.") },
  [KILN_BREACH_READ_OUTSIDE] = { "read-outside-image",
                                 N_ ("With CLK_ADDRESS_NONE or with no sampler, the coordinates must lie inside the image. Test "
                                     "them, or use a sampler with CLK_ADDRESS_CLAMP_TO_EDGE.") },
  [KILN_BREACH_WRITE_OUTSIDE] = { "write-outside-image",
                                  N_ ("Nothing clamps the coordinates of a write. Test them against get_image_width and "
                                      "get_image_height first.") },
  [KILN_BREACH_CHANNEL_TYPE] = { "channel-type",
                                 N_ ("The image functions that end in “i” are for signed integers, those in “ui” for unsigned "
                                     "ones, and those in “f” for floats and normalized integers. Change the function, or the "
                                     "image’s type.") },
};

static char *
describe_division (const KilnOclgrindReport *report, const char *item)
{
  gboolean is_remainder = report->breach == KILN_BREACH_REMAINDER;

  if (report->subject == NULL)
    return g_strdup_printf (
        is_remainder
            ? _ ("division by zero: work-item %s takes the remainder of an integer divided by 0")
            : _ ("division by zero: work-item %s divides an integer by 0"),
        item);
  return g_strdup_printf (
      /* Translators: a work-item’s ID, and a component of a vector such as s2 */
      is_remainder
          ? _ ("division by zero: work-item %s takes a remainder by a vector whose component %s is 0")
          : _ ("division by zero: work-item %s divides by a vector whose component %s is 0"),
      item, report->subject);
}

char *
kiln_breach_describe (const KilnOclgrindReport *report, const char *item)
{
  const char *pixel = report->subject != NULL ? report->subject : "?";
  const char *extent = report->extent != NULL ? report->extent : "?";

  switch (report->breach)
    {
    case KILN_BREACH_DIVISION:
    case KILN_BREACH_REMAINDER:
      return describe_division (report, item);
    case KILN_BREACH_FILTERED_INTEGERS:
      return g_strdup_printf (
          _ ("wrong sampler: work-item %s reads integers through a linear filter"), item);
    case KILN_BREACH_NORMALIZED_PIXELS:
      return g_strdup_printf (
          _ ("wrong sampler: work-item %s gives pixel coordinates to a normalized sampler"), item);
    case KILN_BREACH_FILTERED_PIXELS:
      return g_strdup_printf (
          _ ("wrong sampler: work-item %s gives integer coordinates to a linear filter"), item);
    case KILN_BREACH_REPEATED_PIXELS:
      return g_strdup_printf (
          _ ("wrong sampler: work-item %s uses a sampler that repeats the image, but is not normalized"),
          item);
    case KILN_BREACH_MIXED_SAMPLERS:
      return g_strdup_printf (
          _ ("mixed samplers: work-item %s reads an image that is read both with normalized coordinates and without"),
          item);
    case KILN_BREACH_ENDLESS_COORDINATE:
      /* Translators: a work-item’s ID, and coordinates such as (inf, 0.5) */
      return g_strdup_printf (_ ("undefined coordinate: work-item %s reads an image at %s"), item,
                              pixel);
    case KILN_BREACH_READ_OUTSIDE:
      /* Translators: a work-item’s ID, coordinates such as (4, 0), and sizes such as 4 × 3 */
      return g_strdup_printf (
          _ ("out of bounds: work-item %s reads at %s, outside an image of size %s"), item, pixel,
          extent);
    case KILN_BREACH_WRITE_OUTSIDE:
      return g_strdup_printf (
          _ ("out of bounds: work-item %s writes at %s, outside an image of size %s"), item, pixel,
          extent);
    default:
      return g_strdup_printf (
          _ ("wrong image type: work-item %s calls a function that does not suit the image’s channels"),
          item);
    }
}

void
kiln_finding_add_hint (const KilnOclgrindReport *report, GPtrArray *hints)
{
  if (report->kind == KILN_SYMPTOM_BREACH)
    kiln_hint_array_add (hints, breach_hints[report->breach].id,
                         _ (breach_hints[report->breach].text));
  else if (report->kind == KILN_SYMPTOM_SAME_RACE)
    kiln_hint_array_add (hints, "same-value-race",
                         _ ("Writes of the same value do no harm on usual devices, but OpenCL does "
                            "not promise that. Let one work-item write, or use atomic_xchg."));
}
