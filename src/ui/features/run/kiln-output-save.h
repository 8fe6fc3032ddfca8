#pragma once

#include <gtk/gtk.h>

#include "engine/run/kiln-run.h"
#include "ui/documents/kiln-program-list.h"

G_BEGIN_DECLS

/* Asks where, proposing a file in @folder with that @extension, and writes an @array of @buffer. */
void kiln_output_save (GtkWidget *parent,
                       KilnDocumentList *documents,
                       KilnProgramList *programs,
                       const KilnRunBuffer *buffer,
                       KilnArray *array,
                       const char *folder,
                       const char *extension);

G_END_DECLS
