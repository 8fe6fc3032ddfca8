#pragma once

#include <gtk/gtk.h>

#include "workbench/texts/kiln-edit-log.h"

G_BEGIN_DECLS

KilnPosition kiln_position_from_iter (const GtkTextIter *iter);
KilnPosition kiln_position_from_cursor (GtkTextBuffer *buffer);
void kiln_position_to_iter (KilnPosition position, GtkTextBuffer *buffer, GtkTextIter *iter);

G_END_DECLS
