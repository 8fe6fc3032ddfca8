#pragma once

#include "ui/arrays/kiln-array-viewer.h"
#include "workbench/runs/sequences/kiln-playback.h"

G_BEGIN_DECLS

/* A KilnTimeline moves through the steps and rounds of a sequence, and plays them. It hides for a
 * single launch. */
#define KILN_TYPE_TIMELINE (kiln_timeline_get_type ())
G_DECLARE_FINAL_TYPE (KilnTimeline, kiln_timeline, KILN, TIMELINE, GtkBox)

/* A film goes no faster than @viewer can show it. */
void kiln_timeline_bind (KilnTimeline *self, KilnPlayback *playback, KilnArrayViewer *viewer);

G_END_DECLS
