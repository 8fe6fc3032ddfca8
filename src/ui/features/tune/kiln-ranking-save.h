#pragma once

#include <gtk/gtk.h>

#include "ui/documents/kiln-program-list.h"

G_BEGIN_DECLS

/* Asks where to save @text, starting from the @proposal, and writes it there unless that is one of
 * the program's own files. It takes @text. */
void kiln_ranking_save (GtkWidget *parent,
                        KilnDocumentList *documents,
                        KilnProgramList *programs,
                        const char *proposal,
                        char *text);

G_END_DECLS
