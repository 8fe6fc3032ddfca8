#pragma once

#include <glib-object.h>

#include "core/asm/kiln-asm-syntax.h"

G_BEGIN_DECLS

/* A driver gets this many seconds to load and list its devices. */
#define KILN_DEFAULT_LOAD_TIMEOUT 20.0

typedef enum
{
  KILN_DEVICE_KIND_GPU,
  KILN_DEVICE_KIND_CPU,
  KILN_DEVICE_KIND_ACCELERATOR,
  KILN_DEVICE_KIND_SIMULATOR, /* This covers Oclgrind, and Mesa's software "GPU". */
  KILN_DEVICE_KIND_OTHER,
} KilnDeviceKind;

/* Every device builds. These are what else one may do. */
typedef enum
{
  KILN_CAN_RUN,
  KILN_CAN_SIMULATE, /* It sees each access of a kernel, which checks, traces and costs need. */
  KILN_CAN_GIVE_ASSEMBLY,
  KILN_CAN_LIST_FEATURES, /* If not, only a build shows whether it has an extension. */
} KilnCapability;

/* A KilnDevice holds what is known of one OpenCL device. It never changes. */
#define KILN_TYPE_DEVICE (kiln_device_get_type ())
G_DECLARE_FINAL_TYPE (KilnDevice, kiln_device, KILN, DEVICE, GObject)

/* The ID is "pocl:0", "pocl:0@HOST" or "offline:gfx1030". */
const char *kiln_device_get_id (KilnDevice *self);

/* This is the board's name, where there is one. */
const char *kiln_device_get_name (KilnDevice *self);

/* The platform is spelt as the driver spells it. */
const char *kiln_device_get_platform (KilnDevice *self);

/* The label is short and unique, such as "PoCL". */
const char *kiln_device_get_label (KilnDevice *self);

const char *kiln_device_get_driver_version (KilnDevice *self);

/* The host is NULL for this machine. See kiln-host.h. */
const char *kiln_device_get_host (KilnDevice *self);

KilnDeviceKind kiln_device_get_kind (KilnDevice *self);

gboolean kiln_device_can (KilnDevice *self, KilnCapability capability);

/* These return a sentence for a device that cannot run, or cannot give assembly. */
char *kiln_device_explain_no_runs (KilnDevice *self);
char *kiln_device_explain_no_assembly (KilnDevice *self);

/* The first returns the syntax of the assembly that comes with the device's binary, or
 * KILN_N_SYNTAXES if there is none. */
KilnAsmSyntax kiln_device_get_syntax (KilnDevice *self);
gboolean kiln_device_gives_syntax (KilnDevice *self, KilnAsmSyntax syntax);

/* Returns the values for -cl-std that the device reports, oldest first, such as "CL1.2" and
 * "CL3.0". */
const char *const *kiln_device_get_standards (KilnDevice *self);

/* @feature is an extension, an __opencl_c_… macro or a value for -cl-std. */
gboolean kiln_device_has_feature (KilnDevice *self, const char *feature);

/* Returns a property as the driver spells it, or "". @key is "vendor", "version", "extensions" or
 * the like. */
const char *kiln_device_get_text (KilnDevice *self, const char *key);

/* Returns "gpu", "cpu" and so on, untranslated. */
const char *kiln_device_kind_to_string (KilnDeviceKind kind);

G_END_DECLS
