#pragma once

#include <adwaita.h>

#include "ui/arrays/kiln-data-view.h"

G_BEGIN_DECLS

/* A KilnArrayViewer shows an array in one of four views, above a line with the value under the
 * pointer. Two more arrays can stand beside it, and share its cursor, its zoom and its colour
 * scale.
 *
 * ::switched (const char *name) when another view comes on show
 * ::chosen when the user has put the cursor on another element
 * ::activated when the user acts on the element at the cursor */
#define KILN_TYPE_ARRAY_VIEWER (kiln_array_viewer_get_type ())
G_DECLARE_FINAL_TYPE (KilnArrayViewer, kiln_array_viewer, KILN, ARRAY_VIEWER, AdwBin)

/* What is on show stays until @subject is ready, and the zoom and the cursor stay even then. */
void kiln_array_viewer_show (KilnArrayViewer *self, const KilnArraySubject *subject);
void kiln_array_viewer_clear (KilnArrayViewer *self);

/* Returns whether the last subject has come on show. */
gboolean kiln_array_viewer_is_ready (KilnArrayViewer *self);

typedef enum
{
  KILN_SIDE_BEFORE,
  KILN_SIDE_AFTER,
} KilnSide;

/* A NULL @subject closes that @side. */
void kiln_array_viewer_show_beside (KilnArrayViewer *self,
                                    KilnSide side,
                                    const KilnArraySubject *subject,
                                    const char *caption);

/* Sets the text above the main array, which may be NULL. */
void kiln_array_viewer_set_caption (KilnArrayViewer *self, const char *caption);

/* Gives the KilnArrays in @frames, which may be NULL, one colour scale for their @component. */
void kiln_array_viewer_set_film (KilnArrayViewer *self, GPtrArray *frames, int component);

/* Turns the Stretch button on. */
void kiln_array_viewer_stretch (KilnArrayViewer *self);

/* @name is "table", "plot", "histogram" or "image". */
void kiln_array_viewer_set_view (KilnArrayViewer *self, const char *name);

/* Offers a button that asks who wrote the element at the cursor, or else the first one that
 * differs. It emits ::activated. */
void kiln_array_viewer_offer_writer (KilnArrayViewer *self);

/* Returns the element at the cursor, or KILN_NO_ITEM. Setting it waits for the last subject. */
gsize kiln_array_viewer_get_cursor (KilnArrayViewer *self);
void kiln_array_viewer_set_cursor (KilnArrayViewer *self, gsize element);

/* Names the value at the cursor as "out[3].y", or returns NULL. Of an element's values it takes the
 * one that is on show, or that differs from the reference. */
char *kiln_array_viewer_dup_cell (KilnArrayViewer *self);

/* Puts the cursor on the first element that differs from the reference, once that is known. */
void kiln_array_viewer_go_to_difference (KilnArrayViewer *self);

G_END_DECLS
