#pragma once

#include "helpers/worker/kiln-storage.h"

G_BEGIN_DECLS

/* This is the part of kiln_storage_create() that makes an image. */
gboolean kiln_image_create (KilnStorage *self, GVariant *wire, KilnRefusal *failure);

/* @flags and @addressing are as in a KILN_WIRE_SAMPLER. */
cl_sampler
kiln_sampler_create (cl_context context, guint flags, const char *addressing, KilnRefusal *failure);

G_END_DECLS
