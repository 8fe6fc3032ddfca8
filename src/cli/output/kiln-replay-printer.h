#pragma once

#include <stdio.h>

#include "cli/output/kiln-json.h"
#include "cli/output/kiln-run-outcome.h"

G_BEGIN_DECLS

void kiln_recorded_device_print (FILE *stream, const KilnRecordedDevice *device);

/* Prints what was captured, and what the capture lacks. */
void kiln_capture_print (const KilnCapture *capture, const char *file);

/* Prints the launches that are not as recorded, with those that are alike on one line. */
void kiln_replay_print_launches (const KilnReplay *replay);

/* Prints the verdict and the counts, and how to go on from there. */
void kiln_replay_print_verdict (const KilnReplay *replay);

/* Adds an object to the open array. */
void kiln_replay_add_to_json (const KilnReplay *replay, const KilnInput *input, JsonBuilder *json);

G_END_DECLS
