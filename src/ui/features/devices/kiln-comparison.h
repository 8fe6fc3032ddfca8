#pragma once

#include "engine/devices/kiln-device.h"

G_BEGIN_DECLS

/* Returns a KilnTableRow for each property: its section (on the section's first row alone), its
 * title, and its value on @first and on @second, which may be NULL.
 *
 * A row stays whole if @search is in its title, section or OpenCL name. Otherwise only the items
 * that hold @search stay. With @only_differences, so do only those that the other device lacks. */
GPtrArray *kiln_compare_devices (KilnDevice *first,
                                 KilnDevice *second,
                                 const char *search,
                                 gboolean only_differences);

G_END_DECLS
