#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-opener.h"
#include "ui/documents/kiln-program-list.h"

G_BEGIN_DECLS

/* A KilnCookedPage is the read-only tab with the text that the devices are given. */
#define KILN_TYPE_COOKED_PAGE (kiln_cooked_page_get_type ())
G_DECLARE_FINAL_TYPE (KilnCookedPage, kiln_cooked_page, KILN, COOKED_PAGE, AdwBin)

GtkWidget *
kiln_cooked_page_new (KilnDocumentList *documents, KilnScheduler *scheduler, KilnOpener *opener);

GtkTextView *kiln_cooked_page_get_view (KilnCookedPage *self);

/* Puts the cursor on the cooked form of that line, once the text is there. */
void kiln_cooked_page_go_to (KilnCookedPage *self, const char *path, guint line);

/* Shows the source of the cursor's line. */
void kiln_cooked_page_go_to_source (KilnCookedPage *self);

G_END_DECLS
