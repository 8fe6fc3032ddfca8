#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define KILN_INACTIVE_TAG "kiln-inactive"

/* Dims the KilnLineRange of @inactive, which are in order, and no others. It may be NULL. */
void kiln_dimming_apply (GtkTextBuffer *buffer, const GArray *inactive);

G_END_DECLS
