#pragma once

#include "workbench/runs/kiln-launcher.h"
#include "workbench/runs/sequences/kiln-positions.h"

G_BEGIN_DECLS

/* A KilnPlayback holds a buffer of a run, at any position in that run. What the run has not kept is
 * fetched by a replay, one at a time, and only the newest wish waits for its turn.
 *
 * :position (guint64) is where the user wants to be
 * :fetching (gboolean)
 * :trouble (char *) says why the buffer cannot be had there, or is NULL
 * ::shot when kiln_playback_get_shot() has another answer */
#define KILN_TYPE_PLAYBACK (kiln_playback_get_type ())
G_DECLARE_FINAL_TYPE (KilnPlayback, kiln_playback, KILN, PLAYBACK, GObject)

/* A KilnShot is what there is to show. Until the wanted array has come, this keeps the one before
 * it. */
typedef struct
{
  KilnArray *array; /* @array is NULL if there is no buffer. */
  gboolean is_partial;
  gboolean is_wanted;
  gboolean is_final; /* It is the result, and so can be compared with what is expected. */
} KilnShot;

KilnPlayback *kiln_playback_new (KilnLauncher *launcher);

/* Both may be NULL. The position stays, and one at the end goes to the new end. */
void kiln_playback_set_subject (KilnPlayback *self, KilnRun *run, const KilnRunBuffer *buffer);
KilnRun *kiln_playback_get_run (KilnPlayback *self);

guint64 kiln_playback_get_position (KilnPlayback *self);
void kiln_playback_seek (KilnPlayback *self, guint64 position);

/* Goes to the next frame of the film, or else past the next launch. Returns FALSE at the end. */
gboolean kiln_playback_advance (KilnPlayback *self);

/* Asks for all of a large buffer, until there is another subject. */
void kiln_playback_fetch_whole (KilnPlayback *self);

/* Ends the replay that is under way, and goes back to the result, which needs none. */
void kiln_playback_give_up (KilnPlayback *self);

const KilnShot *kiln_playback_get_shot (KilnPlayback *self);

/* Returns the subject's buffer, or that of a replay if that has more of it. */
const KilnRunBuffer *kiln_playback_get_buffer (KilnPlayback *self);

/* Returns the KilnArrays of the film, or NULL if none has been fetched. */
GPtrArray *kiln_playback_get_film (KilnPlayback *self);

const char *kiln_playback_get_trouble (KilnPlayback *self);

G_END_DECLS
