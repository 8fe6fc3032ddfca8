#pragma once

#include <CL/cl.h>
#include <glib.h>

G_BEGIN_DECLS

/* These add to an "a{sv}". A query that fails leaves out its own row and no other. */
void kiln_properties_add_device (GVariantBuilder *properties, cl_device_id device);
void
kiln_properties_add_kernel (GVariantBuilder *properties, cl_kernel kernel, cl_device_id device);

G_END_DECLS
