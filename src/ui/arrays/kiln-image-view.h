#pragma once

#include "ui/arrays/kiln-data-view.h"

G_BEGIN_DECLS

/* A KilnImageView shows a pixel for each element, in the colour that it has in a saved picture,
 * less its alpha. */
#define KILN_TYPE_IMAGE_VIEW (kiln_image_view_get_type ())
G_DECLARE_FINAL_TYPE (KilnImageView, kiln_image_view, KILN, IMAGE_VIEW, KilnDataView)

/* Keeps what is in the middle, or at the cursor, in its place. */
void kiln_image_view_zoom_by (KilnImageView *self, double factor);

/* Keeps the whole image in sight, whatever its size, as the view does at first. */
void kiln_image_view_fit (KilnImageView *self);

/* Spreads the colours from the least value to the greatest. Scalars then make a heat map. */
void kiln_image_view_set_stretched (KilnImageView *self, gboolean stretched);
gboolean kiln_image_view_is_heat_map (KilnImageView *self);

/* Makes the colours cover the values of @others too, so that several images can share a scale. */
void kiln_image_view_share_range (KilnImageView *self, KilnValueRange others);

/* An array with depth is shown one slice at a time. A cursor takes the view to its own slice. */
gsize kiln_image_view_get_slice (KilnImageView *self);
void kiln_image_view_set_slice (KilnImageView *self, gsize slice);

/* Takes the slice, the zoom and the scrolling of @leader. */
void kiln_image_view_follow (KilnImageView *self, KilnImageView *leader);

/* Returns the values that have the darkest and the lightest colour. */
KilnValueRange kiln_image_view_get_range (KilnImageView *self);

/* Returns the colour that an element has. */
GdkRGBA kiln_image_view_get_color (KilnImageView *self, gsize element);

G_END_DECLS
