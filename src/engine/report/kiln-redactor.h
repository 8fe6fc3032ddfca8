#pragma once

#include "core/options/kiln-options.h"
#include "engine/devices/kiln-device.h"

G_BEGIN_DECLS

/* This stands for the home folder. It is still an absolute path, and needs no quoting anywhere. */
#define KILN_REDACTED_HOME "/HOME"

/* A KilnRedactor takes the path of the home folder out of texts. */
typedef struct _KilnRedactor KilnRedactor;

/* Creates a redactor. It looks at the disk, to follow the symlinks in @home. */
KilnRedactor *kiln_redactor_new (const char *home);
void kiln_redactor_free (KilnRedactor *self);

/* Adds the home folder of a device's host, which shows in its logs and in the path of its driver.
 */
void kiln_redactor_add_device (KilnRedactor *self, KilnDevice *device);

/* Returns a translated note that the path is replaced, followed by the sentence on its @effect. */
char *kiln_redaction_dup_note (const char *effect);

GBytes *kiln_redact_bytes (const KilnRedactor *self, GBytes *bytes);
char *kiln_redact (const KilnRedactor *self, const char *text_or_null);

/* Returns redacted options. It also leaves out -I and -include, whose work is done once a source is
 * cooked. */
KilnOptions *kiln_redact_options (const KilnRedactor *self, const KilnOptions *options);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRedactor, kiln_redactor_free)

G_END_DECLS
