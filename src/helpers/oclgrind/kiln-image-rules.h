#pragma once

#include "core/run/kiln-check-wire.h"
#include "helpers/oclgrind/kiln-code.h"

G_BEGIN_DECLS

/* These functions hold a step that has an image against what OpenCL C says of the image functions.
 */

KilnBreach kiln_step_find_image_breach (const KilnStep *step);

/* Returns whether the image has been read with another kind of coordinates before. @kinds is a
 * table of pointers that starts empty. */
gboolean kiln_step_mixes_samplers (const KilnStep *step, GHashTable *kinds);

/* Returns the lines of a report that give the coordinates and the image's sizes. */
char *kiln_step_describe_pixel (const KilnStep *step);

G_END_DECLS
