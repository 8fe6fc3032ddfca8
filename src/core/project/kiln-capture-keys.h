#pragma once

#include "core/project/kiln-capture.h"
#include "core/run/kiln-setup.h"

G_BEGIN_DECLS

/* Reads the facts of a capture from a project file. Returns NULL without an error if it has none.
 */
KilnCapture *kiln_capture_read_keys (GKeyFile *keys, GError **error);

/* Adds the groups [Capture] and [Capture Device N], and adds the facts of each build and launch to
 * its [Program NAME] or [Run NAME]. */
void kiln_capture_write_keys (const KilnCapture *self, GKeyFile *keys);

/* Returns what @setup says of its recording, without the device and the strings. It is all zeros if
 * the set-up is no recorded launch. */
KilnRecordedLaunch kiln_setup_get_recording (const KilnSetup *setup);

/* Drops the facts of a recorded launch. Its values are still read as an application's, which need
 * not suit the types of the parameters. */
void kiln_setup_forget_recording (KilnSetup *setup);

G_END_DECLS
