#pragma once

#include "workbench/builds/kiln-scheduler.h"
#include "workbench/captures/kiln-capture-item.h"

G_BEGIN_DECLS

/* A KilnOpenCapture is a capture while it is open: its builds and launches, and its last replay.
 *
 * ::changed when a replay starts, gets on, ends or goes stale */
#define KILN_TYPE_OPEN_CAPTURE (kiln_open_capture_get_type ())
G_DECLARE_FINAL_TYPE (KilnOpenCapture, kiln_open_capture, KILN, OPEN_CAPTURE, GObject)

/* Returns the capture that @program belongs to, or NULL. @program may be NULL. */
KilnCapture *kiln_program_get_capture (KilnProgram *program);

/* Returns the name of the program that went wrong for the application, or NULL. */
const char *kiln_capture_find_failed_program (const KilnCapture *capture);

/* @program is any of the capture's. A replay goes stale once its device is not among @devices. */
KilnOpenCapture *kiln_open_capture_new (KilnProgram *program,
                                        KilnScheduler *scheduler,
                                        KilnDeviceSelection *devices);

KilnProgram *kiln_open_capture_get_program (KilnOpenCapture *self);

/* Returns the KilnCaptureItems: the builds with the failed ones first, and then the launches. */
GListModel *kiln_open_capture_get_items (KilnOpenCapture *self);
gboolean kiln_open_capture_has_launches (KilnOpenCapture *self);

/* Returns paragraphs on where the capture comes from, and on what it holds and lacks. */
char *kiln_open_capture_describe (KilnOpenCapture *self);

/* Replays all launches, with the texts and options as they are now. Stopping keeps the outcomes. */
void kiln_open_capture_replay (KilnOpenCapture *self, KilnDevice *device);
void kiln_open_capture_stop (KilnOpenCapture *self);
gboolean kiln_open_capture_is_replaying (KilnOpenCapture *self);
double kiln_open_capture_get_progress (KilnOpenCapture *self);

/* A replay is stale once a source, the options, a set-up or the choice of devices has changed. */
void kiln_open_capture_note_setup_edited (KilnOpenCapture *self);
gboolean kiln_open_capture_is_stale (KilnOpenCapture *self);

/* The headline is a sentence on the replay, or else on the recording. It is NULL if there is
 * nothing to tell but the counts. The culprit is the item that the headline names, or NULL. */
char *kiln_open_capture_dup_headline (KilnOpenCapture *self);
char *kiln_open_capture_dup_counts (KilnOpenCapture *self);
KilnCaptureItem *kiln_open_capture_get_culprit (KilnOpenCapture *self);

G_END_DECLS
