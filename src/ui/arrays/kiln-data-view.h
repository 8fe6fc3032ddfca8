#pragma once

#include <gtk/gtk.h>

#include "ui/arrays/kiln-digest.h"

G_BEGIN_DECLS

/* A KilnDataView holds what the views of an array share: scrolling, and a cursor that clicks and
 * keys move over *items*, which are the elements unless a view says otherwise. A view draws only
 * what is in sight.
 *
 * ::pointed when the item under the pointer or the cursor changes
 *
 * A double click or Enter activates the action "viewer.activate" around the view. */
#define KILN_TYPE_DATA_VIEW (kiln_data_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (KilnDataView, kiln_data_view, KILN, DATA_VIEW, GtkWidget)

#define KILN_NO_ITEM G_MAXSIZE

/* Unlike graphene's floats, doubles tell pixels apart a million rows down. */
typedef struct
{
  double x, y, width, height;
} KilnArea;

/* These are called only while there is a digest. Places count from the view's corner. */
struct _KilnDataViewClass
{
  GtkWidgetClass parent_class;

  void (*draw) (KilnDataView *self, GtkSnapshot *snapshot);
  gsize (*pick) (KilnDataView *self, double x, double y);

  /* This returns by how many items Up and Down move the cursor. */
  gsize (*get_row_length) (KilnDataView *self);

  /* A view that scrolls has these. They give the size of its content when it has the size that
   * these hold, and what must be in sight for an item to be seen. */
  void (*lay_out) (KilnDataView *self, double *width, double *height);
  KilnArea (*locate) (KilnDataView *self, gsize item);

  /* A view has these if its items are not the elements. */
  gsize (*count) (KilnDataView *self);
  char *(*describe) (KilnDataView *self, gsize item);
};

/* Keeps the cursor and the scrolling, as far as @digest has room for them. */
void kiln_data_view_set_digest (KilnDataView *self, KilnDigest *digest);
KilnDigest *kiln_data_view_get_digest (KilnDataView *self);

/* The cursor is KILN_NO_ITEM until the user has chosen one. Setting it scrolls there. */
gsize kiln_data_view_get_cursor (KilnDataView *self);
void kiln_data_view_set_cursor (KilnDataView *self, gsize item);

/* Describes the item under the pointer, or else that at the cursor. Returns NULL if there is
 * neither. */
char *kiln_data_view_dup_readout (KilnDataView *self);

/* The rest is for subclasses. */

/* Returns the part of the content that is in sight. */
KilnArea kiln_data_view_get_sight (KilnDataView *self);

/* Lays the content out again, and scrolls to that place in it. */
void kiln_data_view_scroll_to (KilnDataView *self, double x, double y);

/* Returns FALSE if the pointer is elsewhere. */
gboolean kiln_data_view_get_pointer (KilnDataView *self, double *x, double *y);

G_END_DECLS
