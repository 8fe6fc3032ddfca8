#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

typedef enum
{
  KILN_DEVICE_KIND_GPU,
  KILN_DEVICE_KIND_CPU,
  KILN_DEVICE_KIND_ACCELERATOR,
  KILN_DEVICE_KIND_SIMULATOR, /* Oclgrind, and Mesa's software "GPU" */
  KILN_DEVICE_KIND_OTHER,
} KilnDeviceKind;

/* What is known of one OpenCL device. It never changes. */
#define KILN_TYPE_DEVICE (kiln_device_get_type ())
G_DECLARE_FINAL_TYPE (KilnDevice, kiln_device, KILN, DEVICE, GObject)

const char *kiln_device_get_id (KilnDevice *self);       /* "pocl:0", or "pocl:0@HOST" */
const char *kiln_device_get_name (KilnDevice *self);     /* the board's name, where there is one */
const char *kiln_device_get_platform (KilnDevice *self); /* as the driver spells it */
const char *kiln_device_get_label (KilnDevice *self);    /* short and unique: "PoCL" */
const char *kiln_device_get_driver_version (KilnDevice *self);
const char *kiln_device_get_host (KilnDevice *self); /* see kiln-host.h; NULL if it is here */
KilnDeviceKind kiln_device_get_kind (KilnDevice *self);

/* The values for -cl-std that it reports, oldest first: "CL1.2", "CL3.0". */
const char *const *kiln_device_get_standards (KilnDevice *self);

/* A property as the driver spells it, or "": "vendor", "version", "extensions" and so on. */
const char *kiln_device_get_text (KilnDevice *self, const char *key);

/* "gpu", "cpu" and so on, untranslated. */
const char *kiln_device_kind_to_string (KilnDeviceKind kind);

G_END_DECLS
