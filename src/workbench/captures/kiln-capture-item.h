#pragma once

#include "core/project/kiln-capture.h"
#include "workbench/runs/kiln-replay.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_CAPTURE_TONE_PLAIN,
  KILN_CAPTURE_TONE_GOOD,
  KILN_CAPTURE_TONE_UNTRIED,  /* The replay could not compare the launch. */
  KILN_CAPTURE_TONE_DOUBTFUL, /* The kernel itself is at fault, whatever the device. */
  KILN_CAPTURE_TONE_BAD,
  KILN_CAPTURE_TONE_FATAL, /* The application ended here. */
} KilnCaptureTone;

/* A KilnCaptureItem is a recorded build, or a recorded launch with what a replay made of it. Its
 * texts are translated.
 *
 * ::changed when a replay has changed it */
#define KILN_TYPE_CAPTURE_ITEM (kiln_capture_item_get_type ())
G_DECLARE_FINAL_TYPE (KilnCaptureItem, kiln_capture_item, KILN, CAPTURE_ITEM, GObject)

/* Either @build or @launch is NULL, and the other belongs to @capture. */
KilnCaptureItem *kiln_capture_item_new (KilnCapture *capture,
                                        const KilnRecordedBuild *build,
                                        const KilnRecordedLaunch *launch);

const KilnRecordedBuild *kiln_capture_item_get_build (KilnCaptureItem *self);
const KilnRecordedLaunch *kiln_capture_item_get_launch (KilnCaptureItem *self);

/* Returns the name of its program, or NULL. */
const char *kiln_capture_item_get_program (KilnCaptureItem *self);

/* Copies the outcome of @replayed. NULL forgets it. */
void kiln_capture_item_set_replayed (KilnCaptureItem *self, const KilnReplayedLaunch *replayed);

/* Returns whether a replay has found another output than the recorded one. */
gboolean kiln_capture_item_differs (KilnCaptureItem *self);

KilnCaptureTone kiln_capture_item_get_tone (KilnCaptureItem *self);

/* Returns the name of the kernel or the program. */
const char *kiln_capture_item_get_name (KilnCaptureItem *self);

/* Returns the launch's number, or a word for a build. */
char *kiln_capture_item_dup_number (KilnCaptureItem *self);

/* Each of these may return NULL. The state is a few words, and the note tells what went wrong. */
const char *kiln_capture_item_get_state (KilnCaptureItem *self);
char *kiln_capture_item_dup_detail (KilnCaptureItem *self);
char *kiln_capture_item_dup_time (KilnCaptureItem *self);
char *kiln_capture_item_dup_note (KilnCaptureItem *self);

/* Returns all that is known of it, a line for each fact. */
char *kiln_capture_item_describe (KilnCaptureItem *self);

/* Returns whether each of the @words is its number, or a part of its names or its state. */
gboolean kiln_capture_item_matches (KilnCaptureItem *self, const char *const *words);

G_END_DECLS
