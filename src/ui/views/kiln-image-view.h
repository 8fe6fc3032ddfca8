#pragma once

#include "kiln-data-view.h"

G_BEGIN_DECLS

/* A pixel for each element: vectors in colour, bytes in grey, and other scalars as a heat map. */
#define KILN_TYPE_IMAGE_VIEW (kiln_image_view_get_type ())
G_DECLARE_FINAL_TYPE (KilnImageView, kiln_image_view, KILN, IMAGE_VIEW, KilnDataView)

/* Screen pixels for each element. */
double kiln_image_view_get_zoom (KilnImageView *self);

/* Keeps what is in the middle, or at the cursor, in its place. */
void kiln_image_view_zoom_by (KilnImageView *self, double factor);

/* As it starts: the whole image is in sight, whatever its size. */
void kiln_image_view_fit (KilnImageView *self);

gboolean kiln_image_is_heat_map (const KilnDigest *digest);

/* The colour that an element has. */
GdkRGBA kiln_image_view_get_color (KilnImageView *self, gsize element);

G_END_DECLS
