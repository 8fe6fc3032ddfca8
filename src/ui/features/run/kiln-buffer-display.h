#pragma once

#include "ui/arrays/kiln-array-viewer.h"
#include "workbench/runs/sequences/kiln-playback.h"

G_BEGIN_DECLS

/* A KilnBufferDisplay says how the user wants to see a buffer. */
typedef struct
{
  int component; /* This may be KILN_ALL_COMPONENTS. */
  gboolean is_side_by_side;
  gboolean is_recorded; /* What is expected is what a captured application got. */
} KilnBufferDisplay;

/* Puts the shot of @playback into @viewer. @entry is that of the playback's run, or NULL if the run
 * is no longer listed. */
void kiln_buffer_display_fill (KilnBufferDisplay self,
                               KilnArrayViewer *viewer,
                               KilnPlayback *playback,
                               const KilnRunEntry *entry);

G_END_DECLS
