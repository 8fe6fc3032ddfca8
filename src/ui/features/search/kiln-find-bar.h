#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A KilnFindBar finds and replaces in one view at a time. */
#define KILN_TYPE_FIND_BAR (kiln_find_bar_get_type ())
G_DECLARE_FINAL_TYPE (KilnFindBar, kiln_find_bar, KILN, FIND_BAR, AdwBin)

/* @view may be NULL. Call it again when the view gets another buffer. */
void kiln_find_bar_set_view (KilnFindBar *self, GtkTextView *view);

/* A view that is not editable only gets to find. */
void kiln_find_bar_open (KilnFindBar *self, gboolean replace);

/* Selects the match after or before the selection, going round. */
void kiln_find_bar_step (KilnFindBar *self, gboolean forward);

G_END_DECLS
