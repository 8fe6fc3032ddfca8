#pragma once

#include <adwaita.h>

#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* A KilnSentOptions shows the exact option string of each device. Devices that get the same share
 * an entry. */
#define KILN_TYPE_SENT_OPTIONS (kiln_sent_options_get_type ())
G_DECLARE_FINAL_TYPE (KilnSentOptions, kiln_sent_options, KILN, SENT_OPTIONS, AdwBin)

void
kiln_sent_options_update (KilnSentOptions *self, const KilnOptions *options, GPtrArray *devices);

G_END_DECLS
