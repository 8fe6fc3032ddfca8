#pragma once

#include "core/options/kiln-options.h"
#include "engine/devices/kiln-device.h"

G_BEGIN_DECLS

/* These functions return the arguments that make clang read a program as a driver would. */

/* Returns the arguments for the language version, extensions and features. With no @device, all
 * that clang knows are on. */
GStrv kiln_clang_arguments_for_device (KilnDevice *device, const KilnOptions *options);

/* Returns the arguments for defines, includes and a few switches. An option outside Kiln's table is
 * never among them. */
GStrv kiln_clang_arguments_for_program (const KilnOptions *options);

G_END_DECLS
